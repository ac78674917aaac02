// Short separable filters, whose taps may differ between even and odd outputs. Both binomial smoothing
// and a wavelet level, in either direction, are of this form.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// Reflects an index without repeating the edge sample, as often as needed.
DAUB_HOST_DEVICE inline int mirrored(int index, int length) {
    if (index >= 0 && index < length) {
        return index;
    }
    const int period = greater(2 * length - 2, 1);
    const int folded = (index < 0 ? -index : index) % period;
    return folded < length ? folded : period - folded;
}

enum class SeparableKind {
    Smooth,    ///< Taps outside the image are left out, and the rest renormalised.
    Decimate,  ///< The same, keeping the even outputs.
    Analyse,   ///< Borders are mirrored. Even outputs go to the first half, and odd ones to the second.
    Synthesise ///< Borders are mirrored. Even inputs come from the first half, and odd ones from the second.
};

/// Such a filter along one axis.
template <typename T>
struct AxisFilter {
    static constexpr int mostRadius = 4;
    static constexpr int outside = -1;

    SeparableKind kind = SeparableKind::Smooth;
    int radius = 0;
    /// For even and for odd outputs, centred. The default leaves the axis alone.
    T taps[2][2 * mostRadius + 1] = {{0, 0, 0, 0, 1}, {0, 0, 0, 0, 1}};

    DAUB_HOST_DEVICE T tap(int position, int offset) const { return taps[position & 1][mostRadius + offset]; }
    DAUB_HOST_DEVICE bool renormalises() const { return kind <= SeparableKind::Decimate; }
    DAUB_HOST_DEVICE int outputLength(int length) const {
        return kind == SeparableKind::Decimate ? length / 2 : length;
    }

    /// Where the input at a position is stored, or `outside` if it counts as zero.
    DAUB_HOST_DEVICE int sourceIndex(int position, int length) const {
        if (renormalises()) {
            return position >= 0 && position < length ? position : outside;
        }
        const int inside = mirrored(position, length);
        return kind == SeparableKind::Synthesise ? inHalves(inside, length) : inside;
    }

    /// Where the output at a position is stored, or `outside` if it is not kept.
    DAUB_HOST_DEVICE int targetIndex(int position, int length) const {
        if (kind == SeparableKind::Decimate) {
            return position % 2 == 0 && position + 1 < length ? position / 2 : outside;
        }
        if (position >= length) {
            return outside;
        }
        return kind == SeparableKind::Analyse ? inHalves(position, length) : position;
    }

    /// The factor that makes up for the taps left out at a position.
    DAUB_HOST_DEVICE T gain(int position, int length) const {
        if (!renormalises() || position >= length || (position >= radius && position + radius < length)) {
            return 1;
        }
        T sum = 0;
        for (int offset = greater(-radius, -position); offset <= lesser(radius, length - 1 - position);
             ++offset) {
            sum += tap(position, offset);
        }
        return 1 / sum;
    }

    DAUB_HOST_DEVICE static int inHalves(int position, int length) {
        return (position >> 1) + (position & 1) * (length >> 1);
    }
};

template <typename T>
struct Separable {
    AxisFilter<T> x;
    AxisFilter<T> y;

    DAUB_HOST_DEVICE Size outputSize(Size source) const {
        return {x.outputLength(source.width), y.outputLength(source.height)};
    }
};

/// A wavelet level in double precision, where speed matters less. It runs over the source's size.
struct PreciseWaveletJob {
    Planes<const double> source;
    Separable<double> filter;
    Planes<double> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const Size size = source.size;
        double sum = 0;
        for (int j = -filter.y.radius; j <= filter.y.radius; ++j) {
            const double* row = source.row(filter.y.sourceIndex(y + j, size.height), plane);
            double rowSum = 0;
            for (int i = -filter.x.radius; i <= filter.x.radius; ++i) {
                rowSum += filter.x.tap(x, i) * row[filter.x.sourceIndex(x + i, size.width)];
            }
            sum += filter.y.tap(y, j) * rowSum;
        }
        target(filter.x.targetIndex(x, size.width), filter.y.targetIndex(y, size.height), plane) = sum;
    }
};

/// Fills a larger target by mirroring the source at the far end of each axis, planes included.
template <typename T>
struct MirrorPadJob {
    Planes<const T> source;
    Planes<T> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        target(x, y, plane) = source(mirrored(x, source.size.width), mirrored(y, source.size.height),
                                     mirrored(plane, source.count));
    }
};

/// Zeroes values up to the threshold. Soft shrinking also moves the others towards zero by as much.
struct ShrinkJob {
    FloatPlanes values;
    float threshold;
    bool soft;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float value = values(x, y);
        const float shrunk = value - clamped(value, -threshold, threshold);
        values(x, y) = soft || shrunk == 0 ? shrunk : value;
    }
};

} // namespace daub
