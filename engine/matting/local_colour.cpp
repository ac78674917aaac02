#include "engine/matting/local_colour.h"

#include "engine/base/parallel.h"

#include <functional>
#include <vector>

namespace daub::matting {
namespace {

using WeightedColour = std::array<float, 4>;
using Level = Raster<WeightedColour>;

template <typename Source>
Level halvedSums(Size fine, Source source) {
    Level level(fine.coarsened(2));
    forEachIndex(level.size().height, [&](int row) {
        for (int y = 2 * row; y < lesser(2 * row + 2, fine.height); ++y) {
            for (int x = 0; x < fine.width; ++x) {
                const WeightedColour part = source(x, y);
                WeightedColour& sum = level(x / 2, row);
                std::ranges::transform(sum, part, sum.begin(),
                                       [](float all, float one) { return all + one / 4; });
            }
        }
    });
    return level;
}

/// Bilinear, for a pixel of the next finer level.
Colour enlarged(const Level& level, int x, int y) {
    const int column = clamped(x / 2 + (x % 2 == 0 ? -1 : 1), 0, level.size().width - 1);
    const int row = clamped(y / 2 + (y % 2 == 0 ? -1 : 1), 0, level.size().height - 1);
    Colour colour;
    for (int component = 0; component < 3; ++component) {
        colour[component] = (9 * level(x / 2, y / 2)[component] + 3 * level(column, y / 2)[component] +
                             3 * level(x / 2, row)[component] + level(column, row)[component]) /
                            16;
    }
    return colour;
}

} // namespace

LocalColour::LocalColour(const Raster<Colour>& colours, const Raster<float>& weights) {
    constexpr float weightOfCoarser = 0.05F;
    std::vector<Level> pyramid;
    pyramid.push_back(halvedSums(colours.size(), [&](int x, int y) {
        const auto [red, green, blue] = plusTimes({}, weights(x, y), colours(x, y));
        return WeightedColour{red, green, blue, weights(x, y)};
    }));
    while (pyramid.back().size().area() > 1) {
        pyramid.push_back(halvedSums(pyramid.back().size(), std::cref(pyramid.back())));
    }
    for (; !pyramid.empty(); pyramid.pop_back()) {
        Level& level = pyramid.back();
        const float trust = mMeans.empty() ? 1e-20F : weightOfCoarser;
        forEachIndex(level.size().height, [&](int y) {
            for (int x = 0; x < level.size().width; ++x) {
                const Colour coarse = mMeans.empty() ? Colour{} : enlarged(mMeans, x, y);
                WeightedColour& own = level(x, y);
                for (int component = 0; component < 3; ++component) {
                    own[component] = (own[component] + trust * coarse[component]) / (own[3] + trust);
                }
            }
        });
        mMeans = std::move(level);
    }
}

Colour LocalColour::at(Point pixel) const {
    return enlarged(mMeans, pixel.x, pixel.y);
}

} // namespace daub::matting
