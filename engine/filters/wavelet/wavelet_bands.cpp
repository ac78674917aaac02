#include "engine/filters/wavelet/wavelet_bands.h"

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/separable.h"

#include <algorithm>
#include <cmath>

namespace daub {

std::vector<SubBand> subBands(Size coefficients, int levels) {
    std::vector<SubBand> bands;
    auto [width, height] = coefficients;
    for (int level = 1; level <= levels; ++level) {
        width /= 2;
        height /= 2;
        bands.push_back({{width, 0, width, height}, level});
        bands.push_back({{0, height, width, height}, level});
        bands.push_back({{width, height, width, height}, level});
    }
    bands.push_back({{0, 0, width, height}, levels});
    return bands;
}

float estimateNoise(Backend& backend, ConstFloatPlanes finestDiagonal) {
    // The median magnitude of a standard normal variable.
    constexpr float normalMedian = 0.67449F;
    constexpr std::size_t mostValues = 1 << 18;
    const auto step = static_cast<int>(finestDiagonal.size.area() / mostValues + 1);
    ConstFloatPlanes someRows = finestDiagonal.slice(0);
    someRows.size.height = ceilDiv(someRows.size.height, step);
    someRows.rowStride *= step;
    Raster<float> picked = download(backend, someRows);
    const std::span<float> values = picked.values();
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle, {}, [](float value) { return std::abs(value); });
    return std::abs(*middle) / normalMedian;
}

DeviceRaster<float> denoise(Backend& backend, ConstFloatPlanes source, const WaveletSettings& settings) {
    const int levels = cappedLevels(settings.levels, source.size);
    DeviceRaster<float> coefficients = waveletTransform(backend, source, settings.family, levels);
    std::vector<SubBand> details = subBands(coefficients.size(), levels);
    details.pop_back();
    for (int index = 0; index < source.count && levels > 0; ++index) {
        const FloatPlanes plane = coefficients.view().slice(index);
        const float noise = estimateNoise(backend, plane.crop(details[2].area));
        for (const SubBand& band : details) {
            backend.run(ShrinkJob{plane.crop(band.area), static_cast<float>(settings.threshold) * noise,
                                  settings.shrinkage == Shrinkage::Soft},
                        band.area.size());
        }
    }
    return inverseWaveletTransform<float>(backend, coefficients.view(), settings.family, levels, source.size);
}

DeviceRaster<float> bandStatistics(Backend& backend, ConstFloatPlanes coefficients, int levels, int radius) {
    DeviceRaster<float> rowMoments(backend, coefficients.size, 2);
    DeviceRaster<float> statistics(backend, coefficients.size, 2);
    for (const auto& [area, level] : subBands(coefficients.size, levels)) {
        const FloatPlanes moments = rowMoments.view().crop(area);
        backend.run(RowMomentsJob{coefficients.crop(area), radius, moments}, {area.height, 1});
        backend.run(WindowStatisticsJob{moments, radius, 1, statistics.view().crop(area)}, {area.width, 1});
    }
    return statistics;
}

} // namespace daub
