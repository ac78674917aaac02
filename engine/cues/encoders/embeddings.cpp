#include "engine/cues/encoders/embeddings.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/cues/encoders/dinov2.h"
#include "engine/cues/encoders/sam_encoder.h"

#include <algorithm>

namespace daub {
namespace {

/// To 0 to 1, but for a few of the darkest and brightest values.
void stretchContrast(std::span<float> values) {
    constexpr std::size_t mostLookedAt = 1 << 16;
    std::vector<float> some;
    for (std::size_t index = 0; index < values.size(); index += (values.size() / mostLookedAt) | 1) {
        some.push_back(values[index]);
    }
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(some, some.begin() + static_cast<std::ptrdiff_t>(rank));
        return some[rank];
    };
    const float low = ranked(some.size() / 2000);
    const float high = ranked(some.size() - 1 - some.size() / 2000);
    if (high > low) {
        for (float& value : values) {
            value = clamped((value - low) / (high - low), 0.0F, 1.0F);
        }
    }
}

/// Runs an encoder on overlapping tiles, and joins their middles.
struct TiledEncoder {
    Layers& layers;
    int pictureSide;
    int side;   ///< In tokens of the coarsest grid, like the margin.
    int margin; ///< What is dropped where a tile has a neighbour.
    Embedding (*encodeTile)(Layers&, ConstFloatPlanes, const Monitor&);

    int stride() const { return side - 2 * margin; }
    int lengthOf(int tiles) const { return side + (tiles - 1) * stride(); }

    DeviceRaster<float> cut(ConstFloatPlanes picture, Size tiles, Point tile) const {
        constexpr std::array imageNetMeans{0.485F, 0.456F, 0.406F};
        constexpr std::array imageNetDeviations{0.229F, 0.224F, 0.225F};
        const double across = static_cast<double>(picture.size.width) / lengthOf(tiles.width);
        const double down = static_cast<double>(picture.size.height) / lengthOf(tiles.height);
        Placement placement{0, 0, across * side / pictureSide, down * side / pictureSide};
        placement.originX = across * tile.x * stride() + (placement.stepX - 1) / 2;
        placement.originY = down * tile.y * stride() + (placement.stepY - 1) / 2;
        DeviceRaster<float> target(layers.backend, {pictureSide, pictureSide}, 3);
        layers.backend.run(ResampleJob{picture, placement, target.view()}, target.size(), 3);
        for (int colour = 0; colour < 3; ++colour) {
            const FloatPlanes plane = target.view().slice(colour);
            layers.backend.run(
                LinearJob{plane, imageNetMeans[colour], 1 / imageNetDeviations[colour], 0, plane},
                plane.size);
        }
        return target;
    }

    Embedding run(ConstFloatPlanes picture, Size tiles, const Monitor& monitor) const {
        if (tiles.area() == 1) {
            return encodeTile(layers, cut(picture, tiles, {}).view(), monitor);
        }
        Embedding joined;
        const auto count = static_cast<int>(tiles.area());
        for (int index = 0; index < count; ++index) {
            const Point tile{index % tiles.width, index / tiles.width};
            const Embedding parts = encodeTile(layers, cut(picture, tiles, tile).view(),
                                               partOf(monitor, 1.0 * index / count, (index + 1.0) / count));
            for (std::size_t level = 0; level < parts.size(); ++level) {
                const int scale = parts[level].size().width / side;
                if (index == 0) {
                    joined.emplace_back(Size{scale * lengthOf(tiles.width), scale * lengthOf(tiles.height)},
                                        parts[level].count());
                }
                // Later tiles overwrite the far margins.
                const int left = tile.x > 0 ? scale * margin : 0;
                const int top = tile.y > 0 ? scale * margin : 0;
                const Rect kept{left, top, scale * side - left, scale * side - top};
                copyPixels(
                    parts[level].view().crop(kept),
                    joined[level].view().crop({scale * stride() * tile.x + left,
                                               scale * stride() * tile.y + top, kept.width, kept.height}));
            }
        }
        return joined;
    }
};

} // namespace

std::size_t Embeddings::bytes() const {
    std::size_t sum = 0;
    for (const Embedding* embedding : {&dinov2, &sam, &untiledSam}) {
        for (const Raster<float>& grid : *embedding) {
            sum += grid.values().size_bytes();
        }
    }
    return sum;
}

Size tilesFor(Size working) {
    constexpr double tileSide = 680;
    constexpr int mostTiles = 3;
    const auto along = [](int length) {
        return clamped(static_cast<int>(std::lround(length / tileSide)), 1, mostTiles);
    };
    return {along(working.width), along(working.height)};
}

Raster<float> encoderPicture(const Image& image, Size tiles) {
    const Size size = image.size();
    const int cell = std::max(
        {1, size.width / (tiles.width * sam::pictureSide), size.height / (tiles.height * sam::pictureSide)});
    Raster<float> picture(size.coarsened(cell), 3);
    const int channels = image.channels();
    const Raster<float> fetched =
        image.resident() != nullptr ? image.resident()->averaged(cell) : Raster<float>();
    const ConstFloatPlanes source = (fetched.empty() ? image.withoutHotPixels() : fetched).view();
    const int side = fetched.empty() ? cell : 1;
    forEachIndex(picture.size().height, [&](int y) {
        Raster<float> means({picture.size().width, 1});
        const ConstFloatPlanes strip =
            source.crop(Rect{0, y * side, source.size.width, side}.clippedTo(source.size));
        for (int colour = 0; colour < 3; ++colour) {
            // Each colour has a third of the channels, and shares one if they are too few.
            const int first = colour * channels / 3;
            const int end = ceilDiv((colour + 1) * channels, 3);
            for (int channel = first; channel < end; ++channel) {
                const auto [low, high] = image.range(channel);
                for (int x = 0; x < picture.size().width; ++x) {
                    BoxAverageJob{strip.slice(channel), side, means.view()}(x, 0, 0);
                    const double share = (double{means(x, 0)} - low) / (double{high} - low);
                    picture(x, y, colour) += static_cast<float>(std::clamp(share, -2.0, 3.0) / (end - first));
                }
            }
        }
    });
    stretchContrast(picture.values());
    return picture;
}

ImageEncoder::ImageEncoder(Backend& backend, EncoderWeights weights)
    : mBackend(backend), mWeights(std::move(weights)) {
    if (mWeights.dinov2) {
        mDinov2.emplace(backend, *mWeights.dinov2);
    }
    if (mWeights.sam) {
        mSam.emplace(backend, *mWeights.sam);
    }
}

Embeddings ImageEncoder::encode(const Raster<float>& picture, Size tiles, const Monitor& monitor) {
    const DeviceRaster<float> onBackend = upload(mBackend, picture);
    Embeddings embeddings{tiles, {}, {}, {}, mWeights.sam};
    constexpr double dinov2Share = 0.3;
    if (mDinov2) {
        const TiledEncoder encoder{*mDinov2, dinov2::pictureSide, dinov2::side, 3,
                                   [](Layers& used, ConstFloatPlanes tile, const Monitor& watching) {
                                       Embedding grids;
                                       grids.push_back(encodeWithDinov2(used, tile, watching));
                                       return grids;
                                   }};
        embeddings.dinov2 = encoder.run(onBackend.view(), tiles, partOf(monitor, 0, dinov2Share));
    }
    if (mSam) {
        const TiledEncoder encoder{*mSam, sam::pictureSide, sam::side, 4, encodeWithSam};
        embeddings.sam = encoder.run(onBackend.view(), tiles, partOf(monitor, dinov2Share, 1));
        if (tiles.area() > 1) {
            embeddings.untiledSam = encoder.run(onBackend.view(), {1, 1}, partOf(monitor, 1, 1));
        }
    }
    return embeddings;
}

} // namespace daub
