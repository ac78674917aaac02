#include "tests/reference/filters.h"

namespace daub::reference {
namespace {

Signal binomialWeights(LowPassTaps taps) {
    if (taps == LowPassTaps::Three) {
        return {1, 2, 1};
    }
    return taps == LowPassTaps::Five ? Signal{1, 4, 6, 4, 1} : Signal{1, 8, 28, 56, 70, 56, 28, 8, 1};
}

Signal smoothed(const Signal& in, const Signal& weights, bool decimate) {
    const auto length = static_cast<int>(in.size());
    const auto radius = static_cast<int>(weights.size() / 2);
    const int step = decimate && length > 1 ? 2 : 1;
    Signal out;
    for (int i = 0; i < length / step; ++i) {
        double sum = 0;
        double divisor = 0;
        for (int j = -radius; j <= radius; ++j) {
            if (const int at = step * i + j; at >= 0 && at < length) {
                sum += weights[j + radius] * in[at];
                divisor += weights[j + radius];
            }
        }
        out.push_back(sum / divisor);
    }
    return out;
}

} // namespace

Grid lowPass(Grid image, const LowPassSettings& settings) {
    const Signal weights = binomialWeights(settings.taps);
    const auto pass = [&](const Signal& line) { return smoothed(line, weights, settings.decimate); };
    for (int level = 0; level < settings.levels; ++level) {
        if (settings.axes != Axes::Y) {
            image = alongAxis(image, Axis::X, pass);
        }
        if (settings.axes != Axes::X) {
            image = alongAxis(image, Axis::Y, pass);
        }
    }
    return image;
}

} // namespace daub::reference
