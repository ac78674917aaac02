#include "gui/widgets/slider_scale.h"

#include <QString>

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

int firstOnPosition(const ParameterSpec& spec) {
    return spec.zeroTurnsOff ? 1 : 0;
}

int sliderSteps(const ParameterSpec& spec) {
    constexpr double finest = 200;
    const bool counted = spec.kind == ParameterKind::Integer && !spec.logarithmic;
    return static_cast<int>(counted ? std::clamp(spec.maximum - spec.minimum, 1.0, finest) : finest);
}

} // namespace

int lastSliderPosition(const ParameterSpec& spec) {
    return firstOnPosition(spec) + sliderSteps(spec);
}

double valueAtPosition(const ParameterSpec& spec, int position) {
    if (position < firstOnPosition(spec)) {
        return 0;
    }
    const double share = static_cast<double>(position - firstOnPosition(spec)) / sliderSteps(spec);
    const double value = spec.logarithmic ? spec.minimum * std::pow(spec.maximum / spec.minimum, share)
                                          : std::lerp(spec.minimum, spec.maximum, share);
    const double rounded =
        spec.kind == ParameterKind::Integer ? std::round(value) : QString::number(value, 'g', 3).toDouble();
    return std::clamp(rounded, spec.minimum, spec.maximum);
}

int positionOfValue(const ParameterSpec& spec, double value) {
    if (value < spec.minimum) {
        return 0;
    }
    const double share = spec.logarithmic
                             ? std::log(value / spec.minimum) / std::log(spec.maximum / spec.minimum)
                             : (value - spec.minimum) / (spec.maximum - spec.minimum);
    return firstOnPosition(spec) + static_cast<int>(std::lround(share * sliderSteps(spec)));
}

} // namespace daub::gui
