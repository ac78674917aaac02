// The second pass of an exact Euclidean distance transform (Felzenszwalb and Huttenlocher, 2012).
#pragma once

#include "engine/data/planes.h"

#include <cmath>

namespace daub {

/// Stands for the distance along a line that has no stroke.
constexpr int noStroke = 1 << 30;

DAUB_HOST_DEVICE inline bool isStrokeOf(LabelId pixel, LabelId label) {
    return label == unpainted ? pixel != unpainted : pixel == label;
}

/// A row or a column.
template <typename T>
struct Strided {
    T* data;
    std::ptrdiff_t stride;

    DAUB_HOST_DEVICE T& operator[](int i) const { return data[i * stride]; }
};

/// Given each position's distance to a stroke across the line, writes its distance in the plane:
/// the lower envelope of one parabola per position. `sites` is working space; `across` is overwritten.
DAUB_HOST_DEVICE inline void distancesAlongLine(int length, Strided<int> across, Strided<int> sites,
                                                Strided<float> distances) {
    struct Parabola {
        long long site;
        long long offset;

        DAUB_HOST_DEVICE long long at(long long i) const { return (i - site) * (i - site) + offset * offset; }
    };
    const auto stored = [&](int k) { return Parabola{sites[k], across[k]}; };

    int count = 0;
    Parabola top{};
    Parabola below{};
    for (int i = 0; i < length; ++i) {
        const Parabola next{i, across[i]};
        if (next.offset >= noStroke) {
            continue;
        }
        // The crossings are compared cross-multiplied, which is exact and needs no division.
        while (count >= 2 && (next.at(0) - top.at(0)) * (top.site - below.site) <=
                                 (top.at(0) - below.at(0)) * (next.site - top.site)) {
            top = below;
            if (--count >= 2) {
                below = stored(count - 2);
            }
        }
        below = top;
        top = next;
        sites[count] = i;
        across[count++] = static_cast<int>(next.offset);
    }

    int nextIndex = 1;
    Parabola nearest = count > 0 ? stored(0) : Parabola{0, noStroke};
    Parabola following = count > 1 ? stored(1) : nearest;
    for (int i = 0; i < length; ++i) {
        while (nextIndex < count && following.at(i) <= nearest.at(i)) {
            nearest = following;
            if (++nextIndex < count) {
                following = stored(nextIndex);
            }
        }
        distances[i] = sqrtf(static_cast<float>(nearest.at(i)));
    }
}

} // namespace daub
