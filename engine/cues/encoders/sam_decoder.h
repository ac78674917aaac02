#pragma once

#include "engine/cues/encoders/sam_encoder.h"

#include <array>

namespace daub {

struct Prompt {
    enum class Role { Outside, Inside, TopLeft, BottomRight };
    struct Mark {
        Point pixel; ///< Of SAM's picture.
        Role role;

        bool operator==(const Mark&) const = default;
    };

    std::vector<Mark> marks = {};
    Raster<float> mask = {}; ///< Log odds of an earlier guess, on the masks' grid; may be empty.

    bool operator==(const Prompt&) const = default;
};

struct Masks {
    static constexpr int count = 4;

    /// The first is for prompts that leave no choice. The others go from a small part to the whole. A prompt
    /// with an earlier guess gets the first alone, and no quality.
    DeviceRaster<float> logOdds;
    std::array<float, count> quality; ///< The overlap with the truth that SAM expects.
};

/// SAM's prompt encoder and mask decoder, for one image.
class SamDecoder {
public:
    /// The back end and the weights must outlive this object.
    SamDecoder(Backend& backend, const Tensors& weights, std::span<const Raster<float>> embeddings);

    Masks decode(const Prompt& prompt);

private:
    struct Enlargement {
        DeviceRaster<float> weights;
        DeviceRaster<float> added; ///< The finer embedding, with the layer's biases.
    };

    Enlargement enlargement(const std::string& name, const Raster<float>& embedding);
    Tokens imageTokens(const Raster<float>& mask);
    Tokens attend(const std::string& name, ConstFloatPlanes queries, ConstFloatPlanes keys,
                  ConstFloatPlanes values);
    void transform(Tokens& tokens, Tokens& image);
    Tokens enlarged(ConstFloatPlanes image, const Enlargement& layer, int side);
    Tokens head(const std::string& name, ConstFloatPlanes tokens);

    Backend& mBackend;
    Layers mLayers;
    Tokens mImage;
    Tokens mPositions;
    Enlargement mToMiddle;
    Enlargement mToFine;
};

} // namespace daub
