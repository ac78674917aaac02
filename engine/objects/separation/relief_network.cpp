#include "engine/objects/separation/relief_network.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/cues/network_weights.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace daub {
namespace {

/// The first layer takes each 2 x 2 pixels as planes, and the last gives them so.
constexpr int folded = 8;

class ReliefNetwork {
public:
    explicit ReliefNetwork(Backend& backend) : mBackend(backend) {
        LayerReader reader(backend, objectsWeights());
        mLayers = {reader.next(folded, 16), reader.next(16, 16), reader.next(16, 32),
                   reader.next(32, 32),     reader.next(32, 32), reader.next(32, 32),
                   reader.next(32, 16),     reader.next(16, 16), reader.next(16, folded, LayerOutput::Plain)};
        mValues = reader.finish();
    }

    /// The four planes of the height's logits.
    Raster<float> logits(const Raster<float>& planes) {
        mNarrow.reshape(mBackend, planes.size(), folded);
        copy(mBackend, planes.view(), mNarrow.view());
        const FloatPlanes half = applyPair(0, mNarrow.view(), mHalf);
        const FloatPlanes quarter = apply(2, halved(half), mQuarter);
        addDoubled(applyPair(3, halved(quarter), mNarrow), quarter);
        addDoubled(applyPair(5, quarter, mNarrow), half);
        return download(mBackend, applyPair(7, half, mNarrow).slice(0, 4));
    }

private:
    FloatPlanes apply(int layer, ConstFloatPlanes source, DeviceRaster<float>& target) {
        target.reshape(mBackend, source.size, mLayers[layer].outputs);
        mBackend.applyLayer({source}, mLayers[layer], target.view());
        return target.view();
    }

    /// The target may hold the source.
    FloatPlanes applyPair(int first, ConstFloatPlanes source, DeviceRaster<float>& target) {
        return apply(first + 1, apply(first, source, mBetween), target);
    }

    FloatPlanes halved(ConstFloatPlanes source) {
        mNarrow.reshape(mBackend, source.size.coarsened(2), source.count);
        mBackend.run(HalveJob{source, 1, mNarrow.view()}, mNarrow.size(), source.count);
        return mNarrow.view();
    }

    void addDoubled(ConstFloatPlanes coarse, FloatPlanes fine) {
        mBackend.run(DoubleJob{coarse, true, fine}, coarse.size, coarse.count);
    }

    Backend& mBackend;
    std::array<NetworkLayer, 9> mLayers;
    DeviceRaster<float> mValues;
    // Layers share these, as fresh memory takes as long as the arithmetic.
    DeviceRaster<float> mNarrow;
    DeviceRaster<float> mBetween;
    DeviceRaster<float> mHalf;
    DeviceRaster<float> mQuarter;
};

/// Beyond the planes, their last pixels repeat.
Raster<float> foldedPlanes(ConstFloatPlanes planes) {
    const int width = planes.size.width;
    const int height = planes.size.height;
    Raster<float> result({roundUp(width, 8) / 2, roundUp(height, 8) / 2}, folded);
    const FloatPlanes target = result.view();
    forEachIndex(folded, [&](int plane) {
        for (int y = 0; y < target.size.height; ++y) {
            const float* source = planes.row(lesser(2 * y + plane / 2 % 2, height - 1), plane / 4);
            float* row = target.row(y, plane);
            for (int x = 0; x < target.size.width; ++x) {
                row[x] = source[lesser(2 * x + plane % 2, width - 1)];
            }
        }
    });
    return result;
}

bool coversAny(ConstFloatPlanes cover) {
    for (int y = 0; y < cover.size.height; ++y) {
        if (std::any_of(cover.row(y), cover.row(y) + cover.size.width,
                        [](float share) { return share > 0; })) {
            return true;
        }
    }
    return false;
}

/// A little less than the network sees.
constexpr int tileMargin = 24;

/// Tiles bound the memory. The largest comes first, so that the others fit its buffers.
std::vector<Rect> tilesOf(Size size) {
    constexpr int longestSide = 496;
    const Size count = size.coarsened(longestSide);
    const Size usual{roundUp(ceilDiv(size.width, count.width), 8),
                     roundUp(ceilDiv(size.height, count.height), 8)};
    std::vector<Rect> tiles;
    for (int top = 0; top < size.height; top += usual.height) {
        for (int left = 0; left < size.width; left += usual.width) {
            tiles.push_back(Rect{left, top, usual.width, usual.height}.clippedTo(size));
        }
    }
    std::ranges::stable_sort(tiles, std::greater(), [=](Rect tile) {
        return tile.withMargin(tileMargin).clippedTo(size).size().area();
    });
    return tiles;
}

} // namespace

Raster<float> reliefOf(Backend& backend, const Raster<float>& planes) {
    ReliefNetwork network(backend);
    Raster<float> relief(planes.size());
    for (const Rect tile : tilesOf(planes.size())) {
        if (!coversAny(planes.view().crop(tile))) {
            continue;
        }
        const Rect seen = tile.withMargin(tileMargin).clippedTo(planes.size());
        const Raster<float> logits = network.logits(foldedPlanes(planes.view().crop(seen)));
        forEachIndex(tile.height, [&](int row) {
            const int y = tile.y + row;
            for (int x = tile.x; x < tile.right(); ++x) {
                if (planes(x, y) > 0) {
                    relief(x, y) =
                        1 / (1 + std::exp(-logits((x - seen.x) / 2, (y - seen.y) / 2, y % 2 * 2 + x % 2)));
                }
            }
        });
    }
    return relief;
}

} // namespace daub
