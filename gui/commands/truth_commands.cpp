#include "gui/commands/truth_commands.h"

#include "engine/workspace/evaluation/score.h"
#include "gui/dialogs/truth_dialog.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

namespace daub::gui {

TruthCommands::TruthCommands(Canvas& canvas, FileDialogs& dialogs, QMenu& menu)
    : QObject(&menu), mCanvas(canvas), mDialogs(dialogs), mWindow(menu.parentWidget()) {
    QAction* loading = addCommand(menu, this,
                                  {"loadTruth",
                                   tr("Load Tr&uth Mask…"),
                                   {Qt::CTRL | Qt::Key_T},
                                   {},
                                   tr("Scores the result against a label map, and shows where it is wrong")},
                                  &TruthCommands::load);
    QAction* clearing =
        addCommand(menu, this, {"clearTruth", tr("&Clear Truth")}, [this] { mCanvas.setTruth(nullptr); });
    const auto refresh = [this, loading, clearing] {
        loading->setEnabled(mCanvas.document().hasPicture());
        clearing->setEnabled(mCanvas.truth() != nullptr);
    };
    connect(&canvas.document(), &Document::pictureChanged, this, refresh);
    connect(&canvas, &Canvas::truthChanged, this, refresh);
    connect(&canvas, &Canvas::truthChanged, this, &TruthCommands::followTruth);
    refresh();
}

void TruthCommands::load() {
    const Document& document = mCanvas.document();
    const std::weak_ptr image = document.picture().image;
    const QString name = mDialogs.askWhatToOpen(tr("Load Truth Mask"), tr("Masks (%1)").arg(imagePatterns()));
    io::ScribbleFile file;
    if (name.isEmpty() || !mDialogs.attempt(tr("The truth mask could not be loaded."), [&] {
            file = io::readScribbleFile(toPath(name), document.scribbles().size(), document.labels());
            requireLabelIn(file.ids, toPath(name).string());
        })) {
        return;
    }
    if (TruthDialog dialog(document, file, mWindow); dialog.hasQuestions()) {
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
        dialog.applyTo(file.ids);
    }
    // An image that was still being read may have arrived behind the dialogs.
    if (image.lock() == document.picture().image) {
        mCanvas.setTruth(std::make_shared<const LabelMap>(std::move(file.ids)));
        mDialogs.setTruthFile(name);
        mDialogs.announce(toQString(file.note));
    }
}

void TruthCommands::followTruth() {
    ViewSettings settings = mCanvas.settings();
    if (mCanvas.truth()) {
        settings.view = View::Errors;
        settings.showResult = true;
    } else {
        settings.view = settings.view == View::Errors ? View::Overlay : settings.view;
        mDialogs.setTruthFile({});
    }
    mCanvas.setSettings(settings);
}

} // namespace daub::gui
