#pragma once

#include "engine/cues/cue.h"
#include "engine/cues/encoders/prompting.h"

#include <list>

namespace daub {

/// SAM's masks for each label: first those that its strokes prompt, then those that its regions prompt.
class Prompts : public Cue {
public:
    /// With more labels than this, the cue is left out.
    static constexpr int mostPrompts = 24;

    explicit Prompts(const CueScene& scene) : mScene(scene) {}

    void update(const Inputs& inputs, const Evidence& earlier) override;
    void advance() override;
    bool done() const override { return mStep == Step::Done; }
    /// The regions' masks.
    Evidence evidence() const override { return {mRegionMasks.view()}; }
    ConstFloatPlanes strokeMasks() const { return mStrokeMasks.view(); }

private:
    enum class Step { Start, Strokes, Regions, Done };
    struct Request {
        int plane;
        MaskPixels paint;
        Prompt prompt;
        bool isTouchUp = false;
    };
    struct Answer {
        Prompt prompt;
        Masks masks;
        bool isInUse;
    };

    void requestStrokes();
    void requestRegions();
    LabelMap guess() const;
    const Masks& masksFor(const Prompt& prompt);
    std::optional<ConstFloatPlanes> maskForStroke(const Request& request);
    void clearBest();
    void giveRestToBackground();
    DeviceRaster<float> bestOnWorkingGrid() const;

    CueScene mScene;
    std::shared_ptr<const Embeddings> mEmbeddings;
    std::unique_ptr<SamDecoder> mDecoder;
    ConstFloatPlanes mEarlier;
    Step mStep = Step::Start;
    std::vector<MaskPixels> mPaint; ///< For each plane, without its touch-ups.
    std::vector<MaskPixels> mTouchUps;
    std::vector<Request> mRequests;
    std::list<Answer> mAnswers; ///< An edit changes few prompts.
    DeviceRaster<float> mBest;  ///< Each label's highest log odds so far, on the masks' grid.
    DeviceRaster<float> mStrokeMasks;
    DeviceRaster<float> mRegionMasks;
};

} // namespace daub
