#pragma once

#include "engine/appearance.h"
#include "engine/label_samples.h"
#include "engine/stroke_grid.h"

#include <map>
#include <optional>

namespace daub {

/// Every painted label's log density on the working grid, recomputed one label at a time as needed.
class Densities {
public:
    /// All three must outlive this object.
    Densities(Backend& backend, const Features& features, const StrokeGrid& strokes);

    /// Marks what the edited labels, the parameters and the appearance outdate.
    void invalidate(const LabelSet& edited, const Parameters& parameters, double lengthScale,
                    const std::shared_ptr<const Appearance>& appearance = {});
    bool complete() const { return mStale.none(); }
    /// Does a bounded part of one label's work.
    void computeNext();

    /// The label of each plane, ascending.
    const std::vector<LabelId>& labels() const { return mLabels; }
    PlaneLabels planeLabels() const;
    ConstFloatPlanes logDensities() const { return mLogDensities.view(); }
    /// Only once it is complete.
    const LabelSamples& samplesOf(LabelId label) const { return mSamples.at(label); }
    /// To the label's strokes, or to any if it is `unpainted`.
    ConstFloatPlanes distanceTo(LabelId label);

private:
    LabelSamples sample(LabelId label);

    Backend& mBackend;
    const Features& mFeatures;
    const StrokeGrid& mStrokes;
    DensitySettings mSettings;
    std::map<LabelId, LabelBandwidths> mPerLabel;
    double mLengthScale = 0;
    std::shared_ptr<const Appearance> mAppearance;

    std::vector<LabelId> mLabels;
    LabelSet mStale;
    int mNextRow = 0;                 ///< Of the first stale label.
    std::optional<LabelModel> mModel; ///< Likewise.
    std::map<LabelId, LabelSamples> mSamples;
    std::map<LabelId, DeviceRaster<float>> mDistances; ///< `unpainted` keys the distance to any stroke.
    LabelSet mFreshDistances;
    DeviceRaster<float> mLogDensities;
};

} // namespace daub
