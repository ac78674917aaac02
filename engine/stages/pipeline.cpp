#include "engine/stages/pipeline.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/stages/memory_estimate.h"

namespace daub {

Pipeline::Pipeline(Backend& used, Purpose purpose) : backend(used), isPreview(purpose == Purpose::Preview) {}

void Pipeline::setInputs(const Inputs& edited) {
    if (graph.setInputs(edited)) {
        restart();
    }
}

void Pipeline::restart() {
    graph.rewind(solving, Stage::State::Outdated);
    solving.requests = {};
}

Phase Pipeline::phase() const {
    const Stage* next = graph.next();
    if (graph.labelCount() == 0) {
        return next != nullptr ? Phase::Features : Phase::Waiting;
    }
    return next != nullptr ? next->declaration().phase : Phase::Settled;
}

Progress Pipeline::progress() const {
    Progress progress = hasResult() ? solving.solver->progress() : Progress{};
    progress.phase = phase();
    return progress;
}

void Pipeline::advance(int iterationLimit) {
    Stage* next = graph.next();
    if (next == &grid) {
        graph.releaseAll();
        mBytesGranted = 0;
    }
    if (next != nullptr) {
        requireMemory();
        graph.step(*next, iterationLimit);
    }
}

void Pipeline::requireMemory() {
    const Image& image = *inputs().image;
    const bool shares =
        graph.labelCount() > SharedPlanes::mostUnshared && SharedPlanes::areCalledFor(inputs());
    // How many planes they need shows only once the strokes have been taken up.
    const bool isTooEarly = shares && !painted.isDone();
    const int planes = isTooEarly ? 0 : shares ? static_cast<int>(painted.labels.size()) : graph.labelCount();
    const std::size_t needed =
        estimateMemory(backend, image.size(), image.channels(), inputs().parameters, planes);
    if (needed <= mBytesGranted) {
        return;
    }
    const std::size_t available = mBytesGranted + backend.availableBytes();
    if (needed > available) {
        throw backendError("a " + describe(image.size()) + " image with " +
                           counted(graph.labelCount(), "label") + " needs " + inGigabytes(needed) + " of " +
                           backendName(backend.kind()) + " memory, and " + inGigabytes(available) +
                           " are free (a lower detail needs less, with auto-detail off)");
    }
    mBytesGranted = isTooEarly ? mBytesGranted : needed;
}

} // namespace daub
