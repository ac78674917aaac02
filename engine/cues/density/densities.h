#pragma once

#include "engine/cues/cue.h"
#include "engine/cues/density/label_samples.h"

#include <map>
#include <optional>

namespace daub {

/// Every painted label's log density on the working grid, recomputed one label at a time as needed.
class Densities : public Cue {
public:
    /// All three must outlive this object.
    Densities(Backend& backend, const Features& features, const StrokeGrid& strokes);

    /// Marks the labels whose densities the edit outdates.
    void update(const Inputs& inputs, const Evidence& earlier) override;
    /// Does a bounded part of one label's work.
    void advance() override;
    bool done() const override { return mStale.none(); }
    /// The log densities.
    Evidence evidence() const override { return {mLogDensities.view()}; }

    /// The label of each plane, ascending.
    const std::vector<LabelId>& labels() const { return mLabels; }
    /// Only once it is done.
    const LabelSamples& samplesOf(LabelId label) const { return mSamples.at(label); }
    /// A number that changes whenever the label's samples or its distances may have.
    std::uint64_t versionOf(LabelId label) const { return mVersions[label]; }
    /// Adding this to a log density takes the factors of the shared widths out of it.
    float logOfWidths() const;
    /// To the label's strokes, or to any if it is `unpainted`.
    ConstFloatPlanes distanceTo(LabelId label);

private:
    LabelSamples sample(LabelId label);

    Backend& mBackend;
    const Features& mFeatures;
    const StrokeGrid& mStrokes;
    StrokeGrid::Revisions mRevisions{};
    DensitySettings mSettings;
    std::map<LabelId, LabelBandwidths> mPerLabel;
    double mLengthScale = 0;
    std::shared_ptr<const TrainedModel> mTrained;

    std::vector<LabelId> mLabels;
    LabelSet mStale;
    std::array<std::uint64_t, labelIdCount> mVersions{};
    int mNextRow = 0;                    ///< Of the first stale label.
    std::optional<KernelDensity> mModel; ///< Likewise.
    std::map<LabelId, LabelSamples> mSamples;
    std::map<LabelId, DeviceRaster<float>> mDistances; ///< `unpainted` keys the distance to any stroke.
    LabelSet mFreshDistances;
    DeviceRaster<float> mLogDensities;
};

} // namespace daub
