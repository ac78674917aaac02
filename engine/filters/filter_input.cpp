#include "engine/filters/filter_input.h"

namespace daub {

bool isOdd(ValueRange range) {
    return range.high <= 0.25F || range.low < 0 || range.high > 1;
}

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
        const ValueRange own = image.range(channel);
        const ValueRange range = contrast == Contrast::StretchedIfOdd && isOdd(own) ? own : ValueRange{};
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

DeviceRaster<float> toGrey(Backend& backend, DeviceRaster<float> input) {
    if (input.count() == 1) {
        return input;
    }
    DeviceRaster<float> grey(backend, input.size());
    backend.run(LumaJob{input.view(), grey.view()}, grey.size());
    return grey;
}

} // namespace daub
