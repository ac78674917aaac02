#pragma once

#include "engine/context/image_cues.h"
#include "engine/context/network.h"
#include "engine/densities.h"

#include <optional>

namespace daub {

/// Turns the densities, which judge each pixel alone, into scores that also heed what a pixel is connected to
/// and what the regions found so far look like. docs/method.md describes it.
class Context {
public:
    /// How the features are too far from those of the training, for users; empty if they are not. Where even
    /// neighbours are unlike each other, no label explains any pixel, and the network would give everything
    /// to the background.
    static std::string objectionTo(const Features& features, const DensitySettings& settings);
    /// How many working pixels, each way, make one of the grid that the network was trained for.
    static int fineCellFor(Size working);
    /// An upper bound on the floats that it holds.
    static std::size_t floatsNeeded(Size working, int colours, int features, int labels);

    /// All must outlive this object.
    Context(Backend& backend, const Features& features, const StrokeGrid& strokes, Densities& densities,
            int fineCell);

    /// The densities must be complete, for two labels or more, and stay so.
    void start(const DensitySettings& settings);
    void advance();
    bool done() const { return mStep > Network::rounds + 1; }

    /// Log odds on the working grid, in the densities' order.
    ConstFloatPlanes scores() const { return mScores.view(); }

private:
    /// Channels for each label, and their memory.
    struct Stack {
        DeviceRaster<float> memory;
        Channels channels;
    };

    struct Ranking {
        DeviceRaster<float> top;
        Contest contest;
    };

    Stack stack(Size size, int channels) const;
    Ranking rank(ConstFloatPlanes values, float sign) const;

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
    Ranking mDensityRanking;
    Stack mFineEvidence;
    Stack mCoarseEvidence;
    Stack mState; ///< The network's, then the cues from its last guess.
    DeviceRaster<float> mShares;
    DeviceRaster<float> mScores;
};

} // namespace daub
