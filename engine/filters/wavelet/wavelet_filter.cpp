#include "engine/base/wording.h"
#include "engine/filters/filter.h"
#include "engine/filters/wavelet/wavelet_bands.h"

namespace daub {
namespace {

// clang-format off
std::vector<Parameter<FilterSettings>> declareWavelet() {
    return {
        declare(&WaveletSettings::family, {
            .key = "wavelet-family", .title = "Family", .help = "Haar is blocky and local; CDF 9/7 is smooth.",
            .advanced = false, .choices = {{"haar", "Haar"}, {"cdf97", "CDF 9/7"}}}),
        declare(&WaveletSettings::levels, {
            .key = "wavelet-levels", .title = "Levels",
            .help = "How many times the image is halved; fewer if it is too small for so many.",
            .minimum = 0, .maximum = 16, .advanced = false}),
        declare(&WaveletSettings::result, {
            .key = "wavelet-result", .title = "Result",
            .help = "The sub-bands, the denoised image, or each band's mean or deviation in a window.",
            .advanced = false,
            .choices = {{"coefficients", "Sub-bands"}, {"denoised", "Denoised"}, {"mean", "Window mean"},
                        {"deviation", "Window deviation"}}}),
        declare(&WaveletSettings::threshold, {
            .key = "wavelet-threshold", .title = "Threshold",
            .help = "Denoising removes details up to this many times the noise measured in the image.",
            .minimum = 0.1, .maximum = 100, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        declare(&WaveletSettings::shrinkage, {
            .key = "wavelet-shrinkage", .title = "Shrinkage",
            .help = "Soft also lowers the details that it keeps by the threshold; hard leaves them.",
            .advanced = false, .choices = {{"soft", "Soft"}, {"hard", "Hard"}}}),
        declare(&WaveletSettings::radius, {
            .key = "wavelet-radius", .title = "Window radius",
            .help = "The mean and deviation cover this many coefficients on each side.",
            .minimum = 1, .maximum = 64, .advanced = false}),
        declare(&WaveletSettings::asFeature, {
            .key = "wavelet-feature", .title = "Use as feature",
            .help = "Add the result to the texture channels; for the sub-bands, their window deviations.",
            .advanced = false}),
    };
}
// clang-format on

void runWavelet(FilterCall& call, FilterResult& result) {
    Backend& backend = call.backend;
    const auto& settings = call.settings.of<WaveletSettings>();
    const int levels = cappedLevels(settings.levels, call.input.size());
    result.caption = counted(levels, "level") + (levels < settings.levels ? " (all that fit), " : ", ");
    if (settings.result == WaveletResult::Denoised) {
        result.values = download(backend, denoise(backend, call.input.view(), settings).view());
        return;
    }
    DeviceRaster<float> mosaic = waveletTransform<float>(backend, call.grey(), settings.family, levels);
    if (settings.result != WaveletResult::Coefficients) {
        mosaic = bandStatistics(backend, mosaic.view(), levels, settings.radius);
    }
    result.values =
        download(backend, mosaic.view().slice(settings.result == WaveletResult::Deviation ? 1 : 0));
    result.fitToImage();
    result.shading = Shading::SubBands;
    result.waveletLevels = levels;
}

void addWaveletFeatures(Backend& backend, ConstFloatPlanes grey, const FilterSettings& all,
                        FeatureWriter& writer) {
    const auto& settings = all.of<WaveletSettings>();
    if (settings.result == WaveletResult::Denoised) {
        writer.addScaled(denoise(backend, grey, settings).view(), {}, greyGain);
        return;
    }
    const int levels = cappedLevels(settings.levels, grey.size);
    const DeviceRaster<float> statistics = bandStatistics(
        backend, waveletTransform(backend, grey, settings.family, levels).view(), levels, settings.radius);
    std::vector<SubBand> details = subBands(statistics.size(), levels);
    details.pop_back();
    for (const auto& [area, level] : details) {
        const Placement placement = Placement::ofCells(1 << level);
        // Each level doubles the coefficients of a pattern of the same contrast.
        const float toFirstLevel = 2.0F / static_cast<float>(1 << level);
        const ConstFloatPlanes band = statistics.view().crop(area);
        if (settings.result == WaveletResult::Mean) {
            writer.addScaled(band.slice(0), placement, signedGain * toFirstLevel);
        } else {
            writer.addLogarithm(band.slice(1), placement, toFirstLevel);
        }
    }
}

int countWaveletFeatures(const FilterSettings& all, Size image) {
    const auto& settings = all.of<WaveletSettings>();
    return settings.result == WaveletResult::Denoised ? 1 : 3 * cappedLevels(settings.levels, image);
}

void dropWaveletResult(FilterSettings& all) {
    auto& settings = all.of<WaveletSettings>();
    settings.result = settings.asFeature ? settings.result : WaveletResult::Denoised;
}

} // namespace

Filter waveletFilter() {
    return {.key = "wavelet",
            .title = "Wavelets",
            .help = "Transform a signal, image or volume, or restore it; denoise an image.",
            .parameters = declareWavelet(),
            .copySettings = copyOf<WaveletSettings>,
            .apply = runWavelet,
            .addFeatures = addWaveletFeatures,
            .featureCount = countWaveletFeatures,
            .dropUnused = dropWaveletResult,
            .prefilter = Prefilter::Wavelet};
}

} // namespace daub
