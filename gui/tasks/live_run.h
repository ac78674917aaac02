#pragma once

#include "engine/objects/corrections.h"
#include "engine/stages/segmenter.h"
#include "engine/volumes/section_solver.h"

#include <chrono>
#include <functional>

namespace daub::gui {

struct LiveJob {
    Inputs inputs;
    bool isFrozen = false;    ///< The strokes are a whole result, to be shown even if it has one label.
    LabelStore imported = {}; ///< If it has a size, the strokes only correct it.
    VolumeInputs volume = {}; ///< If it has a volume, the image is its `section`, and these count instead.
    Region section = {};
};

struct Update {
    std::weak_ptr<const Image> image;              ///< What it is about, which may since have been closed.
    std::shared_ptr<const Frame> frame;            ///< Null if the previous one should stay on screen.
    Field field = Field::None;                     ///< What the frame's field shows.
    std::shared_ptr<const LabelMap> settledLabels; ///< On the host; only once they are final.
    std::shared_ptr<const RegionLabels> whole;     ///< All of a volume's frame, once that is solved.
    Progress progress;
    bool working = false;
    std::chrono::duration<double, std::milli> workTime{}; ///< Spent on the latest edit or command.
    std::shared_ptr<Device> device;
    std::string notice; ///< Why the job left the preferred back end.
    std::string whyNoContext;
    std::optional<double> strangeness;
    std::string error; ///< Why there is no result.
};

/// Drives a Segmenter for someone who is watching: it decides when to work and what is worth showing.
/// Only the worker thread uses it. A failure halts it until the next edit, and goes out as an update.
class LiveRun {
public:
    LiveRun(BackendChoice backends, std::function<void(Update)> publish);

    void takeUp(const LiveJob& job);
    void setFrameRequest(const FrameRequest& request);
    void setPaused(bool paused);
    void step(int iterations);
    void converge();
    void restart();

    bool hasWork() const;
    /// Whether to put off a newer edit, because a stream of them would otherwise never show anything.
    bool owesFrame() const;
    void advance();
    /// Publishes the current state if it is due.
    void report();

    std::optional<Probe> probe(Point pixel);
    /// Settles, even while paused, and then calls `ask`, unless `abandoned` comes true first or there are
    /// fewer than two labels. Returns why the solver failed, if it did.
    std::string askSettled(const std::function<void(SteppedSolver&)>& ask,
                           const std::function<bool()>& abandoned);

private:
    using Clock = std::chrono::steady_clock;

    void attempt(const std::function<void()>& action);
    void beginTask();
    bool frameIsReady(const Progress& progress) const;
    std::shared_ptr<const Frame> makeFrame();

    Corrector mCorrector;
    SectionSolver mSections;
    Segmenter mSegmenter;
    SteppedSolver* mSolver = &mSegmenter; ///< Whichever of those has the job.
    std::function<void(Update)> mPublish;
    std::weak_ptr<const Image> mImage;
    std::size_t mPaintedCount = 0;
    FrameRequest mRequest;
    std::string mError;

    bool mPaused = false;
    int mStepsLeft = 0;
    bool mWantsOtherFrame = false;
    bool mUnreported = false;
    bool mShownSinceEdit = true;
    Clock::time_point mTaskStart;
    Clock::time_point mLastReport;
    Clock::duration mWorkTime{};
};

} // namespace daub::gui
