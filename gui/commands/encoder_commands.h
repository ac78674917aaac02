#pragma once

#include "gui/dialogs/file_dialogs.h"
#include "gui/tasks/live_embeddings.h"
#include "gui/widgets/banner.h"

#include <QLabel>
#include <QMenu>

namespace daub::gui {

/// Installs the pretrained encoders, and tells the user what they are doing or why they cannot.
class EncoderCommands : public QObject {
    Q_OBJECT

public:
    EncoderCommands(QMainWindow& window, Document& document, LiveEmbeddings& embeddings, FileDialogs& dialogs,
                    QMenu& menu);

    bool isIdle() const { return !mTask.isBusy(); }
    /// Offers the download unless the user has ever answered that, and reports a damaged file.
    void offerOnce();

signals:
    void installed();

private:
    void install(const std::filesystem::path& source);
    void adopt(Encoders before, Encoders usable);
    void dismiss();
    void refresh();

    Document& mDocument;
    LiveEmbeddings& mEmbeddings;
    FileDialogs& mDialogs;
    Banner* mBanner;
    QLabel* mActivity = new QLabel;
    QString mMessage;
    QString mDismissedError;
    Task mTask;
};

} // namespace daub::gui
