#pragma once

#include "gui/dialogs/file_dialogs.h"
#include "gui/document/navigator.h"
#include "gui/widgets/banner.h"

#include <QMenu>

namespace daub::gui {

/// Looks for images that have moved, and says on the canvas why the current one is not shown.
class Relinker : public QObject {
    Q_OBJECT

public:
    Relinker(QMainWindow& window, Document& document, Navigator& navigator, FileDialogs& dialogs,
             QMenu& menu);

    bool isIdle() const { return !mTask.isBusy(); }

private:
    enum class Asked { No, Yes };

    void locate();
    void search(const std::filesystem::path& folder, Asked asked);
    void refresh();

    Document& mDocument;
    Navigator& mNavigator;
    FileDialogs& mDialogs;
    Banner* mBanner;
    QPushButton* mUseAnyway;
    Task mTask;
};

} // namespace daub::gui
