#include "gui/tasks/live_objects.h"

namespace daub::gui {

LiveObjects::LiveObjects(Document& document, Worker& worker, const BackendChoice& backends)
    : mDocument(document), mBackends(backends.siblings()) {
    connect(&worker, &Worker::updated, this, &LiveObjects::receive);
    connect(&worker, &Worker::submitted, this, [this] { mSettled.reset(); });
    for (const auto change :
         {&Document::settingsEdited, &Document::retouchChanged, &Document::rosterChanged}) {
        // Queued, so that an edit which also outdates the result has done so.
        connect(&document, change, this, &LiveObjects::refresh, Qt::QueuedConnection);
    }
    connect(&document, &Document::pictureChanged, this, [this] {
        mSettled.reset();
        show(nullptr);
    });
}

std::vector<const Object*> LiveObjects::selected() const {
    std::vector<const Object*> objects;
    for (const ObjectId id : mSelection) {
        if (const Object* object = mShown ? mShown->find(id) : nullptr) {
            objects.push_back(object);
        }
    }
    return objects;
}

void LiveObjects::select(Selection selection) {
    if (selection != mSelection) {
        mSelection = std::move(selection);
        emit selectionChanged();
    }
}

void LiveObjects::receive(const Update& update) {
    if (update.image.lock() != mDocument.image()) {
        return;
    }
    if (update.frame && !update.frame->labels) {
        show(nullptr);
    }
    // A change of view brings the same labels again.
    const bool isSame =
        update.settledLabels && mRequested.labels && *update.settledLabels == *mRequested.labels;
    mSettled = isSame ? mRequested.labels : update.settledLabels;
    refresh();
}

void LiveObjects::refresh() {
    Request request{mSettled, mDocument.objectInputs(), mDocument.parameters().objects.filter,
                    mDocument.pixelSize()};
    if (!mSettled || request == mRequested) {
        return;
    }
    mRequested = request;
    mTask.start(
        [this, request = std::move(request)](const Monitor& /*monitor*/) {
            return std::make_shared<const MeasuredObjects>(
                findObjects(mBackends, *request.labels, request.inputs), *request.labels, request.inputs,
                request.filter, request.pixelSize);
        },
        [this](std::shared_ptr<const MeasuredObjects> objects) {
            mDocument.noteRoster(objects->roster);
            mRequested.inputs.roster = mDocument.objectInputs().roster;
            show(std::move(objects));
        },
        [this](const QString& cause) {
            show(nullptr);
            emit failed(cause);
        });
}

void LiveObjects::show(std::shared_ptr<const MeasuredObjects> objects) {
    if (!objects) {
        mTask.cancel();
        mRequested = {};
    }
    if (objects == mShown) {
        return;
    }
    mShown = std::move(objects);
    std::erase_if(mSelection, [this](ObjectId id) { return !mShown || !mShown->find(id); });
    emit changed();
    emit selectionChanged();
}

} // namespace daub::gui
