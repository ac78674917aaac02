#include "engine/filters/filter_features.h"

#include "engine/filters/imprinting.h"
#include "engine/filters/low_pass.h"
#include "engine/filters/steger.h"
#include "engine/filters/wavelet_bands.h"

namespace daub {
namespace {

/// The texture tolerance is about ten times the colour tolerance, so a grey level then counts as a colour
/// does.
constexpr float greyGain = 10;
/// Signed responses are small differences of grey levels.
constexpr float signedGain = model::windowGain;

/// Fills the feature planes one after another, from values on any grid over the image.
class FeatureWriter {
public:
    FeatureWriter(Backend& backend, int cell, FloatPlanes target)
        : mBackend(backend), mCell(cell), mRemaining(target) {}

    void addScaled(ConstFloatPlanes values, Placement onImage, float gain) {
        const FloatPlanes added = add(values, onImage);
        mBackend.run(LinearJob{added, 0, gain, 0, added}, added.size, added.count);
    }

    /// For energies, which vary in proportion to their size, as the built-in texture channels do.
    void addLogarithm(ConstFloatPlanes values, Placement onImage, float gain,
                      float floor = model::textureFloor) {
        const FloatPlanes added = add(values, onImage);
        mBackend.run(LogarithmJob{added, gain, floor}, added.size, added.count);
    }

private:
    FloatPlanes add(ConstFloatPlanes values, Placement onImage) {
        // Values that are finer than the working grid are averaged first, or most would go unread.
        DeviceRaster<float> averaged;
        if (const auto block = static_cast<int>(mCell / greater(onImage.stepX, onImage.stepY)); block > 1) {
            averaged.reshape(mBackend, values.size.coarsened(block), values.count);
            mBackend.run(BoxAverageJob{values, block, averaged.view()}, averaged.size(), values.count);
            values = averaged.view();
            onImage = Placement::ofCells(block).then(onImage);
        }
        const FloatPlanes added = mRemaining.slice(0, values.count);
        mRemaining = mRemaining.slice(values.count, mRemaining.count - values.count);
        mBackend.run(ResampleJob{values, Placement::ofCells(mCell).then(onImage.inverse()), added},
                     added.size, added.count);
        return added;
    }

    Backend& mBackend;
    int mCell;
    FloatPlanes mRemaining;
};

void addWaveletFeatures(Backend& backend, ConstFloatPlanes grey, const WaveletSettings& settings,
                        FeatureWriter& writer) {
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

void addStegerFeature(Backend& backend, ConstFloatPlanes grey, const StegerSettings& settings,
                      FeatureWriter& writer) {
    const DeviceRaster<float> maps = stegerMaps(backend, grey, settings);
    const ConstFloatPlanes map = maps.view().slice(static_cast<int>(settings.map));
    // With a factor of sigma for each derivative, a wide line responds as a narrow one does at its scale.
    const bool first = settings.map == StegerMap::Rx || settings.map == StegerMap::Ry;
    const auto normaliser = static_cast<float>(first ? settings.sigma : settings.sigma * settings.sigma);
    if (settings.map == StegerMap::Strength) {
        writer.addLogarithm(map, {}, normaliser);
    } else {
        writer.addScaled(map, {}, signedGain * normaliser);
    }
}

void addHmaxFeatures(Backend& backend, ConstFloatPlanes grey, const HmaxSettings& settings,
                     FeatureWriter& writer) {
    Hmax hmax(backend, grey, settings);
    const int scale = settings.scale;
    const int band = scale / Hmax::scalesPerBand;
    if (settings.layer == HmaxLayer::C0) {
        writer.addScaled(hmax.c0(scale), hmax.placement(HmaxLayer::C0, scale), greyGain);
    } else if (settings.layer == HmaxLayer::S1) {
        writer.addLogarithm(hmax.s1(scale).view(), hmax.placement(HmaxLayer::S1, scale), 1);
    } else if (settings.layer == HmaxLayer::C1) {
        writer.addLogarithm(hmax.c1(band), hmax.placement(HmaxLayer::C1, band), 1);
    } else {
        const std::shared_ptr<const FilterBank> prototypes = prototypesFor(hmax, settings);
        // Likeness crowds just below 1, so its distance from there is what varies.
        writer.addLogarithm(hmax.likeness(band, *prototypes).view(),
                            hmax.placement(HmaxLayer::Likeness, band, prototypes->side), -1,
                            1 + model::textureFloor);
    }
}

} // namespace

FilterSettings inUse(const FilterSettings& settings) {
    FilterSettings used{.prefilter = settings.prefilter};
    if (settings.lowPass.asFeature || settings.prefilter == Prefilter::LowPass) {
        used.lowPass = settings.lowPass;
        used.lowPass.decimate = settings.lowPass.decimate || settings.lowPass.pyramid;
        used.lowPass.pyramid = false;
    }
    if (settings.wavelet.asFeature || settings.prefilter == Prefilter::Wavelet) {
        used.wavelet = settings.wavelet;
        used.wavelet.result = settings.wavelet.asFeature ? settings.wavelet.result : WaveletResult::Denoised;
    }
    if (const StegerSettings& steger = settings.steger; steger.asFeature) {
        used.steger = {.sigma = steger.sigma, .dark = steger.dark, .map = steger.map, .asFeature = true};
    }
    if (settings.hmax.asFeature) {
        used.hmax = settings.hmax;
        used.hmax.channel = 0;
    }
    return used;
}

DeviceRaster<float> prefiltered(Backend& backend, ConstFloatPlanes samples, const FilterSettings& settings) {
    DeviceRaster<float> result(backend, samples.size, samples.count);
    DeviceRaster<float> channel(backend, samples.size);
    // One channel at a time needs less memory, and the copy has the padding that a host's rows lack.
    for (int index = 0; index < samples.count; ++index) {
        copy(backend, samples.slice(index), channel.view());
        const bool smooths = settings.prefilter == Prefilter::LowPass;
        const DeviceRaster<float> filtered = smooths ? lowPass(backend, channel.view(), settings.lowPass)
                                                     : denoise(backend, channel.view(), settings.wavelet);
        const Placement placement = smooths ? lowPassPlacement(settings.lowPass, samples.size) : Placement{};
        backend.run(ResampleJob{filtered.view(), placement.inverse(), result.view().slice(index)},
                    samples.size);
    }
    return result;
}

int filterFeatureCount(const FilterSettings& settings, Size image) {
    int count = (settings.lowPass.asFeature ? 1 : 0) + (settings.steger.asFeature ? 1 : 0);
    if (const WaveletSettings& wavelet = settings.wavelet; wavelet.asFeature) {
        count += wavelet.result == WaveletResult::Denoised ? 1 : 3 * cappedLevels(wavelet.levels, image);
    }
    if (const HmaxSettings& hmax = settings.hmax; hmax.asFeature) {
        const bool oriented = hmax.layer == HmaxLayer::S1 || hmax.layer == HmaxLayer::C1;
        count += oriented ? gaborsOf(hmax).count() : 1;
    }
    return count;
}

void computeFilterFeatures(Backend& backend, ConstFloatPlanes grey, const FilterSettings& settings, int cell,
                           FloatPlanes target) {
    FeatureWriter writer(backend, cell, target);
    if (settings.lowPass.asFeature) {
        writer.addScaled(lowPass(backend, grey, settings.lowPass).view(),
                         lowPassPlacement(settings.lowPass, grey.size), greyGain);
    }
    if (settings.wavelet.asFeature) {
        addWaveletFeatures(backend, grey, settings.wavelet, writer);
    }
    if (settings.steger.asFeature) {
        addStegerFeature(backend, grey, settings.steger, writer);
    }
    if (settings.hmax.asFeature) {
        addHmaxFeatures(backend, grey, settings.hmax, writer);
    }
}

int filterWorkingPlanes(const FilterSettings& settings, int channels) {
    // Steger's maps with the sums between their passes; a wavelet pyramid with its statistics needs fewer.
    constexpr int ordinary = RidgePlaneCount + 3;
    constexpr int hmaxScales = 6;
    const int hmax = settings.hmax.asFeature ? hmaxScales + 2 * gaborsOf(settings.hmax).count() : 0;
    const int kept = settings.prefilter == Prefilter::None ? 0 : channels;
    return settings == FilterSettings{} ? 0 : kept + 1 + greater(greater(ordinary, hmax), channels);
}

} // namespace daub
