#pragma once

#include "gui/tasks/filter_run.h"
#include "gui/tasks/task.h"

#include <QObject>
#include <QTimer>

#include <chrono>
#include <deque>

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

/// Queues the work of the filters. Every call comes from the GUI thread and returns at once.
class FilterWorker : public QObject {
    Q_OBJECT

public:
    explicit FilterWorker(BackendChoice backends);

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
    bool isIdle() const { return !mRunning; }

signals:
    void progressChanged(const daub::gui::FilterProgress& progress);

private:
    using Clock = std::chrono::steady_clock;

    struct Running {
        bool isPreview = false;
        Clock::time_point start = Clock::now();
        std::atomic<double> share = -1; ///< Until it consults its Monitor.
        std::atomic<bool> stopping = false;
        bool isCancelled = false; ///< By the user.
        bool isDropped = false;
    };

    void startNext();
    void reportProgress();

    QTimer mProgressTimer;
    QTimer mRestTimer;
    std::deque<FilterTask> mTasks;
    std::optional<FilterTask> mPreview;
    std::shared_ptr<Running> mRunning;
    FilterRun mRun; ///< Only the task uses it.
    Task mTask;
};

} // namespace daub::gui
