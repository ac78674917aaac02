#include "engine/filters/filter_input.h"

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"

namespace daub {

bool isOdd(ValueRange range) {
    return range.high <= 0.25F || range.low < 0 || range.high > 1;
}

namespace {

/// The samples that become 0 and 1.
ValueRange unitRange(ValueRange own, Contrast contrast) {
    return contrast == Contrast::StretchedIfOdd && isOdd(own) ? own : ValueRange{};
}

} // namespace

DeviceRaster<float> filterInput(Backend& backend, const Image& image, Contrast contrast) {
    if (backend.readsHostMemory()) {
        return filterInput(backend, image, image.samples().view(), contrast);
    }
    return filterInput(backend, image, upload(backend, image.samples()).view(), contrast);
}

DeviceRaster<float> filterInput(Backend& backend, const Image& image, ConstFloatPlanes samples,
                                Contrast contrast) {
    DeviceRaster<float> channels(backend, samples.size, samples.count);
    for (int channel = 0; channel < samples.count; ++channel) {
        const ValueRange range = unitRange(image.range(channel), contrast);
        backend.run(LinearJob{samples.slice(channel), range.low, 1 / (range.high - range.low), 0,
                              channels.view().slice(channel)},
                    samples.size);
    }
    if (samples.count == 1 || samples.count == 3) {
        return channels;
    }
    DeviceRaster<float> mean(backend, samples.size);
    backend.run(ChannelMeanJob{channels.view(), mean.view()}, samples.size);
    return mean;
}

ValueRange rangeOfInput(const Image& image, Contrast contrast) {
    ValueRange whole;
    for (int channel = 0; channel < image.channels(); ++channel) {
        const ValueRange own = image.range(channel);
        const ValueRange unit = unitRange(own, contrast);
        const float length = unit.high - unit.low;
        const ValueRange part{(own.low - unit.low) / length, (own.high - unit.low) / length};
        whole = channel == 0 ? part : ValueRange{lesser(whole.low, part.low), greater(whole.high, part.high)};
    }
    return whole;
}

DeviceRaster<float> toGrey(Backend& backend, DeviceRaster<float> input) {
    if (input.count() == 1) {
        return input;
    }
    DeviceRaster<float> grey(backend, input.size());
    backend.run(LumaJob{input.view(), grey.view()}, grey.size());
    return grey;
}

} // namespace daub
