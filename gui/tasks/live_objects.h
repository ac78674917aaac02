#pragma once

#include "gui/document/document.h"
#include "gui/tasks/measured_objects.h"
#include "gui/tasks/task.h"
#include "gui/tasks/worker.h"

#include <set>

namespace daub::gui {

/// Finds and measures the objects of each settled result, off the GUI thread, and keeps which are selected.
class LiveObjects : public QObject {
    Q_OBJECT

public:
    using Selection = std::set<ObjectId>;

    LiveObjects(Document& document, Worker& worker, const BackendChoice& backends);

    /// The latest, which an edit may have outdated; null if there is no result.
    const std::shared_ptr<const MeasuredObjects>& shown() const { return mShown; }
    /// Whether those belong to the document as it is.
    bool isCurrent() const { return mShown && mSettled && isIdle(); }
    bool isIdle() const { return !mTask.isBusy(); }

    const Selection& selection() const { return mSelection; }
    std::vector<const Object*> selected() const;
    void select(Selection selection);

signals:
    void changed();
    void selectionChanged();
    void failed(const QString& cause);

private:
    struct Request {
        std::shared_ptr<const LabelMap> labels;
        ObjectInputs inputs;
        ObjectFilter filter;
        std::optional<Calibration> pixelSize;

        bool operator==(const Request&) const = default;
    };

    void receive(const Update& update);
    void refresh();
    void show(std::shared_ptr<const MeasuredObjects> objects);

    Document& mDocument;
    std::shared_ptr<const LabelMap> mSettled; ///< Null while the solver is at work.
    Request mRequested;
    std::shared_ptr<const MeasuredObjects> mShown;
    Selection mSelection;
    BackendChoice mBackends; ///< Only the task uses them.
    Task mTask;
};

} // namespace daub::gui
