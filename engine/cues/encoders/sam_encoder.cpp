#include "engine/cues/encoders/sam_encoder.h"

#include "engine/compute/formulas/token_jobs.h"

#include <array>

namespace daub {
namespace {

struct HieraBlock {
    int window; ///< Of its input. One as large as the square attends to everything.
    bool halves = false;
};

constexpr std::array<HieraBlock, 12> hieraBlocks{
    {{8}, {8, true}, {4}, {4, true}, {14}, {64}, {14}, {64}, {14}, {64}, {14, true}, {7}}};

/// Keys' cubic with a = -0.75, as PyTorch interpolates.
float cubicWeight(float distance) {
    constexpr float a = -0.75F;
    const float x = std::abs(distance);
    return x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : a * (((x - 5) * x + 8) * x - 4);
}

Raster<float> stretchingWeights(int from, int to) {
    Raster<float> weights({to, 1}, from);
    for (int x = 0; x < to; ++x) {
        const float at =
            (static_cast<float>(x) + 0.5F) * static_cast<float>(from) / static_cast<float>(to) - 0.5F;
        const auto left = static_cast<int>(std::floor(at));
        for (int tap = left - 1; tap <= left + 2; ++tap) {
            weights(x, 0, clamped(tap, 0, from - 1)) += cubicWeight(at - static_cast<float>(tap));
        }
    }
    return weights;
}

class Hiera {
public:
    Hiera(Layers& layers, ConstFloatPlanes picture)
        : mLayers(layers), mBackend(layers.backend), mTokens(mBackend, {mSide * mSide, 1}, headDepth) {
        const std::string name = "vision_encoder.backbone.";
        const Tokens weights = upload(mBackend, stretchingWeights(HieraPositionJob::wholeSide, mSide));
        mBackend.run(HieraPositionJob{layers.onBackend(name + "pos_embed"),
                                      layers.onBackend(name + "pos_embed_window"), weights.view(),
                                      mTokens.view()},
                     {mSide, mSide}, headDepth);
        layers.addDense(name + "patch_embed.projection", layers.patches(picture, 7, 4).view(),
                        mTokens.view());
    }

    ConstFloatPlanes tokens() const { return mTokens.view(); }

    void runBlock(const std::string& name, HieraBlock block) {
        const Tokens attended = attendInWindows(name, block);
        const int window = block.halves ? block.window / 2 : block.window;
        mBackend.run(FromWindowsJob{attended.view(), mSide, window, mTokens.view()}, {mSide, mSide},
                     mTokens.count());
        const Tokens hidden =
            mLayers.dense(name + "mlp.proj_in",
                          mLayers.normalised(name + "layer_norm2", mTokens.view()).view(), DenseOutput::Gelu);
        mLayers.addDense(name + "mlp.proj_out", hidden.view(), mTokens.view());
    }

private:
    static constexpr int headDepth = 96;

    Tokens pooled(ConstFloatPlanes squares, int side) {
        Tokens target(mBackend, {squares.size.width / 4, squares.size.height}, squares.count);
        mBackend.run(PoolTokensJob{squares, side, target.view()}, target.size(), target.count());
        return target;
    }

    /// A block that halves also brings the tokens to their new size.
    Tokens attendInWindows(const std::string& name, HieraBlock block) {
        const int across = ceilDiv(mSide, block.window);
        const Tokens input = mLayers.normalised(name + "layer_norm1", mTokens.view());
        Tokens windows(mBackend, {block.window * block.window, across * across}, input.count());
        mBackend.run(IntoWindowsJob{input.view(), mSide, block.window, windows.view()}, windows.size(),
                     windows.count());
        const Tokens projected = mLayers.dense(name + "attn.qkv", windows.view());
        const int channels = projected.count() / 3;
        const auto part = [&](int index) { return projected.view().slice(index * channels, channels); };
        Tokens fewerQueries;
        if (block.halves) {
            fewerQueries = pooled(part(0), block.window);
            mTokens = pooled(mLayers.dense(name + "proj", input.view()).view(), mSide);
            mSide /= 2;
        }
        const ConstFloatPlanes queries = block.halves ? std::as_const(fewerQueries).view() : part(0);
        return mLayers.dense(name + "attn.proj",
                             mLayers.attention(queries, part(1), part(2), channels / headDepth).view());
    }

    Layers& mLayers;
    Backend& mBackend;
    int mSide = sam::maskSide;
    Tokens mTokens;
};

} // namespace

std::vector<Raster<float>> encodeWithSam(Layers& layers, ConstFloatPlanes picture, const Monitor& monitor) {
    Hiera hiera(layers, picture);
    std::vector<Tokens> pyramid;
    for (std::size_t index = 0; index < hieraBlocks.size(); ++index) {
        monitor(static_cast<double>(index) / hieraBlocks.size());
        hiera.runBlock("vision_encoder.backbone.blocks." + std::to_string(index) + '.', hieraBlocks[index]);
        if (index + 1 == hieraBlocks.size() || hieraBlocks[index + 1].halves) {
            pyramid.push_back(layers.dense("vision_encoder.neck.convs." + std::to_string(3 - pyramid.size()),
                                           hiera.tokens()));
        }
    }
    Backend& backend = layers.backend;
    const FloatPlanes coarse = pyramid[2].view();
    backend.run(EnlargeTokensJob{pyramid[3].view(), 1, coarse, sam::side, coarse}, {sam::side, sam::side},
                coarse.count);
    backend.run(AddBiasJob{coarse, layers.onBackend("no_memory_embedding"), coarse}, coarse.size,
                coarse.count);
    const Tokens fine = layers.dense("mask_decoder.conv_s0", pyramid[0].view());
    const Tokens middle = layers.dense("mask_decoder.conv_s1", pyramid[1].view());
    const std::array<ConstFloatPlanes, 3> grids{asSquare(fine.view(), sam::maskSide),
                                                asSquare(middle.view(), 2 * sam::side),
                                                asSquare(coarse, sam::side)};
    // The host clears their pages while a GPU is still at work.
    std::vector<Raster<float>> embedding;
    embedding.reserve(grids.size());
    for (const ConstFloatPlanes& grid : grids) {
        embedding.emplace_back(grid.size, grid.count);
    }
    for (std::size_t level = 0; level < grids.size(); ++level) {
        copy(backend, grids[level], embedding[level].view());
    }
    return embedding;
}

} // namespace daub
