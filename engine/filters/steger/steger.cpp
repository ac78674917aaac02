#include "engine/filters/steger/steger.h"

#include "engine/filters/steger/line_linking.h"
#include "engine/filters/steger/line_widths.h"

#include <array>
#include <cmath>
#include <numbers>

namespace daub {
namespace {

static_assert(static_cast<int>(StegerMap::Strength) == RidgeStrength &&
              static_cast<int>(StegerMap::Ryy) == RidgeYy);

/// The antiderivative of the Gaussian's derivative of this order.
double antiderivative(double x, double sigma, int order) {
    if (order == 0) {
        return std::erfc(-x / (sigma * std::numbers::sqrt2)) / 2;
    }
    const double gaussian =
        std::exp(-x * x / (2 * sigma * sigma)) * std::numbers::inv_sqrtpi / (sigma * std::numbers::sqrt2);
    return order == 1 ? gaussian : -x / (sigma * sigma) * gaussian;
}

std::vector<DerivativeTaps::Tap> derivativeTaps(double sigma) {
    const std::array kernels{gaussianKernel(sigma, 0), gaussianKernel(sigma, 1), gaussianKernel(sigma, 2)};
    std::vector<DerivativeTaps::Tap> taps(kernels[2].size() / 2 + 1);
    for (std::size_t offset = 0; offset < taps.size(); ++offset) {
        // Convolving with a kernel is correlating with its mirror image.
        const auto tap = [&](int order) {
            const std::size_t radius = kernels[order].size() / 2;
            return offset <= radius ? static_cast<float>(kernels[order][radius - offset]) : 0.0F;
        };
        taps[offset] = {tap(0), tap(1), tap(2)};
    }
    return taps;
}

} // namespace

std::vector<double> gaussianKernel(double sigma, int order) {
    // In deviations: where less than a thousandth of each kernel is left.
    constexpr std::array reach{3.09023230616781, 3.46087178201605, 3.82922419517181};
    const auto radius = static_cast<int>(std::ceil(reach.at(order) * sigma));
    std::vector<double> kernel;
    double before = 0;
    for (int offset = -radius; offset <= radius; ++offset) {
        const double atInfinity = order == 0 ? 1 : 0;
        const double after = offset < radius ? antiderivative(offset + 0.5, sigma, order) : atInfinity;
        kernel.push_back(after - std::exchange(before, after));
    }
    return kernel;
}

DeviceRaster<float> stegerMaps(Backend& backend, ConstFloatPlanes grey, const StegerSettings& settings) {
    const auto taps = uploadRow<DerivativeTaps::Tap>(backend, derivativeTaps(settings.sigma));
    DeviceRaster<float> maps(backend, grey.size, RidgePlaneCount);
    backend.ridgeDerivatives(grey, {taps.view().data, taps.size().width - 1, settings.dark ? 1.0F : -1.0F},
                             maps.view());
    return maps;
}

LineSet findLines(Backend& backend, ConstFloatPlanes maps, const StegerSettings& settings,
                  const Monitor& monitor) {
    LineSet found = linkCandidates(Candidates(backend, maps, settings), settings, partOf(monitor, 0.1, 1));
    for (Line& line : found.lines) {
        completeWidths(line, settings);
    }
    return found;
}

} // namespace daub
