#include "engine/parameter_binding.h"

#include <array>

namespace daub {
namespace {

template <auto... Path>
ParameterSpec bindFilter(ParameterSpec spec) {
    return bind<&Parameters::features, &FeatureSettings::filters, Path...>(std::move(spec));
}

// clang-format off
std::vector<ParameterSpec> declareLowPass() {
    constexpr auto of = &FilterSettings::lowPass;
    return {
        bindFilter<of, &LowPassSettings::taps>({
            .key = "lowpass-taps", .title = "Taps", .help = "The length of the binomial filter.",
            .advanced = false, .choices = {{"3", "3"}, {"5", "5"}, {"9", "9"}}}),
        bindFilter<of, &LowPassSettings::axes>({
            .key = "lowpass-axes", .title = "Axes", .help = "The directions in which to smooth.",
            .advanced = false, .choices = {{"both", "x and y"}, {"x", "x only"}, {"y", "y only"}}}),
        bindFilter<of, &LowPassSettings::levels>({
            .key = "lowpass-levels", .title = "Levels", .help = "How many times the filter is applied.",
            .minimum = 1, .maximum = 12, .advanced = false}),
        bindFilter<of, &LowPassSettings::decimate>({
            .key = "lowpass-decimate", .title = "Decimate",
            .help = "Keep every second pixel after each level.", .advanced = false}),
        bindFilter<of, &LowPassSettings::pyramid>({
            .key = "lowpass-pyramid", .title = "Whole pyramid",
            .help = "Give the image and every decimated level, side by side.", .advanced = false}),
        bindFilter<of, &LowPassSettings::asFeature>({
            .key = "lowpass-feature", .title = "Use as feature",
            .help = "Add the smoothed grey level to the texture channels.", .advanced = false}),
    };
}

std::vector<ParameterSpec> declareWavelet() {
    constexpr auto of = &FilterSettings::wavelet;
    return {
        bindFilter<of, &WaveletSettings::family>({
            .key = "wavelet-family", .title = "Family", .help = "Haar is blocky and local; CDF 9/7 is smooth.",
            .advanced = false, .choices = {{"haar", "Haar"}, {"cdf97", "CDF 9/7"}}}),
        bindFilter<of, &WaveletSettings::levels>({
            .key = "wavelet-levels", .title = "Levels",
            .help = "How many times the image is halved; fewer if it is too small for so many.",
            .minimum = 0, .maximum = 16, .advanced = false}),
        bindFilter<of, &WaveletSettings::result>({
            .key = "wavelet-result", .title = "Result",
            .help = "The sub-bands, the denoised image, or each band's mean or deviation in a window.",
            .advanced = false,
            .choices = {{"coefficients", "Sub-bands"}, {"denoised", "Denoised"}, {"mean", "Window mean"},
                        {"deviation", "Window deviation"}}}),
        bindFilter<of, &WaveletSettings::threshold>({
            .key = "wavelet-threshold", .title = "Threshold",
            .help = "Denoising removes details up to this many times the noise measured in the image.",
            .minimum = 0.1, .maximum = 100, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bindFilter<of, &WaveletSettings::shrinkage>({
            .key = "wavelet-shrinkage", .title = "Shrinkage",
            .help = "Soft also lowers the details that it keeps by the threshold; hard leaves them.",
            .advanced = false, .choices = {{"soft", "Soft"}, {"hard", "Hard"}}}),
        bindFilter<of, &WaveletSettings::radius>({
            .key = "wavelet-radius", .title = "Window radius",
            .help = "The mean and deviation cover this many coefficients on each side.",
            .minimum = 1, .maximum = 64, .advanced = false}),
        bindFilter<of, &WaveletSettings::asFeature>({
            .key = "wavelet-feature", .title = "Use as feature",
            .help = "Add the result to the texture channels; for the sub-bands, their window deviations.",
            .advanced = false}),
    };
}

std::vector<ParameterSpec> declareSteger() {
    constexpr auto of = &FilterSettings::steger;
    return {
        bindFilter<of, &StegerSettings::sigma>({
            .key = "steger-sigma", .title = "Scale",
            .help = "The Gaussian's deviation in pixels: at least 0.3 times the width of the lines.",
            .minimum = 0.3, .maximum = 50, .logarithmic = true, .advanced = false}),
        bindFilter<of, &StegerSettings::dark>({
            .key = "steger-dark", .title = "Dark lines",
            .help = "Look for dark lines on a bright ground.", .advanced = false}),
        bindFilter<of, &StegerSettings::high>({
            .key = "steger-high", .title = "Strength to start",
            .help = "A line needs one point that is this strong, and strong enough to go on.",
            .minimum = 1e-6, .maximum = 1, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bindFilter<of, &StegerSettings::low>({
            .key = "steger-low", .title = "Strength to go on",
            .help = "A line is followed for as long as it is this strong.",
            .minimum = 1e-6, .maximum = 1, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bindFilter<of, &StegerSettings::minLength>({
            .key = "steger-min-length", .title = "Least length",
            .help = "Leave out lines that are shorter than this many pixels.",
            .minimum = 1, .maximum = 1000, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bindFilter<of, &StegerSettings::unblur>({
            .key = "steger-unblur", .title = "Unblur widths",
            .help = "Correct widths for the smoothing, which makes thin lines look wider.", .advanced = false}),
        bindFilter<of, &StegerSettings::map>({
            .key = "steger-map", .title = "Map", .help = "The line strength, or one Gaussian derivative.",
            .advanced = false,
            .choices = {{"strength", "Strength"}, {"rx", "rx"}, {"ry", "ry"}, {"rxx", "rxx"}, {"rxy", "rxy"},
                        {"ryy", "ryy"}}}),
        bindFilter<of, &StegerSettings::asFeature>({
            .key = "steger-feature", .title = "Use as feature",
            .help = "Add the map to the texture channels.", .advanced = false}),
    };
}

std::vector<ParameterSpec> declareHmax() {
    constexpr auto of = &FilterSettings::hmax;
    return {
        bindFilter<of, &HmaxSettings::layer>({
            .key = "hmax-layer", .title = "Layer",
            .help = "The stage to give. Likeness is the best S2 of any prototype at each place.",
            .advanced = false,
            .choices = {{"c0", "C0: scales"}, {"s1", "S1: Gabor responses"}, {"c1", "C1: pooled"},
                        {"s2", "S2: one prototype"}, {"likeness", "S2: best prototype"},
                        {"c2", "C2: vector"}}}),
        bindFilter<of, &HmaxSettings::scale>({
            .key = "hmax-scale", .title = "Scale",
            .help = "The scale to give, from 0; for C1 and S2, the band that pools it.",
            .minimum = 0, .maximum = 31, .advanced = false}),
        bindFilter<of, &HmaxSettings::channel>({
            .key = "hmax-channel", .title = "Channel",
            .help = "The orientation in a picture of S1 or C1, or the prototype of S2, from 0.",
            .minimum = 0, .maximum = 4095, .advanced = false}),
        bindFilter<of, &HmaxSettings::sigma>({
            .key = "hmax-sigma", .title = "Tolerance",
            .help = "How far a block of C1 may differ from a prototype and still match.",
            .minimum = 0.01, .maximum = 10, .logarithmic = true, .advanced = false}),
        bindFilter<of, &HmaxSettings::prototypeCount>({
            .key = "hmax-count", .title = "Prototypes", .help = "How many prototypes to imprint.",
            .minimum = 1, .maximum = 4096, .logarithmic = true}),
        bindFilter<of, &HmaxSettings::prototypeSide>({
            .key = "hmax-side", .title = "Prototype side", .help = "Their side, in cells of C1.",
            .choices = {{"4", "4"}, {"8", "8"}, {"12", "12"}, {"16", "16"}}}),
        bindFilter<of, &HmaxSettings::seed>({
            .key = "hmax-seed", .title = "Seed", .help = "The same seed imprints the same prototypes.",
            .minimum = 0, .maximum = 1e6}),
        bindFilter<of, &HmaxSettings::scales>({
            .key = "hmax-scales", .title = "Scales", .help = "How many sizes of the image C0 holds.",
            .minimum = 2, .maximum = 32}),
        bindFilter<of, &HmaxSettings::pool>({
            .key = "hmax-pool", .title = "Pooling window", .help = "The side of the window of C1.",
            .minimum = 1, .maximum = 32}),
        bindFilter<of, &HmaxSettings::stride>({
            .key = "hmax-stride", .title = "Pooling stride", .help = "The distance between those windows.",
            .minimum = 1, .maximum = 16}),
        bindFilter<of, &HmaxSettings::asFeature>({
            .key = "hmax-feature", .title = "Use as feature",
            .help = "Add the layer's channels at this scale to the texture channels; from S2 on, the likeness.",
            .advanced = false}),
    };
}

ParameterSpec declarePrefilter() {
    return bindFilter<&FilterSettings::prefilter>({
        .key = "prefilter", .title = "Pre-filter",
        .help = "Segment a noisy image after smoothing or denoising it, with that filter's settings.",
        .choices = {{"none", "None"}, {"lowpass", "Low-pass"}, {"wavelet", "Wavelet denoising"}}});
}
// clang-format on

} // namespace

std::string_view keyOf(FilterFamily family) {
    constexpr std::array keys{"lowpass", "wavelet", "steger", "hmax"};
    return keys[static_cast<std::size_t>(family)];
}

std::vector<ParameterSpec> declareFilterParameters() {
    std::vector<ParameterSpec> all{declarePrefilter()};
    const auto add = [&](FilterFamily family, std::vector<ParameterSpec> specs) {
        for (ParameterSpec& spec : specs) {
            spec.filter = family;
            all.push_back(std::move(spec));
        }
    };
    add(FilterFamily::LowPass, declareLowPass());
    add(FilterFamily::Wavelet, declareWavelet());
    add(FilterFamily::Steger, declareSteger());
    add(FilterFamily::Hmax, declareHmax());
    return all;
}

} // namespace daub
