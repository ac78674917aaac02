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
        mOutputs.back().reshape(mBackend, planes.size(), folded);
        copy(mBackend, planes.view(), mOutputs.back().view());
        const FloatPlanes half = apply(1, apply(0, mOutputs.back().view()));
        const FloatPlanes quarter = apply(2, halved(half));
        addDoubled(apply(4, apply(3, halved(quarter))), quarter);
        addDoubled(apply(6, apply(5, quarter)), half);
        return download(mBackend, apply(8, apply(7, half)).slice(0, 4));
    }

private:
    FloatPlanes apply(int layer, ConstFloatPlanes source) {
        mOutputs[layer].reshape(mBackend, source.size, mLayers[layer].outputs);
        mBackend.applyLayer({source}, mLayers[layer], mOutputs[layer].view());
        return mOutputs[layer].view();
    }
    FloatPlanes halved(ConstFloatPlanes source) {
        mHalved.reshape(mBackend, source.size.coarsened(2), source.count);
        mBackend.run(HalveJob{source, 1, mHalved.view()}, mHalved.size(), source.count);
        return mHalved.view();
    }
    void addDoubled(ConstFloatPlanes coarse, FloatPlanes fine) {
        mBackend.run(DoubleJob{coarse, true, fine}, coarse.size, coarse.count);
    }

    Backend& mBackend;
    std::array<NetworkLayer, 9> mLayers;
    DeviceRaster<float> mValues;
    std::array<DeviceRaster<float>, 9> mOutputs;
    DeviceRaster<float> mHalved;
};

/// Beyond the planes, their last pixels repeat.
Raster<float> foldedPlanes(ConstFloatPlanes planes) {
    const auto [width, height] = planes.size;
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

} // namespace

Raster<float> reliefOf(Backend& backend, const Raster<float>& planes) {
    // Tiles bound the memory, and keep it in a processor's cache.
    constexpr int side = 480;
    constexpr int margin = 24;
    ReliefNetwork network(backend);
    const Size size = planes.size();
    Raster<float> relief(size);
    for (int top = 0; top < size.height; top += side) {
        for (int left = 0; left < size.width; left += side) {
            const Rect tile = Rect{left, top, side, side}.clippedTo(size);
            if (!coversAny(planes.view().crop(tile))) {
                continue;
            }
            const Rect seen = tile.withMargin(margin).clippedTo(size);
            const Raster<float> logits = network.logits(foldedPlanes(planes.view().crop(seen)));
            forEachIndex(tile.height, [&](int row) {
                const int y = top + row;
                for (int x = left; x < tile.right(); ++x) {
                    if (planes(x, y) > 0) {
                        relief(x, y) =
                            1 /
                            (1 + std::exp(-logits((x - seen.x) / 2, (y - seen.y) / 2, y % 2 * 2 + x % 2)));
                    }
                }
            });
        }
    }
    return relief;
}

} // namespace daub
