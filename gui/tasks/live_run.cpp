#include "gui/tasks/live_run.h"

#include "engine/base/error.h"

#include <algorithm>
#include <limits>

namespace daub::gui {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds reportInterval{14};
/// Levels more than one halving down look like flicker, so they are shown only to someone who has waited this
/// long.
constexpr milliseconds coarseFrameDelay{30};
/// News of progress alone would cost a redraw just ahead of the first frame.
constexpr milliseconds bareProgressDelay{100};
constexpr milliseconds longestEditDelay{400};

} // namespace

LiveRun::LiveRun(BackendChoice backends, std::function<void(Update)> publish)
    : mCorrector(backends), mSections(backends), mSegmenter(std::move(backends), Segmenter::Previews::On),
      mPublish(std::move(publish)) {}

void LiveRun::takeUp(const LiveJob& job) {
    beginTask();
    mShownSinceEdit = false;
    mImage = job.inputs.image;
    mPaintedCount = std::max<std::size_t>(
        (job.volume.volume ? job.volume.labels() : job.inputs.labels()).size(), job.isFrozen ? 2 : 0);
    mSolver = job.volume.volume ? static_cast<SteppedSolver*>(&mSections) : &mSegmenter;
    attempt([&] {
        // The one without a job lets go of its memory.
        Inputs inputs = job.volume.volume ? Inputs() : job.inputs;
        if (job.imported.size().area() > 0) {
            inputs.strokes = mCorrector.corrected(inputs.image, job.imported, inputs.strokes);
        }
        mSegmenter.setInputs(std::move(inputs));
        mSections.setInputs(job.volume, job.section);
    });
}

void LiveRun::setFrameRequest(const FrameRequest& request) {
    mRequest = request;
    mWantsOtherFrame = true;
    mUnreported = true;
}

void LiveRun::setPaused(bool paused) {
    mPaused = paused;
    mUnreported = true;
    if (!paused) {
        mStepsLeft = 0;
    }
}

void LiveRun::step(int iterations) {
    const int total = mStepsLeft + iterations;
    beginTask();
    mStepsLeft = total;
    attempt([&] { mSegmenter.extend(total); });
}

void LiveRun::converge() {
    beginTask();
    attempt([&] { mSegmenter.converge(); });
}

void LiveRun::restart() {
    beginTask();
    attempt([&] { mSegmenter.restart(); });
}

bool LiveRun::hasWork() const {
    // Refinement belongs to the iterations before it, so a pause does not hold it up.
    const Phase phase = mSolver->phase();
    return mError.empty() && isBusy(phase) && (!mPaused || mStepsLeft > 0 || phase == Phase::Refining);
}

bool LiveRun::owesFrame() const {
    return !mShownSinceEdit && hasWork() && Clock::now() - mTaskStart < longestEditDelay;
}

void LiveRun::advance() {
    const auto start = Clock::now();
    attempt([&] {
        const int before = mSolver->progress().iterations;
        mSolver->advance(mStepsLeft > 0 ? mStepsLeft : std::numeric_limits<int>::max());
        const Progress after = mSolver->progress();
        const int done = std::max(after.iterations - before, 0);
        mStepsLeft = after.busy() ? std::max(mStepsLeft - done, 0) : 0;
        // Work may still be queued on the device, and belongs in the time reported.
        if (!hasWork()) {
            mSolver->device()->finish();
        }
    });
    mWorkTime += Clock::now() - start;
    mUnreported = true;
}

void LiveRun::report() {
    const bool working = hasWork();
    if (!mUnreported || (working && Clock::now() - std::max(mLastReport, mTaskStart) < reportInterval)) {
        return;
    }

    // The section stays as it is while the rest of a volume is solved.
    const bool isVolume = mSolver == &mSections;
    if (isVolume && working && mSections.hasResult() && mShownSinceEdit && !mWantsOtherFrame) {
        return;
    }
    mWantsOtherFrame = false;
    Update update;
    update.progress = mSolver->progress();
    const bool ready = mError.empty() && frameIsReady(update.progress);
    if (working && !ready && Clock::now() - mTaskStart < bareProgressDelay) {
        return;
    }
    if (ready) {
        const auto start = Clock::now();
        attempt([&] { update.frame = makeFrame(); });
        mWorkTime += Clock::now() - start;
    }
    if (update.frame && update.frame->labels && update.progress.phase == Phase::Settled && !isVolume) {
        attempt([&] { update.settledLabels = std::make_shared<const LabelMap>(mSegmenter.labels()); });
    }
    if (!mError.empty()) {
        update.frame = std::make_shared<const Frame>();
    }
    update.image = mImage;
    update.whole = mSections.whole();
    update.field = mRequest.field;
    update.working = hasWork();
    update.workTime = mWorkTime;
    update.device = mSolver->device();
    update.notice = mSolver->notice();
    update.whyNoContext = mSegmenter.whyNoContext();
    update.strangeness = mSegmenter.strangeness();
    update.error = mError;

    mShownSinceEdit = mShownSinceEdit || update.frame != nullptr;
    mUnreported = false;
    mLastReport = Clock::now();
    mPublish(std::move(update));
}

std::optional<Probe> LiveRun::probe(Point pixel) {
    std::optional<Probe> values;
    if (mError.empty()) {
        attempt([&] { values = mSolver->probe(pixel); });
    }
    return values;
}

std::string LiveRun::askSettled(const std::function<void(SteppedSolver&)>& ask,
                                const std::function<bool()>& abandoned) {
    if (!mError.empty() || mPaintedCount < 2) {
        return mError;
    }
    mUnreported = true;
    mStepsLeft = 0;
    attempt([&] {
        while (isBusy(mSolver->phase())) {
            if (abandoned()) {
                return;
            }
            mSolver->advance(std::numeric_limits<int>::max());
        }
        ask(*mSolver);
    });
    return mError;
}

void LiveRun::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& failure) {
        mError = causeOf(failure);
        mUnreported = true;
    }
}

void LiveRun::beginTask() {
    mError.clear();
    mStepsLeft = 0;
    mUnreported = true;
    mTaskStart = Clock::now();
    mWorkTime = {};
}

bool LiveRun::frameIsReady(const Progress& progress) const {
    if (mImage.expired()) {
        return false;
    }
    if (mPaintedCount == 0 || mSolver->phase() == Phase::Waiting) {
        return true;
    }
    if (!mSolver->hasResult()) {
        return false;
    }
    return progress.level <= 1 || mPaused || Clock::now() - mTaskStart > coarseFrameDelay;
}

std::shared_ptr<const Frame> LiveRun::makeFrame() {
    auto frame = std::make_shared<Frame>(mSolver->frame(mRequest));
    // A lone label wins everywhere, which would only tint the picture that is being painted on.
    if (mPaintedCount < 2) {
        frame->labels.reset();
        frame->areas = {};
    }
    return frame;
}

} // namespace daub::gui
