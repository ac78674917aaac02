// Per-pixel steps from an array in a back end's memory to an image's samples.
#pragma once

#include "engine/data/hot_pixel.h"

namespace daub {

/// Strides count elements, and may be negative or 0.
struct SampleStrides {
    std::ptrdiff_t x;
    std::ptrdiff_t y;
    std::ptrdiff_t channel;
};

template <typename Sample>
struct SpreadSamplesJob {
    const Sample* source;
    SampleStrides strides;
    float fullScale;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const auto value =
            static_cast<float>(source[x * strides.x + y * strides.y + plane * strides.channel]);
        target(x, y, plane) = std::is_integral_v<Sample> ? value / fullScale : value;
    }
};

/// Notes what each column of a band of rows has, as bits.
struct InspectSamplesJob {
    enum Finding : std::uint8_t { Hole = 1, Colour = 2, ColourBesideColour = 4 };

    ConstFloatPlanes samples;
    int bandRows;
    Planes<std::uint8_t> findings;

    DAUB_HOST_DEVICE bool isColoured(int x, int y) const {
        return samples.count == 3 &&
               (samples(x, y, 0) != samples(x, y, 1) || samples(x, y, 0) != samples(x, y, 2));
    }

    DAUB_HOST_DEVICE void operator()(int x, int band, int /*plane*/) const {
        int found = 0;
        for (int y = band * bandRows; y < lesser((band + 1) * bandRows, samples.size.height); ++y) {
            for (int channel = 0; channel < samples.count; ++channel) {
                found |= fabsf(samples(x, y, channel)) < INFINITY ? 0 : Hole;
            }
            if (isColoured(x, y)) {
                found |= x > 0 && isColoured(x - 1, y) ? Colour | ColourBesideColour : Colour;
            }
        }
        findings(x, band) = static_cast<std::uint8_t>(found);
    }
};

/// Copies some pixels into one row: those listed, or else every `step`th.
struct PickSamplesJob {
    ConstFloatPlanes samples;
    const Point* pixels;
    std::ptrdiff_t step;
    FloatPlanes row;

    DAUB_HOST_DEVICE void operator()(int x, int /*y*/, int plane) const {
        const int width = samples.size.width;
        const Point pixel =
            pixels != nullptr ? pixels[x]
                              : Point{static_cast<int>(x * step % width), static_cast<int>(x * step / width)};
        row(x, 0, plane) = samples(pixel.x, pixel.y, plane);
    }
};

struct CoolHotPixelsJob {
    ConstFloatPlanes source;
    ValueRange range;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = unlessHot(source, x, y, range);
    }
};

} // namespace daub
