#include "gui/filters/filter_worker.h"

#include "engine/error.h"
#include "gui/text.h"
#include "gui/thread_priority.h"

#include <utility>

namespace daub::gui {
namespace {

/// A slider that has been still for this long has come to rest.
constexpr std::chrono::milliseconds restingTime{200};
constexpr std::chrono::milliseconds noticeableWait{300};
constexpr std::chrono::milliseconds progressInterval{50};

// Neither is an Error, so nothing on the way out takes it for a failure.
struct TaskCancelled : std::exception {};
struct TaskUnwanted : std::exception {};

} // namespace

FilterWorker::FilterWorker(BackendChoice backends)
    : mThread(&FilterWorker::serve, this, std::move(backends)) {
    mProgressTimer.setInterval(progressInterval);
    connect(&mProgressTimer, &QTimer::timeout, this, &FilterWorker::reportProgress);
}

FilterWorker::~FilterWorker() {
    {
        const std::scoped_lock lock(mMutex);
        mStopping = true;
    }
    mWake.notify_one();
    mThread.join();
}

void FilterWorker::preview(FilterTask task) {
    const std::scoped_lock lock(mMutex);
    mPreview = std::move(task);
    mPreviewTime = Clock::now();
    mProgressTimer.start();
    mWake.notify_one();
}

void FilterWorker::dropPreviews() {
    const std::scoped_lock lock(mMutex);
    mPreview.reset();
    ++mSeries;
}

void FilterWorker::enqueue(FilterTask task) {
    const std::scoped_lock lock(mMutex);
    mTasks.push_back(std::move(task));
    mProgressTimer.start();
    mWake.notify_one();
}

void FilterWorker::cancel() {
    const std::scoped_lock lock(mMutex);
    if (mRunning) {
        mRunning->cancelled = true;
    }
}

bool FilterWorker::isIdle() const {
    const std::scoped_lock lock(mMutex);
    return mTasks.empty() && !mPreview && mUnanswered == 0;
}

void FilterWorker::serve(BackendChoice backends) {
    yieldToInput();
    FilterRun run(std::move(backends));
    while (true) {
        FilterTask task;
        std::optional<int> series;
        {
            std::unique_lock lock(mMutex);
            mRunning.reset();
            mWake.wait(lock, [this] { return mStopping || !mTasks.empty() || mPreview; });
            if (mStopping) {
                return;
            }
            if (mTasks.empty()) {
                task = std::exchange(mPreview, std::nullopt).value_or(FilterTask{});
                series = mSeries;
            } else {
                task = std::move(mTasks.front());
                mTasks.pop_front();
            }
            mRunning = Running{series};
            ++mUnanswered;
        }
        QMetaObject::invokeMethod(this,
                                  [this, series, reply = perform(task, run)] { deliver(reply, series); });
    }
}

FilterTask::Reply FilterWorker::perform(const FilterTask& task, FilterRun& run) {
    try {
        return task.work(run, [this](double share) { checkIn(share); });
    } catch (const TaskCancelled&) {
        return task.cancelled;
    } catch (const TaskUnwanted&) {
        return [] {};
    } catch (const std::exception& failure) {
        return [failed = task.failed, cause = toQString(causeOf(failure))] { failed(cause); };
    }
}

void FilterWorker::checkIn(double share) {
    const std::scoped_lock lock(mMutex);
    if (!mRunning || mRunning->cancelled) {
        throw TaskCancelled();
    }
    const bool overtaken = mPreview && Clock::now() - mPreviewTime > restingTime;
    if (mStopping || (mRunning->series && (mRunning->series != mSeries || overtaken))) {
        throw TaskUnwanted();
    }
    mRunning->share = share;
}

void FilterWorker::deliver(const FilterTask::Reply& reply, std::optional<int> series) {
    std::unique_lock lock(mMutex);
    --mUnanswered;
    const bool wanted = !series || series == mSeries;
    lock.unlock();
    if (wanted) {
        reply();
    }
}

void FilterWorker::reportProgress() {
    FilterProgress progress;
    if (isIdle()) {
        mProgressTimer.stop();
    } else if (const std::scoped_lock lock(mMutex); mRunning) {
        progress = {Clock::now() - mRunning->start > noticeableWait, mRunning->share};
    }
    emit progressChanged(progress);
}

} // namespace daub::gui
