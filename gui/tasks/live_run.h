#pragma once

#include "engine/stages/segmenter.h"
#include "gui/tasks/messages.h"

#include <functional>

namespace daub::gui {

/// Drives a Segmenter for someone who is watching: it decides when to work and what is worth showing.
/// Only the worker thread uses it. A failure halts it until the next edit, and goes out as an update.
class LiveRun {
public:
    LiveRun(BackendChoice backends, std::function<void(Update)> publish);

    void takeUp(const LiveJob& job);
    void setFrameRequest(const FrameRequest& request);
    void setLabelsWanted(bool wanted);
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
    /// Settles, even while paused, unless `abandoned` comes true first. Fewer than two labels give none.
    LabelAnswer settledLabels(const std::function<bool()>& abandoned);
    /// Likewise.
    DoubtAnswer settledDoubts(int most, const std::function<bool()>& abandoned);

private:
    using Clock = std::chrono::steady_clock;

    void attempt(const std::function<void()>& action);
    bool settle(const std::function<bool()>& abandoned);
    void beginTask();
    bool frameIsReady(const Progress& progress) const;
    std::shared_ptr<const Frame> makeFrame();

    Segmenter mSegmenter;
    std::function<void(Update)> mPublish;
    std::weak_ptr<const Image> mImage;
    std::size_t mPaintedCount = 0;
    FrameRequest mRequest;
    bool mLabelsWanted = false;
    std::string mError;

    bool mPaused = false;
    int mStepsLeft = 0;
    bool mUnreported = false;
    bool mShownSinceEdit = true;
    Clock::time_point mTaskStart;
    Clock::time_point mLastReport;
    Clock::duration mWorkTime{};
};

} // namespace daub::gui
