#include "gui/tasks/freezer.h"

#include "engine/io/project/project_images.h"

#include <QGuiApplication>

#include <algorithm>

namespace daub::gui {

Freezer::Freezer(Document& document, const LiveEmbeddings& embeddings, const BackendChoice& backends)
    : mDocument(document), mSolver({}, backends.siblings()) {
    connect(&document, &Document::markedDone, this, [this, &embeddings](std::size_t index) {
        io::Project project = mDocument.snapshot();
        // The user has approved what is on the screen.
        if (index == mDocument.shown() && embeddings.isAwaited()) {
            project.parameters.encoders = Encoders::None;
        }
        mRequests.push_back({std::make_shared<const io::Project>(std::move(project)), index, index, true});
        startNext();
    });
    connect(&document, &Document::replaced, this, [this] {
        mTask.cancel();
        mRequests.clear();
        requestMissing();
    });
    connect(&document, &Document::imagesChanged, this, &Freezer::requestMissing);
    connect(&document, &Document::turned, this, &Freezer::requestMissing);
    connect(&document, &Document::imageChanged, this, &Freezer::forgetUndone);
    connect(&document, &Document::imageRemoved, this, &Freezer::noteRemoval);
}

void Freezer::finish() const {
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    while (!isIdle()) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    QGuiApplication::restoreOverrideCursor();
}

void Freezer::requestMissing() {
    std::shared_ptr<const io::Project> now;
    for (std::size_t index = 0; index < mDocument.count(); ++index) {
        if (mDocument.entry(index).awaitsFreezing() &&
            std::ranges::count(mRequests, index, &Request::index) == 0) {
            now = now ? now : std::make_shared<const io::Project>(mDocument.snapshot());
            mRequests.push_back({now, index, index, false});
        }
    }
    startNext();
}

void Freezer::forgetUndone(std::size_t index) {
    if (mRequests.empty() || mDocument.entry(index).awaitsFreezing()) {
        return;
    }
    if (mRequests.front().index == index) {
        mTask.cancel();
    }
    std::erase_if(mRequests, [index](const Request& request) { return request.index == index; });
    startNext();
}

void Freezer::noteRemoval(std::size_t index) {
    mTask.cancel();
    std::erase_if(mRequests, [index](const Request& request) { return request.index == index; });
    for (Request& request : mRequests) {
        request.index -= request.index > index ? 1 : 0;
    }
    startNext();
}

void Freezer::startNext() {
    if (mRequests.empty() || mTask.isBusy()) {
        return;
    }
    mTask.start(
        [this, request = mRequests.front()](const Monitor& monitor) {
            const io::LoadedImage loaded = io::loadImage(request.project->images[request.indexThen]);
            mSolver.replace(*request.project);
            mSolver.show(request.indexThen, loaded);
            const bool hasResult = mSolver.whyNoResult(monitor).empty();
            return std::pair(hasResult ? mSolver.resultToKeep(monitor) : io::EncodedLabels(), loaded.hash);
        },
        [this](const std::pair<io::EncodedLabels, std::string>& solved) {
            conclude(solved.first, solved.second, {});
        },
        [this](const QString& cause) { conclude({}, {}, cause); });
}

void Freezer::conclude(const io::EncodedLabels& result, const std::string& hash, const QString& cause) {
    const Request request = mRequests.front();
    mRequests.pop_front();
    if (cause.isEmpty()) {
        mDocument.noteHash(request.index, hash);
    }
    if (std::ranges::any_of(result.labels(), [this](LabelId id) { return !mDocument.findLabel(id); })) {
        mDocument.setDone(request.index, false);
    } else if (cause.isEmpty()) {
        mDocument.freeze(request.index, result);
    } else if (request.byUser) {
        mDocument.setDone(request.index, false);
        emit failed(cause);
    }
    startNext();
}

} // namespace daub::gui
