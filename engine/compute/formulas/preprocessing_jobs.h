// Per-pixel steps that even out the colour within a region, so that it is the same wherever it recurs.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// Fills a target that is larger by `margin` on every side, repeating the source's edge pixels.
struct ExtendJob {
    ConstFloatPlanes source;
    int margin;
    FloatPlanes target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = source(clamped(x - margin, 0, source.size.width - 1),
                              clamped(y - margin, 0, source.size.height - 1));
    }
};

/// One pass of a Kuwahara filter: a pixel becomes the mean of the nine 3 x 3 windows that hold it, those
/// that are uniform and like it counting most. The source is larger by `reach` on every side.
struct FlattenJob {
    static constexpr int reach = 2;

    ConstFloatPlanes source;
    float noise; ///< Differences up to about this are smoothed away.
    FloatPlanes target;

    /// Of a window's differences from the pixel, with binomial weights.
    struct Window {
        float mean;
        float meanSquare;
    };

    struct Vote {
        float weighted;
        float weight;

        DAUB_HOST_DEVICE Vote operator+(Vote other) const {
            return {weighted + other.weighted, weight + other.weight};
        }
    };

    // Written without loops, which would keep a compiler from vectorising across pixels.
    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float own = source(x + reach, y + reach);
        const Vote all = column(x, y, own) + column(x + 1, y, own) + column(x + 2, y, own);
        // No window fits a thin line, so there the pixel's own value prevails.
        const float ownMisfit = noise * noise + unlikeALine(x + reach, y + reach, own);
        target(x, y) = own + all.weighted / (all.weight + weightOf(ownMisfit));
    }

    /// A speck has no neighbour like it, and a pixel on a blurred edge lies between two opposite ones.
    DAUB_HOST_DEVICE float unlikeALine(int x, int y, float own) const {
        const auto step = [&](int i, int j) { return source(x + i, y + j) - own; };
        const auto gap = [&](int i, int j) {
            return lesser(step(i, j) * step(i, j), step(-i, -j) * step(-i, -j));
        };
        const auto slope = [&](int i, int j) { return -step(i, j) * step(-i, -j); };
        return 3 * lesser(lesser(gap(1, 0), gap(0, 1)), lesser(gap(1, 1), gap(1, -1))) +
               greater(slope(1, 0) + slope(0, 1) + slope(1, 1) + slope(1, -1), 0.0F);
    }

    /// Of the three windows whose left side is at x.
    DAUB_HOST_DEVICE Vote column(int x, int y, float own) const {
        const auto pixel = [&](int i, int j) {
            const float difference = source(x + i, y + j) - own;
            return Window{difference, difference * difference};
        };
        const auto row = [&](int j) { return blend(pixel(0, j), pixel(1, j), pixel(2, j)); };
        const auto window = [&](int j) { return blend(row(j), row(j + 1), row(j + 2)); };
        return vote(window(0)) + vote(window(1)) + vote(window(2));
    }

    DAUB_HOST_DEVICE static Window blend(Window a, Window b, Window c) {
        return {(a.mean + 2 * b.mean + c.mean) / 4, (a.meanSquare + 2 * b.meanSquare + c.meanSquare) / 4};
    }

    /// Steep but continuous, so that rounding cannot make two back ends choose different windows.
    DAUB_HOST_DEVICE static float weightOf(float misfit) {
        constexpr float leastMisfit = 1e-5F;
        const float squared = (misfit + leastMisfit) * (misfit + leastMisfit);
        return 1 / (squared * squared);
    }

    DAUB_HOST_DEVICE static Vote vote(Window window) {
        // Twice the variance, and the square of the mean's distance.
        const float weight = weightOf(2 * window.meanSquare - window.mean * window.mean);
        return {weight * window.mean, weight};
    }
};

/// A quadratic surface over the square from -1 to 1, on which its mean is zero.
struct ShadingSurface {
    static constexpr int termCount = 5;

    float factors[termCount] = {};

    DAUB_HOST_DEVICE float at(float u, float v) const {
        return factors[0] * u + factors[1] * v + factors[2] * u * v + factors[3] * (u * u - 1.0F / 3) +
               factors[4] * (v * v - 1.0F / 3);
    }

    /// Where a position along a side of this length lies in the square.
    DAUB_HOST_DEVICE static float coordinate(float position, int length) {
        return 2 * position / static_cast<float>(length) - 1;
    }
};

/// Divides out uneven light, whose strength is 1 plus the surface.
struct RelightJob {
    ShadingSurface light;
    float black;
    FloatPlanes values;

    DAUB_HOST_DEVICE float relit(float value, float u, float v) const {
        constexpr float dimmest = 0.25F;
        return black + (value - black) / greater(1 + light.at(u, v), dimmest);
    }

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        values(x, y) =
            relit(values(x, y), ShadingSurface::coordinate(static_cast<float>(x) + 0.5F, values.size.width),
                  ShadingSurface::coordinate(static_cast<float>(y) + 0.5F, values.size.height));
    }
};

struct RemoveShadingJob {
    ShadingSurface shading;
    float share;
    FloatPlanes values;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        values(x, y) -=
            share * shading.at(ShadingSurface::coordinate(static_cast<float>(x) + 0.5F, values.size.width),
                               ShadingSurface::coordinate(static_cast<float>(y) + 0.5F, values.size.height));
    }
};

} // namespace daub
