#include "gui/dialogs/recovery.h"

#include "engine/io/files/content_hash.h"
#include "gui/document/journal_keeper.h"
#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QPushButton>

#include <algorithm>

namespace daub::gui {
namespace {

QDateTime timeOf(const std::filesystem::path& file) {
    return QFileInfo(fromPath(file)).lastModified();
}

class RecoveryQuestion : public PlainMessage {
    Q_DECLARE_TR_FUNCTIONS(RecoveryQuestion)

public:
    RecoveryQuestion(QWidget& window, const LostWork& work)
        : PlainMessage(window, Question, tr("Recover Unsaved Work"), {}, Open | Discard | Cancel, Open) {
        const std::vector<io::ProjectImage>& images = work.opening.project.images;
        const std::filesystem::path& last = images.back().path;
        const std::filesystem::path subject = !work.opening.source.empty()  ? work.opening.source
                                              : last == images.front().path ? last
                                                                            : last.parent_path();
        const auto painted =
            std::ranges::count_if(images, [](const auto& entry) { return !entry.strokes.empty(); });
        setText(tr("Daub ended before your work on this was saved:\n\n%1\nPainted images: %2 of %3\nLast "
                   "edit: %4")
                    .arg(fromPath(subject), QString::number(painted), QString::number(images.size()),
                         QLocale().toString(timeOf(work.journal), QLocale::ShortFormat)));
        button(Open)->setText(tr("&Recover"));
        button(Discard)->setText(tr("Discard")); // no key, because D also steps through images
        button(Cancel)->setText(tr("&Later"));
    }
};

} // namespace

std::vector<LostWork> findLostWork() {
    std::vector<LostWork> found;
    for (const std::filesystem::path& journal : io::abandonedJournals(journalFolder())) {
        io::Recovery recovery;
        try {
            recovery = io::parseFile(journal, io::decodeJournal);
        } catch (const std::exception&) {
            continue; // a newer Daub may have written it
        }
        if (!recovery.unsaved || recovery.project.images.empty()) {
            QFile::remove(fromPath(journal));
            continue;
        }
        // Saving must not replace, unasked, a file that has been saved again since.
        const std::string hashNow = io::hashOfFile(recovery.savedAs);
        const bool superseded = recovery.fileHash.empty() ? timeOf(recovery.savedAs) > timeOf(journal)
                                                          : !hashNow.empty() && hashNow != recovery.fileHash;
        found.push_back({journal,
                         {Origin::Recovered, std::move(recovery.project),
                          superseded ? std::filesystem::path() : recovery.savedAs, recovery.savedAs}});
        found.back().opening.fileHash = superseded ? recovery.fileHash : hashNow;
    }
    return found;
}

std::optional<LostWork> chooseLostWork(QWidget& window, std::vector<LostWork> found) {
    for (LostWork& work : found) {
        const int answer = RecoveryQuestion(window, work).exec();
        if (answer == QMessageBox::Open) {
            return std::move(work);
        }
        if (answer == QMessageBox::Discard) {
            QFile::remove(fromPath(work.journal));
        }
    }
    return std::nullopt;
}

} // namespace daub::gui
