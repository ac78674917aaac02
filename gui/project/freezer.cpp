#include "gui/project/freezer.h"

#include "engine/io/project/project_images.h"

#include <QGuiApplication>

#include <algorithm>

namespace daub::gui {

Freezer::Freezer(OpenProject& project, const BackendChoice& backends)
    : mProject(project), mSolver(backends.siblings()) {
    connect(&project, &OpenProject::markedDone, this, [this](std::size_t index) {
        mRequests.push_back({std::make_shared<const io::Project>(mProject.snapshot()), index, index, true});
        startNext();
    });
    connect(&project, &OpenProject::replaced, this, [this] {
        mTask.cancel();
        mRequests.clear();
        requestMissing();
    });
    connect(&project, &OpenProject::imagesChanged, this, &Freezer::requestMissing);
    connect(&project, &OpenProject::turned, this, &Freezer::requestMissing);
    connect(&project, &OpenProject::imageChanged, this, &Freezer::forgetUndone);
    connect(&project, &OpenProject::imageRemoved, this, &Freezer::noteRemoval);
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
    for (std::size_t index = 0; index < mProject.count(); ++index) {
        if (mProject.image(index).awaitsFreezing() &&
            std::ranges::count(mRequests, index, &Request::index) == 0) {
            now = now ? now : std::make_shared<const io::Project>(mProject.snapshot());
            mRequests.push_back({now, index, index, false});
        }
    }
    startNext();
}

void Freezer::forgetUndone(std::size_t index) {
    if (mRequests.empty() || mProject.image(index).awaitsFreezing()) {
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
            const auto solved = mSolver.solve(*request.project, request.indexThen,
                                              {.source = {}, .stem = {}, .image = loaded.image, .labels = {}},
                                              io::exportFormats().front(), monitor);
            return std::pair(solved ? io::StoredStrokes(Scribbles(solved->labels)) : io::StoredStrokes(),
                             loaded.hash);
        },
        [this](const std::pair<io::StoredStrokes, std::string>& solved) {
            conclude(solved.first, solved.second, {});
        },
        [this](const QString& cause) { conclude({}, {}, cause); });
}

void Freezer::conclude(const io::StoredStrokes& result, const std::string& hash, const QString& cause) {
    const Request request = mRequests.front();
    mRequests.pop_front();
    if (cause.isEmpty()) {
        mProject.noteHash(request.index, hash);
    }
    if (std::ranges::any_of(result.labels(), [this](LabelId id) { return !mProject.hasLabel(id); })) {
        mProject.setDone(request.index, false);
    } else if (cause.isEmpty()) {
        mProject.freeze(request.index, result);
    } else if (request.byUser) {
        mProject.setDone(request.index, false);
        emit failed(cause);
    }
    startNext();
}

} // namespace daub::gui
