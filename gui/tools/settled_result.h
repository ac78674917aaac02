#pragma once

#include "gui/dialogs/file_dialogs.h"
#include "gui/tasks/worker.h"

namespace daub::gui {

/// Fetches the full-size result for the strokes as they are now, without holding up the window.
class SettledResult : public QObject {
    Q_OBJECT

public:
    SettledResult(const Document& document, Worker& worker, FileDialogs& dialogs)
        : mDocument(document), mWorker(worker), mDialogs(dialogs) {}

    /// Calls `use` later, unless another picture has been opened by then. If there is no result, or one label
    /// has all of it, the status bar shows `otherwise`, or the solver's failure.
    void fetch(std::function<void(const LabelMap&)> use, const QString& otherwise);

private:
    const Document& mDocument;
    Worker& mWorker;
    FileDialogs& mDialogs;
};

} // namespace daub::gui
