#pragma once

#include "gui/tasks/live_run.h"

#include <QObject>
#include <QTimer>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace daub::gui {

template <typename Value>
struct Answer {
    std::optional<Value> value; ///< Missing without a result.
    std::string error;          ///< Why the solver failed, if it did.
};
using LabelAnswer = Answer<LabelMap>;
using DoubtAnswer = Answer<std::vector<Doubt>>;

/// The thread that solves. Every call comes from the GUI thread and returns at once, and every signal
/// is sent there. With nothing to do, the thread sleeps.
class Worker : public QObject {
    Q_OBJECT

public:
    explicit Worker(BackendChoice backends);
    ~Worker() override;

    /// Replaces a job that has not been started.
    void submit(LiveJob job);
    void setFrameRequest(const FrameRequest& request);
    /// The pixel to report on, now and after each update.
    void setProbedPixel(std::optional<Point> pixel);

    bool isPaused() const { return mPaused; }
    void setPaused(bool paused);
    /// Pauses, then runs just so many iterations.
    void step(int iterations);
    /// Resumes, and runs to a far smaller gap than usual.
    void converge();
    void restart();

    /// Settles the job submitted last and passes its labels to `use`.
    void fetchLabels(std::function<void(const LabelAnswer&)> use);
    /// Likewise for its most doubtful regions, but gives up as soon as another job is submitted.
    void fetchDoubts(int most, std::function<void(const DoubtAnswer&)> use);

    /// Whether the thread is asleep and its last update has been delivered.
    bool isIdle() const;

signals:
    /// There is a new job, which outdates every result so far.
    void submitted();
    /// Updates that the GUI thread was too busy to take are skipped.
    void updated(const daub::gui::Update& update);
    /// Follows `updated` a moment later, with the newest only. Repainting panels along with each frame
    /// would more than double the time it takes to reach the screen.
    void statusChanged(const daub::gui::Update& update);
    void probed(const std::optional<daub::Probe>& values);
    void pausedChanged(bool paused);

private:
    struct Command {
        std::function<void(LiveRun&)> apply;
        bool isEdit = false;
    };

    void enqueue(Command command);
    template <typename Ask, typename Value>
    void fetch(Ask ask, std::function<bool()> abandoned, std::function<void(const Answer<Value>&)> use);
    void serve(BackendChoice backends);
    void publish(Update update);
    void deliver();

    bool mPaused = false;
    QTimer mStatusTimer;
    Update mStatus;

    mutable std::mutex mMutex; // guards all below but the thread; atomics may be read without it
    std::condition_variable mWake;
    std::deque<Command> mCommands;
    std::atomic<std::uint64_t> mEditCount = 0;
    std::optional<FrameRequest> mFrameRequest;
    std::optional<Point> mProbedPixel;
    bool mProbeDue = false;
    std::optional<Update> mUndelivered;
    bool mAsleep = false;
    std::atomic<bool> mStopping = false;
    std::thread mThread;
};

} // namespace daub::gui
