#include "engine/cues/encoders/dinov2.h"

#include "engine/compute/formulas/token_jobs.h"

namespace daub {
namespace {

constexpr int patchCount = dinov2::side * dinov2::side;
constexpr const char* patchProjection = "embeddings.patch_embeddings.projection";

/// What the projected patches are added to. The class token comes last, as a patch of zeros.
Tokens positionsAndClassToken(Layers& layers) {
    const std::string name = "embeddings.position_embeddings";
    Tokens start(layers.backend, {patchCount + 1, 1}, dinov2::channels);
    layers.backend.run(
        TransposeJob{layers.onBackend(name) + dinov2::channels, dinov2::channels, start.view()},
        {patchCount, 1}, dinov2::channels);
    const std::span<const float> classToken = layers.tensors.at("embeddings.cls_token");
    const std::span<const float> biases = layers.tensors.at(std::string(patchProjection) + ".bias");
    const std::span<const float> positions = layers.tensors.at(name);
    std::vector<float> last(dinov2::channels);
    for (int channel = 0; channel < dinov2::channels; ++channel) {
        last[channel] = positions[channel] + classToken[channel] - biases[channel];
    }
    layers.backend.run(TransposeJob{uploadRow<float>(layers.backend, last).view().data, 0,
                                    start.view().crop({patchCount, 0, 1, 1})},
                       {1, 1}, dinov2::channels);
    return start;
}

} // namespace

Raster<float> encodeWithDinov2(Layers& layers, ConstFloatPlanes picture, const Monitor& monitor) {
    constexpr int blocks = 12;
    constexpr int heads = 6;
    constexpr int patch = dinov2::pictureSide / dinov2::side;
    Tokens tokens = positionsAndClassToken(layers);
    layers.addDense(patchProjection, layers.patches(picture, patch, patch, 1).view(), tokens.view());
    for (int block = 0; block < blocks; ++block) {
        monitor(static_cast<double>(block) / blocks);
        const std::string name = "encoder.layer." + std::to_string(block) + '.';
        const Tokens input = layers.normalised(name + "norm1", tokens.view());
        const auto projected = [&](const char* role) {
            return layers.dense(name + "attention.attention." + role, input.view());
        };
        const Tokens attended = layers.attention(projected("query").view(), projected("key").view(),
                                                 projected("value").view(), heads);
        layers.addDense(name + "attention.output.dense", attended.view(), tokens.view(),
                        layers.onBackend(name + "layer_scale1.lambda1"));
        const Tokens hidden = layers.dense(
            name + "mlp.fc1", layers.normalised(name + "norm2", tokens.view()).view(), DenseOutput::Gelu);
        layers.addDense(name + "mlp.fc2", hidden.view(), tokens.view(),
                        layers.onBackend(name + "layer_scale2.lambda1"));
    }
    Raster<float> square({dinov2::side, dinov2::side}, dinov2::channels);
    copy(layers.backend, layers.normalised("layernorm", tokens.view()).view().crop({0, 0, patchCount, 1}),
         asRow(square.view()));
    return square;
}

} // namespace daub
