#pragma once

#include "engine/io/project/journal.h"
#include "gui/document/document.h"

#include <QTimer>

namespace daub::gui {

std::filesystem::path journalFolder();

/// Keeps a journal for just as long as the project has unsaved work. Edits are recorded at once, except that
/// those of a drag wait for the button's release.
class JournalKeeper : public QObject {
    Q_OBJECT

public:
    JournalKeeper(Document& document);

    /// Whether a crash now would lose nothing.
    bool isUpToDate() const { return !mDue; }
    /// The work is saved or not wanted, and nothing more is recorded.
    void close();

signals:
    /// Sent once, until the journal has worked again.
    void failed(const QString& cause);
    void mended();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void discard();
    void noteEdit();
    void record();
    void write();

    Document& mDocument;
    std::unique_ptr<io::Journal> mJournal;
    LabelStore mRecorded; ///< What the journal holds for the image shown.
    bool mDue = false;
    bool mSettingsDue = false;
    bool mRestartDue = false;
    bool mFailing = false;
    QTimer mLater;
};

} // namespace daub::gui
