#include "gui/tasks/filter_worker.h"

#include <utility>

namespace daub::gui {
namespace {

/// A slider that has been still for this long has come to rest.
constexpr std::chrono::milliseconds restingTime{200};
constexpr std::chrono::milliseconds noticeableWait{300};
constexpr std::chrono::milliseconds progressInterval{50};

} // namespace

FilterWorker::FilterWorker(BackendChoice backends) : mRun(std::move(backends)) {
    mProgressTimer.setInterval(progressInterval);
    connect(&mProgressTimer, &QTimer::timeout, this, &FilterWorker::reportProgress);
    mRestTimer.setInterval(restingTime);
    mRestTimer.setSingleShot(true);
    connect(&mRestTimer, &QTimer::timeout, this, [this] {
        if (mPreview && mRunning->isPreview) {
            mRunning->stopping = true;
        }
    });
}

void FilterWorker::preview(FilterTask task) {
    mPreview = std::move(task);
    mRestTimer.start();
    startNext();
}

void FilterWorker::dropPreviews() {
    mPreview.reset();
    if (mRunning && mRunning->isPreview) {
        mRunning->stopping = mRunning->isDropped = true;
    }
}

void FilterWorker::enqueue(FilterTask task) {
    mTasks.push_back(std::move(task));
    startNext();
}

void FilterWorker::cancel() {
    if (mRunning) {
        mRunning->stopping = mRunning->isCancelled = true;
    }
}

void FilterWorker::startNext() {
    if (mRunning || (mTasks.empty() && !mPreview)) {
        return;
    }
    mRunning = std::make_shared<Running>();
    mRunning->isPreview = mTasks.empty();
    if (mRunning->isPreview) {
        mTasks.push_back(*std::exchange(mPreview, std::nullopt));
    }
    const FilterTask task = std::move(mTasks.front());
    mTasks.pop_front();
    const auto work = [this, task, running = mRunning](const Monitor& monitor) -> FilterTask::Reply {
        try {
            return task.work(mRun, [&](double share) {
                monitor(running->share = share);
                if (running->stopping) {
                    throw Cancelled();
                }
            });
        } catch (const Cancelled&) {
            return [task, running] { running->isCancelled ? task.cancelled() : void(); };
        }
    };
    const auto conclude = [this](const FilterTask::Reply& reply) {
        const bool isWanted = !std::exchange(mRunning, nullptr)->isDropped;
        startNext();
        if (isWanted) {
            reply();
        }
    };
    mTask.start(work, conclude,
                [conclude, task](const QString& cause) { conclude([&] { task.failed(cause); }); });
    if (!mProgressTimer.isActive()) {
        mProgressTimer.start();
    }
}

void FilterWorker::reportProgress() {
    FilterProgress progress;
    if (isIdle()) {
        mProgressTimer.stop();
    } else {
        const double share = mRunning->share;
        progress = {Clock::now() - mRunning->start > noticeableWait,
                    share < 0 ? std::nullopt : std::optional(share)};
    }
    emit progressChanged(progress);
}

} // namespace daub::gui
