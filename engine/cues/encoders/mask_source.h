#pragma once

#include "engine/cues/encoders/embeddings.h"
#include "engine/cues/encoders/sam_decoder.h"

#include <list>

namespace daub {

constexpr Size maskGrid{sam::maskSide, sam::maskSide};

/// SAM's answers for one image. An edit changes few prompts, so those to the edit before are kept.
class MaskSource {
public:
    /// The back end must outlive this object.
    explicit MaskSource(Backend& backend) : mBackend(backend) {}

    void beginEdit(const std::shared_ptr<const Embeddings>& embeddings);
    /// Valid until the next edit.
    const Masks& masksFor(const Prompt& prompt);

private:
    struct Answer {
        Prompt prompt;
        Masks masks;
        bool isInUse;
    };

    Backend& mBackend;
    std::shared_ptr<const Embeddings> mEmbeddings;
    std::unique_ptr<SamDecoder> mDecoder;
    std::list<Answer> mAnswers;
};

/// Each label's highest log odds among its masks.
class BestMasks {
public:
    /// The back end must outlive this object.
    explicit BestMasks(Backend& backend) : mBackend(backend) {}

    void clear(int labels);
    void raise(int plane, ConstFloatPlanes mask);
    /// Brings them to a working grid of that size.
    void resample(Size working);

    FloatPlanes onMaskGrid() { return mOnMaskGrid.view(); }
    ConstFloatPlanes onWorkingGrid() const { return mOnWorkingGrid.view(); }

private:
    Backend& mBackend;
    DeviceRaster<float> mOnMaskGrid;
    DeviceRaster<float> mOnWorkingGrid;
};

} // namespace daub
