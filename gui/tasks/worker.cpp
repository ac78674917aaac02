#include "gui/tasks/worker.h"

#include "gui/tasks/thread_priority.h"

#include <algorithm>
#include <utility>

namespace daub::gui {

Worker::Worker(BackendChoice backends) : mThread(&Worker::serve, this, std::move(backends)) {
    mStatusTimer.setSingleShot(true);
    mStatusTimer.setInterval(std::chrono::milliseconds(40));
    connect(&mStatusTimer, &QTimer::timeout, this,
            [this] { emit statusChanged(std::exchange(mStatus, {})); });
}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mMutex);
        mStopping = true;
    }
    mWake.notify_one();
    mThread.join();
}

void Worker::submit(LiveJob job) {
    enqueue({[snapshot = std::move(job)](LiveRun& run) { run.takeUp(snapshot); }, true});
    emit submitted();
}

void Worker::setFrameRequest(const FrameRequest& request) {
    const std::scoped_lock lock(mMutex);
    mFrameRequest = request;
    mAsleep = false;
    mWake.notify_one();
}

void Worker::setProbedPixel(std::optional<Point> pixel) {
    const std::scoped_lock lock(mMutex);
    mProbedPixel = pixel;
    if (pixel) {
        mProbeDue = true;
        mAsleep = false;
        mWake.notify_one();
    }
}

void Worker::setPaused(bool paused) {
    if (paused == mPaused) {
        return;
    }
    mPaused = paused;
    enqueue({[paused](LiveRun& run) { run.setPaused(paused); }});
    emit pausedChanged(paused);
}

void Worker::step(int iterations) {
    setPaused(true);
    enqueue({[iterations](LiveRun& run) { run.step(iterations); }});
}

void Worker::converge() {
    setPaused(false);
    enqueue({&LiveRun::converge});
}

void Worker::restart() {
    enqueue({&LiveRun::restart});
}

template <typename Ask, typename Value>
void Worker::fetch(Ask ask, std::function<bool()> abandoned, std::function<void(const Answer<Value>&)> use) {
    enqueue({[this, ask, abandoned = std::move(abandoned), use = std::move(use)](LiveRun& run) {
        Answer<Value> answer;
        answer.error =
            run.askSettled([&](SteppedSolver& settled) { answer.value = ask(settled); }, abandoned);
        QMetaObject::invokeMethod(this, [use, answer = std::move(answer)] { use(answer); });
    }});
}

void Worker::fetchLabels(std::function<void(const LabelAnswer&)> use) {
    const auto abandoned = [this] { return mStopping.load(); };
    fetch(std::mem_fn(&SteppedSolver::labels), abandoned, std::move(use));
}

void Worker::fetchDoubts(int most, std::function<void(const DoubtAnswer&)> use) {
    const auto abandoned = [this, asked = mEditCount.load()] { return mStopping || mEditCount != asked; };
    fetch([most](SteppedSolver& settled) { return settled.doubts(most); }, abandoned, std::move(use));
}

bool Worker::isIdle() const {
    const std::scoped_lock lock(mMutex);
    return mAsleep && !mUndelivered && !mStatusTimer.isActive();
}

void Worker::enqueue(Command command) {
    const std::scoped_lock lock(mMutex);
    if (command.isEdit && !mCommands.empty() && mCommands.back().isEdit) {
        mCommands.pop_back();
    }
    if (command.isEdit && mUndelivered) {
        mUndelivered->settledLabels.reset();
    }
    mEditCount += command.isEdit ? 1 : 0;
    mCommands.push_back(std::move(command));
    mAsleep = false;
    mWake.notify_one();
}

void Worker::serve(BackendChoice backends) {
    yieldToInput();

    LiveRun run(std::move(backends), [this](Update update) { publish(std::move(update)); });
    while (true) {
        std::deque<Command> commands;
        std::optional<FrameRequest> request;
        std::optional<Point> pixel;
        {
            std::unique_lock lock(mMutex);
            mAsleep = mCommands.empty() && !mFrameRequest && !mProbeDue && !run.hasWork();
            mWake.wait(lock, [this] { return !mAsleep || mStopping; });
            if (mStopping) {
                return;
            }
            const bool editCanWait = mCommands.size() == 1 && mCommands.front().isEdit && run.owesFrame();
            if (!editCanWait) {
                commands.swap(mCommands);
            }
            request = std::exchange(mFrameRequest, std::nullopt);
            // Between an edit and its first frame there are no values, and asking would blank the display.
            if (!run.owesFrame() && std::exchange(mProbeDue, false)) {
                pixel = mProbedPixel;
            }
        }

        if (pixel) {
            QMetaObject::invokeMethod(this, [this, values = run.probe(*pixel)] { emit probed(values); });
        }
        if (request) {
            run.setFrameRequest(*request);
        }
        for (const Command& command : commands) {
            command.apply(run);
        }
        if (run.hasWork()) {
            run.advance();
        }
        run.report();
    }
}

void Worker::publish(Update update) {
    const std::scoped_lock lock(mMutex);
    mProbeDue = mProbeDue || (mProbedPixel && update.frame);
    if (std::ranges::any_of(mCommands, &Command::isEdit)) {
        update.settledLabels.reset(); // an edit has overtaken them
    }
    if (!mUndelivered) {
        QMetaObject::invokeMethod(this, &Worker::deliver, Qt::QueuedConnection);
    } else if (!update.frame && update.image.lock() == mUndelivered->image.lock()) {
        update.frame = mUndelivered->frame;
        update.field = mUndelivered->field;
    }
    mUndelivered = std::move(update);
}

void Worker::deliver() {
    std::optional<Update> update;
    {
        const std::scoped_lock lock(mMutex);
        update.swap(mUndelivered);
    }
    if (update) {
        emit updated(*update);
        mStatus = std::move(*update);
        if (!mStatusTimer.isActive()) {
            mStatusTimer.start();
        }
    }
}

} // namespace daub::gui
