#include "engine/filters/filter_features.h"

#include "engine/filters/filter.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/wavelet/wavelet_bands.h"

namespace daub {

FilterSettings inUse(const FilterSettings& settings) {
    FilterSettings used;
    used.prefilter = settings.prefilter;
    for (const Filter& filter : filters()) {
        if (filter.isUsed(settings)) {
            filter.copySettings(settings, used);
            filter.dropUnused(used);
        }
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
        const DeviceRaster<float> filtered =
            smooths ? lowPass(backend, channel.view(), settings.of<LowPassSettings>())
                    : denoise(backend, channel.view(), settings.of<WaveletSettings>());
        const Placement placement =
            smooths ? lowPassPlacement(settings.of<LowPassSettings>(), samples.size) : Placement{};
        backend.run(ResampleJob{filtered.view(), placement.inverse(), result.view().slice(index)},
                    samples.size);
    }
    return result;
}

int filterFeatureCount(const FilterSettings& settings, Size image) {
    int count = 0;
    for (const Filter& filter : filters()) {
        count += filter.isFeature(settings) ? filter.featureCount(settings, image) : 0;
    }
    return count;
}

void computeFilterFeatures(Backend& backend, ConstFloatPlanes grey, const FilterSettings& settings, int cell,
                           FloatPlanes target) {
    FeatureWriter writer(backend, cell, target);
    for (const Filter& filter : filters()) {
        if (filter.isFeature(settings)) {
            filter.addFeatures(backend, grey, settings, writer);
        }
    }
}

int filterWorkingPlanes(const FilterSettings& settings, int channels) {
    int most = 0;
    for (const Filter& filter : filters()) {
        most = greater(most,
                       filter.isUsed(settings) ? 1 + greater(filter.workingPlanes(settings), channels) : 0);
    }
    return most + (settings.prefilter == Prefilter::None ? 0 : channels);
}

} // namespace daub
