#pragma once

#include "gui/filters/filter_run.h"

#include <QObject>
#include <QTimer>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace daub::gui {

/// Some work, and what follows it on the GUI thread: the reply that it returns, or one of the other two.
struct FilterTask {
    using Reply = std::function<void()>;

    std::function<Reply(FilterRun&, const Monitor&)> work;
    std::function<void(const QString& cause)> failed;
    Reply cancelled = [] {};
};

struct FilterProgress {
    bool slow = false;           ///< Whether the task under way has kept the user waiting.
    std::optional<double> share; ///< Empty if it has not consulted its Monitor, and so cannot be cancelled.
};

/// The thread that filters. Every call comes from the GUI thread and returns at once.
class FilterWorker : public QObject {
    Q_OBJECT

public:
    explicit FilterWorker(BackendChoice backends);
    ~FilterWorker() override;

    /// Replaces a preview that has not been started. One that has is dropped as soon as requests stop
    /// coming; until then it goes on, or dragging a slider would never show anything.
    void preview(FilterTask task);
    /// Nothing more is heard of the previews asked for so far.
    void dropPreviews();
    /// Such tasks run in order, ahead of any waiting preview.
    void enqueue(FilterTask task);
    /// Cancels the task under way.
    void cancel();

    /// Whether every task has ended and been answered.
    bool isIdle() const;

signals:
    void progressChanged(const daub::gui::FilterProgress& progress);

private:
    using Clock = std::chrono::steady_clock;

    struct Running {
        std::optional<int> series; ///< That of a preview.
        Clock::time_point start = Clock::now();
        std::optional<double> share = {};
        bool cancelled = false;
    };

    void serve(BackendChoice backends);
    FilterTask::Reply perform(const FilterTask& task, FilterRun& run);
    void checkIn(double share);
    void deliver(const FilterTask::Reply& reply, std::optional<int> series);
    void reportProgress();

    QTimer mProgressTimer;

    mutable std::mutex mMutex; // guards all below but the thread
    std::condition_variable mWake;
    std::deque<FilterTask> mTasks;
    std::optional<FilterTask> mPreview;
    Clock::time_point mPreviewTime;
    int mSeries = 0; ///< Previews of an earlier series have been dropped.
    std::optional<Running> mRunning;
    int mUnanswered = 0;
    bool mStopping = false;
    std::thread mThread;
};

} // namespace daub::gui
