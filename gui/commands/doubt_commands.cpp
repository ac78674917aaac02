#include "gui/commands/doubt_commands.h"

#include "gui/text.h"
#include "gui/widgets/actions.h"

#include <QGuiApplication>

namespace daub::gui {

DoubtCommands::DoubtCommands(Worker& worker, Canvas& canvas, SectionNavigator& sections, FileDialogs& dialogs,
                             QMenu& menu, QToolBar& toolBar)
    : QObject(&menu), mWorker(worker), mCanvas(canvas), mSections(sections), mDialogs(dialogs) {
    QAction* going = addCommand(menu, this,
                                {"goToDoubt",
                                 tr("&Go to the Most Doubtful Region"),
                                 {Qt::Key_W},
                                 "doubt",
                                 tr("Shows where to paint next; again, the next best place")},
                                &DoubtCommands::ask);
    toolBar.addAction(going);
    going->setEnabled(false);
    connect(&worker, &Worker::submitted, this, [this, going] {
        ++mEdits;
        mShown = mAwaited ? mShown : 0;
        if (mCanvas.markedDoubt()) {
            mCanvas.markDoubt({});
            mDialogs.announce({});
        }
        going->setEnabled(mCanvas.document().hasPicture());
    });
    connect(&sections, &SectionNavigator::arrived, this, [this] {
        if (const auto awaited = std::exchange(mAwaited, std::nullopt)) {
            mark(awaited->first, awaited->second);
        }
    });
}

void DoubtCommands::ask() {
    constexpr int mostRegions = 10;
    mDialogs.announce(tr("Waiting for the result to settle…"));
    mWorker.fetchDoubts(mostRegions, [this, asked = mEdits](const DoubtAnswer& answer) {
        // Moving the view under someone who is painting, or has gone back to it, would spoil the stroke.
        if (asked == mEdits && QGuiApplication::mouseButtons() == Qt::NoButton) {
            showNext(answer);
        } else {
            mDialogs.announce({});
        }
    });
}

void DoubtCommands::showNext(const DoubtAnswer& answer) {
    const auto& [doubts, error] = answer;
    if (!doubts || doubts->empty()) {
        mCanvas.markDoubt({});
        const QString cause = error.empty() ? tr("paint at least two labels") : toQString(error);
        mDialogs.announce(doubts ? tr("Nothing is doubtful")
                                 : tr("There is no result to doubt: %1").arg(cause));
        return;
    }
    const std::size_t index = mShown++ % doubts->size();
    const auto& [pixel, bounds, z] = (*doubts)[index];
    const DoubtMark doubt{QRectF(bounds.x, bounds.y, bounds.width, bounds.height),
                          {pixel.x + 0.5, pixel.y + 0.5}};
    const QString message =
        tr("Doubtful region %1 of %2: paint the right label at the cross, or press W to go on")
            .arg(index + 1)
            .arg(doubts->size());
    if (z) {
        mSections.goTo({pixel.x, pixel.y, *z}, mSections.frame());
    }
    if (mSections.isIdle()) {
        mark(doubt, message);
    } else {
        mAwaited = {doubt, message};
    }
}

void DoubtCommands::mark(const DoubtMark& doubt, const QString& message) {
    mCanvas.markDoubt(doubt);
    mCanvas.centreOn(doubt.bounds);
    mDialogs.announce(message);
}

} // namespace daub::gui
