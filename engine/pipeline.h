#pragma once

#include "engine/boundary_refiner.h"
#include "engine/context/context.h"
#include "engine/doubt.h"
#include "engine/frame.h"
#include "engine/soft_labels.h"
#include "engine/solver.h"

#include <optional>

namespace daub {

/// One image's stages on one back end, with the knowledge of which of them an edit outdates.
/// Segmenter documents the methods. After a failure it must not be used again.
class Pipeline {
public:
    /// A preview stays on the working grid, and takes its context from a grid half as fine.
    enum class Purpose { Result, Preview };

    /// The backend and the image must outlive this object.
    Pipeline(Backend& backend, const Image& image, Purpose purpose = Purpose::Result);

    void setScribbles(const Scribbles& scribbles);
    void setParameters(const Parameters& parameters);
    /// The image must be in its form, and the parameters must be those for it.
    void setAppearance(const std::shared_ptr<const Appearance>& appearance);

    void advance(int iterationLimit);
    void restart();
    void extend(int iterations);
    void converge();

    Phase phase() const;
    Progress progress() const;
    std::string whyNoContext() const;
    /// Whether it has yet to make the labels' scores, which is most of the wait for a first result.
    bool lacksScores() const { return mNext < Step::Cost; }
    bool hasResult() const { return mLabelCount > 0 && mNext >= Step::Iterate; }

    /// Leaves the frame's `device` for the caller to fill in.
    Frame frame(const FrameRequest& request);
    Probe probe(Point pixel);
    /// The finest labels so far, in the back end's memory.
    ConstLabelPlane labels();
    /// Only once it has settled.
    SoftLabels softLabels(SoftKind kind);
    /// Only while it has a result.
    Uncertainty uncertainty();

private:
    /// In the order they run; going back to one redoes all that follow.
    enum class Step {
        Features,
        Strokes,
        Densities,
        StartContext,
        Context,
        Cost,
        StartSolver,
        Iterate,
        Refine,
        Done
    };

    /// Everything that depends on the feature settings, and so on the working grid.
    struct Stages {
        Stages(Backend& backend, FeatureSource& source, const FeatureSettings& settings, Size image,
               Purpose purpose);

        int cell;
        Features features;
        StrokeGrid strokes;
        Densities densities;
        std::optional<Context> context; ///< Only while it is in use.
        Solver solver;
        BoundaryRefiner refiner;
        DeviceRaster<float> cost;
        DeviceRaster<float> weight;
        DeviceRaster<LabelId> labels;
    };

    void goBackTo(Step step) { mNext = std::min(mNext, step); }
    int labelCell() const { return mNext == Step::Done && mPurpose == Purpose::Result ? 1 : mStages->cell; }
    void relabel();
    void requireMemory();
    double lengthScale() const;
    void takeUpStrokes();
    void startContext();
    /// Each label's log odds on the working grid.
    ConstFloatPlanes scores() const;
    /// What the softened log odds are divided by to give the costs.
    float smoothness() const;
    void computeWeight();
    void computeCost();
    void iterate(int iterationLimit);
    std::optional<DeviceRaster<Rgba>> drawField(const FrameRequest& request);
    std::pair<DeviceRaster<float>, DeviceRaster<std::uint8_t>> chanceAndContenders();

    Backend& mBackend;
    const Image& mImage;
    Purpose mPurpose;
    Scribbles mScribbles;
    Parameters mParameters;
    std::shared_ptr<const Appearance> mAppearance;
    int mLabelCount = 0;

    Step mNext = Step::Features;
    std::optional<int> mExtraIterations; ///< Asked for, but not yet passed to the solver.
    bool mConverge = false;              ///< Likewise.
    std::size_t mBytesGranted = 0;
    std::optional<double> mWeightEta; ///< What the edge weight was computed with.

    std::optional<FeatureSource> mSource;
    std::optional<Stages> mStages;
};

} // namespace daub
