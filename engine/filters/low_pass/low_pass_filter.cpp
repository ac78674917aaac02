#include "engine/base/wording.h"
#include "engine/filters/filter.h"
#include "engine/filters/low_pass/low_pass.h"

namespace daub {
namespace {

// clang-format off
std::vector<Parameter<FilterSettings>> declareLowPass() {
    return {
        declare(&LowPassSettings::taps, {
            .key = "lowpass-taps", .title = "Taps", .help = "The length of the binomial filter.",
            .advanced = false, .choices = {{"3", "3"}, {"5", "5"}, {"9", "9"}}}),
        declare(&LowPassSettings::axes, {
            .key = "lowpass-axes", .title = "Axes", .help = "The directions in which to smooth.",
            .advanced = false, .choices = {{"both", "x and y"}, {"x", "x only"}, {"y", "y only"}}}),
        declare(&LowPassSettings::levels, {
            .key = "lowpass-levels", .title = "Levels", .help = "How many times the filter is applied.",
            .minimum = 1, .maximum = 12, .advanced = false}),
        declare(&LowPassSettings::decimate, {
            .key = "lowpass-decimate", .title = "Decimate",
            .help = "Keep every second pixel after each level.", .advanced = false}),
        declare(&LowPassSettings::pyramid, {
            .key = "lowpass-pyramid", .title = "Whole pyramid",
            .help = "Give the image and every decimated level, side by side.", .advanced = false}),
        declare(&LowPassSettings::asFeature, {
            .key = "lowpass-feature", .title = "Use as feature",
            .help = "Add the smoothed grey level to the texture channels.", .advanced = false}),
    };
}
// clang-format on

void runLowPass(FilterCall& call, FilterResult& result) {
    const auto& settings = call.settings.of<LowPassSettings>();
    const ConstFloatPlanes input = call.input.view();
    result.values = download(call.backend, (settings.pyramid ? lowPassPyramid(call.backend, input, settings)
                                                             : lowPass(call.backend, input, settings))
                                               .view());
    result.placement = lowPassPlacement(settings, input.size);
    if (settings.pyramid) {
        result.fitToImage();
    }
    result.caption = counted(settings.levels, "level") + ", ";
}

void addLowPassFeature(Backend& backend, ConstFloatPlanes grey, const FilterSettings& all,
                       FeatureWriter& writer) {
    const auto& settings = all.of<LowPassSettings>();
    writer.addScaled(lowPass(backend, grey, settings).view(), lowPassPlacement(settings, grey.size),
                     greyGain);
}

void dropPyramid(FilterSettings& all) {
    auto& settings = all.of<LowPassSettings>();
    settings.decimate = settings.decimate || settings.pyramid;
    settings.pyramid = false;
}

} // namespace

Filter binomialFilter() {
    return {.key = "lowpass",
            .title = "Low-pass filter",
            .help = "Smooth with a binomial filter; decimate, or build a pyramid.",
            .parameters = declareLowPass(),
            .copySettings = copyOf<LowPassSettings>,
            .apply = runLowPass,
            .addFeatures = addLowPassFeature,
            .dropUnused = dropPyramid,
            .prefilter = Prefilter::LowPass};
}

} // namespace daub
