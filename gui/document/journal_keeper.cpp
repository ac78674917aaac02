#include "gui/document/journal_keeper.h"

#include "gui/text.h"

#include <QGuiApplication>
#include <QStandardPaths>

#include <utility>

namespace daub::gui {
namespace {

constexpr std::chrono::seconds longestUnrecordedDrag{1};
/// Starting again writes the whole project, which is too slow to try at every stroke.
constexpr std::chrono::seconds pauseAfterFailure{5};

} // namespace

std::filesystem::path journalFolder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "journals";
}

JournalKeeper::JournalKeeper(Document& document) : mDocument(document) {
    mLater.setSingleShot(true);
    connect(&mLater, &QTimer::timeout, this, &JournalKeeper::record);
    qApp->installEventFilter(this);

    connect(&document, &Document::strokesEdited, this, &JournalKeeper::noteEdit);
    for (const auto change : {&Document::settingsEdited, &Document::rosterChanged}) {
        connect(&document, change, this, [this] {
            mSettingsDue = true;
            noteEdit();
        });
    }
    const auto restart = [this] {
        mRestartDue = true;
        record();
    };
    connect(&document, &Document::replaced, this, restart);
    connect(&document, &Document::saved, this, restart);
    connect(&document, &Document::imagesChanged, this, restart);
    connect(&document, &Document::aboutToTurn, this, [this] {
        if (mDue && !mFailing) {
            record();
        }
    });
    connect(&document, &Document::turned, this, [this] {
        mRecorded = mDocument.scribbles();
        mSettingsDue = true; // the image's hash must be known before its strokes
        if (!mDocument.hasUnsavedWork()) {
            discard();
        }
    });
}

void JournalKeeper::close() {
    mDocument.disconnect(this);
    discard();
}

void JournalKeeper::discard() {
    mLater.stop();
    mDue = false;
    if (mJournal) {
        std::exchange(mJournal, nullptr)->discard();
    }
}

bool JournalKeeper::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease && mDue && !mFailing) {
        record();
    }
    return false;
}

void JournalKeeper::noteEdit() {
    mDue = true;
    if (!mFailing && QGuiApplication::mouseButtons() == Qt::NoButton) {
        record();
    } else if (!mLater.isActive()) {
        mLater.start(mFailing ? pauseAfterFailure : longestUnrecordedDrag);
    }
}

void JournalKeeper::record() {
    if (!mDocument.hasUnsavedWork()) {
        discard();
        return;
    }
    mLater.stop();
    try {
        write();
    } catch (const std::exception& error) {
        mDue = mRestartDue = true;
        mLater.start(pauseAfterFailure);
        if (!std::exchange(mFailing, true)) {
            emit failed(toQString(causeOf(error)));
        }
        return;
    }
    mRecorded = mDocument.scribbles();
    mDue = mSettingsDue = mRestartDue = false;
    if (std::exchange(mFailing, false)) {
        emit mended();
    }
}

void JournalKeeper::write() {
    if (!mJournal) {
        const io::Project project = mDocument.snapshot();
        mJournal = std::make_unique<io::Journal>(journalFolder(), project, mDocument.file());
        mJournal->restart(project, mDocument.file(), true, mDocument.fileHash());
    } else if (mRestartDue) {
        mJournal->restart(mDocument.snapshot(), mDocument.file(), true, mDocument.fileHash());
    } else {
        if (mSettingsDue) {
            mJournal->recordSettings(mDocument.outline());
        }
        if (const auto shown = mDocument.shown()) {
            mJournal->recordStrokes(*shown, mRecorded, mDocument.scribbles());
        }
    }
}

} // namespace daub::gui
