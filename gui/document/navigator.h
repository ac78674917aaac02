#pragma once

#include "gui/document/document.h"
#include "gui/tasks/task.h"

#include <variant>

namespace daub::gui {

/// Brings the project's current image into the document. It reads off the GUI thread, and keeps only that
/// image and its two neighbours.
class Navigator : public QObject {
    Q_OBJECT

public:
    explicit Navigator(Document& document);

    /// Replaces the project.
    void open(Opening opening);
    void goTo(std::size_t index);
    /// Takes the current image out of the project, and goes to the next.
    void removeCurrent();
    /// Reads the current image again unless it is shown.
    void retry();

    bool isLoading() const;
    bool isIdle() const { return !mTask.isBusy(); }
    /// Why the current image is not shown; empty if it is, or is being read.
    const QString& problem() const { return mProblem; }
    /// Whether the problem is a changed file that the strokes would still fit.
    bool canUseAnyway() const { return mCanUseAnyway; }
    void useAnyway();

signals:
    void stateChanged();

private:
    /// The picture, or why there is none.
    using Reading = std::variant<Picture, QString>;

    /// The most urgent first.
    std::vector<std::size_t> wanted() const;
    void forget();
    void proceed();
    void present(std::size_t index, const Reading& reading);
    void read(std::size_t index);

    Document& mDocument;
    std::map<std::size_t, Reading> mReadings;
    bool mBackwards = false;
    QString mProblem;
    bool mCanUseAnyway = false;
    Task mTask;
};

} // namespace daub::gui
