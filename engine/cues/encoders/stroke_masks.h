#pragma once

#include "engine/cues/cue.h"
#include "engine/cues/encoders/mask_source.h"
#include "engine/cues/encoders/prompting.h"

namespace daub {

/// SAM's masks that each label's strokes prompt.
class StrokeMasks : public Cue {
public:
    /// With more labels than this, the cue is left out.
    static constexpr int mostPrompts = 24;

    explicit StrokeMasks(const CueScene& scene)
        : mScene(scene), mSource(scene.backend), mBest(scene.backend) {}

    static bool applies(const Inputs& inputs, const Features& features, int labels);

    void update(const Inputs& inputs, const Evidence& earlier) override;
    void advance() override;
    bool done() const override { return mStep == Step::Done; }
    Evidence evidence() const override { return {mBest.onWorkingGrid()}; }

    MaskSource& source() { return mSource; }
    ConstFloatPlanes logOddsOnMaskGrid() { return mBest.onMaskGrid(); }
    /// For each plane, without its touch-ups.
    std::span<const MaskPixels> paint() const { return mPaint; }
    std::span<const MaskPixels> touchUps() const { return mTouchUps; }

private:
    enum class Step { Request, Answer, Done };
    struct Request {
        int plane;
        MaskPixels paint;
        Prompt prompt;
        bool isTouchUp = false;
    };

    void requestStrokes();
    std::optional<ConstFloatPlanes> maskForStroke(const Request& request);
    void giveRestToBackground();

    CueScene mScene;
    MaskSource mSource;
    BestMasks mBest;
    Step mStep = Step::Request;
    std::vector<MaskPixels> mPaint;
    std::vector<MaskPixels> mTouchUps;
    std::vector<Request> mRequests;
};

} // namespace daub
