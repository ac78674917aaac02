#pragma once

#include "engine/compute/formulas/cue_jobs.h"
#include "engine/cues/context/image_cues.h"
#include "engine/cues/context/network.h"
#include "engine/cues/density/densities.h"
#include "engine/cues/ranking.h"

#include <optional>

namespace daub {

/// Why the context cue is left out although the parameters ask for it, as a clause for users; otherwise
/// empty. Causes in the image show only if its features are given.
std::string whyNoContext(const Inputs& inputs, const Features* features);

/// Turns the densities, which judge each pixel alone, into scores that also heed what a pixel is connected to
/// and what the regions found so far look like. docs/method.md describes it.
class Context : public Cue {
public:
    /// All must outlive this object.
    Context(Backend& backend, const Features& features, const StrokeGrid& strokes, Densities& densities,
            int fineCell);

    /// The densities must be done, for two labels or more, and stay so.
    void update(const Inputs& inputs, const Evidence& earlier) override;
    void advance() override;
    bool done() const override { return mStep > Network::rounds + 1; }
    Evidence evidence() const override;

private:
    /// Channels for each label, and their memory.
    struct Stack {
        DeviceRaster<float> memory;
        Channels channels;
    };

    Stack stack(Size size, int channels) const;

    void poolEvidence();
    void computeBroadDensity(LabelId label, FloatPlanes distance, FloatPlanes target);
    void makeFirstGuess();
    void updateShares();
    Stack findPaths();
    void improveGuess(int round);
    Stack localColours();
    void fitOutlines();

    Backend& mBackend;
    const Features& mFeatures;
    const StrokeGrid& mStrokes;
    Densities& mDensities;
    int mCell;
    Network mNetwork;
    std::optional<ImageCues> mImage;

    DensitySettings mSettings;
    int mLabels = 0;
    int mStep = 0;
    /// The label and the version of its density that each plane of the next two was made from.
    std::vector<std::pair<LabelId, std::uint64_t>> mBroadSources;
    DeviceRaster<float> mBroadDensities;
    DeviceRaster<float> mDistances;
    Ranking mDensityRanking;
    Stack mFineEvidence;
    Stack mCoarseEvidence;
    Stack mState; ///< The network's, then the cues from its last guess.
    DeviceRaster<float> mShares;
    DeviceRaster<float> mScores;
};

} // namespace daub
