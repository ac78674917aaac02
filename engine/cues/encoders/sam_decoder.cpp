#include "engine/cues/encoders/sam_decoder.h"

#include "engine/compute/formulas/token_jobs.h"

#include <numbers>

namespace daub {
namespace {

constexpr int qualityToken = 1;
constexpr int firstMaskToken = 2;

/// Random Fourier features of a position from 0 to 1.
void encodePosition(std::span<const float> frequencies, Position at, FloatPlanes token) {
    constexpr int half = sam::channels / 2;
    for (int channel = 0; channel < half; ++channel) {
        const auto angle = static_cast<float>(
            2 * std::numbers::pi *
            ((2 * at.x - 1) * frequencies[channel] + (2 * at.y - 1) * frequencies[half + channel]));
        token(0, 0, channel) = std::sin(angle);
        token(0, 0, half + channel) = std::cos(angle);
    }
}

Raster<float> gridPositions(const Tensors& tensors) {
    const std::span<const float> frequencies = tensors.at("shared_image_embedding.positional_embedding");
    Raster<float> positions({sam::side * sam::side, 1}, sam::channels);
    for (int y = 0; y < sam::side; ++y) {
        for (int x = 0; x < sam::side; ++x) {
            encodePosition(frequencies, {(x + 0.5) / sam::side, (y + 0.5) / sam::side},
                           positions.view().crop({y * sam::side + x, 0, 1, 1}));
        }
    }
    return positions;
}

/// The tokens that become outputs, then the marks, then one that ends them.
Raster<float> promptTokens(const Tensors& tensors, std::span<const Prompt::Mark> marks) {
    Raster<float> tokens({firstMaskToken + Masks::count + static_cast<int>(marks.size()) + 1, 1},
                         sam::channels);
    int next = 0;
    const auto add = [&](const char* name, int row) {
        const std::span<const float> values = tensors.at(name);
        for (int channel = 0; channel < sam::channels; ++channel) {
            tokens(next, 0, channel) += values[row * sam::channels + channel];
        }
        ++next;
    };
    add("mask_decoder.obj_score_token.weight", 0);
    add("mask_decoder.iou_token.weight", 0);
    for (int mask = 0; mask < Masks::count; ++mask) {
        add("mask_decoder.mask_tokens.weight", mask);
    }
    for (const auto& [pixel, role] : marks) {
        encodePosition(tensors.at("prompt_encoder.shared_embedding.positional_embedding"),
                       {(pixel.x + 0.5) / sam::pictureSide, (pixel.y + 0.5) / sam::pictureSide},
                       tokens.view().crop({next, 0, 1, 1}));
        add("prompt_encoder.point_embed.weight", static_cast<int>(role));
    }
    add("prompt_encoder.not_a_point_embed.weight", 0);
    return tokens;
}

} // namespace

SamDecoder::SamDecoder(Backend& backend, const Tensors& weights, std::span<const Raster<float>> embeddings)
    : mBackend(backend), mLayers(backend, weights), mImage(duplicate(backend, asRow(embeddings[2].view()))),
      mPositions(upload(backend, gridPositions(weights))),
      mToMiddle(enlargement("mask_decoder.upscale_conv1", embeddings[1])),
      mToFine(enlargement("mask_decoder.upscale_conv2", embeddings[0])) {}

SamDecoder::Enlargement SamDecoder::enlargement(const std::string& name, const Raster<float>& embedding) {
    const std::span<const float> stored = mLayers.tensors.at(name + ".weight");
    const int outputs = 4 * embedding.count();
    Raster<float> transposed({static_cast<int>(stored.size()) / outputs, outputs});
    for (int index = 0; index < std::ssize(stored); ++index) {
        transposed(index / outputs, index % outputs) = stored[index];
    }
    Enlargement layer{upload(mBackend, transposed), duplicate(mBackend, asRow(embedding.view()))};
    const FloatPlanes added = layer.added.view();
    mBackend.run(AddBiasJob{added, mLayers.onBackend(name + ".bias"), added}, added.size, added.count);
    return layer;
}

Tokens SamDecoder::imageTokens(const Raster<float>& mask) {
    Tokens image(mBackend, mImage.size(), mImage.count());
    if (mask.empty()) {
        mBackend.run(
            AddBiasJob{mImage.view(), mLayers.onBackend("prompt_encoder.no_mask_embed.weight"), image.view()},
            image.size(), image.count());
        return image;
    }
    const std::string name = "prompt_encoder.mask_embed.";
    const auto halved = [&](ConstFloatPlanes square, char layer) {
        const Tokens mixed = mLayers.dense(name + "conv" + layer, mLayers.patches(square, 2, 2).view());
        Tokens result = mLayers.normalised(name + "layer_norm" + layer, mixed.view());
        mBackend.run(GeluJob{result.view()}, result.size(), result.count());
        return result;
    };
    const Tokens middle = halved(upload(mBackend, mask).view(), '1');
    copy(mBackend, mImage.view(), image.view());
    mLayers.addDense(name + "conv3", halved(asSquare(middle.view(), 2 * sam::side), '2').view(),
                     image.view());
    return image;
}

/// Without the last projection, which callers add to their residual.
Tokens SamDecoder::attend(const std::string& name, ConstFloatPlanes queries, ConstFloatPlanes keys,
                          ConstFloatPlanes values) {
    constexpr int heads = 8;
    return mLayers.attention(mLayers.dense(name + ".q_proj", queries).view(),
                             mLayers.dense(name + ".k_proj", keys).view(),
                             mLayers.dense(name + ".v_proj", values).view(), heads);
}

void SamDecoder::transform(Tokens& tokens, Tokens& image) {
    constexpr float epsilon = 1e-5F;
    const Tokens prompt = duplicate(mBackend, tokens.view());
    const auto placedTokens = [&] { return mLayers.sum(tokens.view(), prompt.view()); };
    const auto addAttention = [&](const std::string& name, const Tokens& queries, const Tokens& keys,
                                  const Tokens& values, Tokens& target) {
        mLayers.addDense(name + ".o_proj", attend(name, queries.view(), keys.view(), values.view()).view(),
                         target.view());
    };
    const std::string transformer = "mask_decoder.transformer.";
    for (const char layer : {'0', '1'}) {
        const std::string name = transformer + "layers." + layer + '.';
        if (layer == '0') {
            mBackend.zeroBytes(asBytes(tokens.view()));
            addAttention(name + "self_attn", prompt, prompt, prompt, tokens);
        } else {
            const Tokens placed = placedTokens();
            addAttention(name + "self_attn", placed, placed, tokens, tokens);
        }
        tokens = mLayers.normalised(name + "layer_norm1", tokens.view(), epsilon);
        const Tokens placedImage = mLayers.sum(image.view(), mPositions.view());
        addAttention(name + "cross_attn_token_to_image", placedTokens(), placedImage, image, tokens);
        tokens = mLayers.normalised(name + "layer_norm2", tokens.view(), epsilon);
        mLayers.addDense(name + "mlp.proj_out",
                         mLayers.dense(name + "mlp.proj_in", tokens.view(), DenseOutput::Rectified).view(),
                         tokens.view());
        tokens = mLayers.normalised(name + "layer_norm3", tokens.view(), epsilon);
        addAttention(name + "cross_attn_image_to_token", placedImage, placedTokens(), tokens, image);
        image = mLayers.normalised(name + "layer_norm4", image.view(), epsilon);
    }
    addAttention(transformer + "final_attn_token_to_image", placedTokens(),
                 mLayers.sum(image.view(), mPositions.view()), image, tokens);
    tokens = mLayers.normalised(transformer + "layer_norm_final_attn", tokens.view(), epsilon);
}

Tokens SamDecoder::enlarged(ConstFloatPlanes image, const Enlargement& layer, int side) {
    Tokens parts(mBackend, image.size, 4 * layer.added.count());
    mBackend.applyDense(image,
                        {.weights = layer.weights.view().data,
                         .rowStride = layer.weights.view().rowStride,
                         .isModerate = true},
                        parts.view());
    Tokens target(mBackend, layer.added.size(), layer.added.count());
    mBackend.run(EnlargeTokensJob{parts.view(), 4, layer.added.view(), side, target.view()}, {side, side},
                 target.count());
    return target;
}

Tokens SamDecoder::head(const std::string& name, ConstFloatPlanes tokens) {
    const Tokens first = mLayers.dense(name + ".proj_in", tokens, DenseOutput::Rectified);
    return mLayers.dense(name + ".proj_out",
                         mLayers.dense(name + ".layers.0", first.view(), DenseOutput::Rectified).view());
}

Masks SamDecoder::decode(const Prompt& prompt) {
    const int count = prompt.mask.empty() ? Masks::count : 1;
    Tokens tokens = upload(mBackend, promptTokens(mLayers.tensors, prompt.marks));
    Tokens image = imageTokens(prompt.mask);
    transform(tokens, image);

    image = mLayers.normalised("mask_decoder.upscale_layer_norm",
                               enlarged(image.view(), mToMiddle, 2 * sam::side).view());
    mBackend.run(GeluJob{image.view()}, image.size(), image.count());
    image = enlarged(image.view(), mToFine, sam::maskSide);
    mBackend.run(GeluJob{image.view()}, image.size(), image.count());

    // Each mask's token gives the weights with which it mixes those planes.
    DeviceRaster<float> mixing(mBackend, {image.count(), count});
    for (int mask = 0; mask < count; ++mask) {
        const Tokens weights =
            head("mask_decoder.output_hypernetworks_mlps." + std::to_string(mask), tokens.view());
        const Size column{1, image.count()};
        copy(mBackend, {weights.view().data + firstMaskToken + mask, column, 1, weights.view().planeStride},
             FloatPlanes{mixing.view().row(mask), column, 1, 1});
    }
    Masks masks{{mBackend, {sam::maskSide, sam::maskSide}, count}, {}};
    mBackend.applyDense(image.view(), {mixing.view().data, mixing.view().rowStride},
                        asRow(masks.logOdds.view()));
    if (count == 1) {
        return masks;
    }

    const Raster<float> quality =
        download(mBackend, head("mask_decoder.iou_prediction_head", tokens.view()).view());
    for (int mask = 0; mask < Masks::count; ++mask) {
        masks.quality[mask] = 1 / (1 + std::exp(-quality(qualityToken, 0, mask)));
    }
    return masks;
}

} // namespace daub
