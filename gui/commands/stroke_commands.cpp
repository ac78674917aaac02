#include "gui/commands/stroke_commands.h"

#include "engine/io/annotations/scribbles/label_file.h"
#include "gui/dialogs/mask_dialog.h"
#include "gui/text.h"
#include "gui/tools/cores.h"
#include "gui/widgets/actions.h"

#include <algorithm>

namespace daub::gui {
namespace {

LabelStore rewritten(LabelStore scribbles, const LabelMap& map) {
    scribbles.write({0, 0, map.size().width, map.size().height}, map.view());
    return scribbles;
}

} // namespace

StrokeCommands::StrokeCommands(Document& document, SettledResult& result, FileDialogs& dialogs, QMenu& menu)
    : QObject(&menu), mDocument(document), mResult(result), mDialogs(dialogs), mWindow(menu.parentWidget()) {
    menu.addSeparator();
    QAction* clearing =
        addCommand(menu, this,
                   {"clearLabel",
                    tr("&Clear This Label"),
                    {Qt::SHIFT | Qt::Key_Delete},
                    {},
                    tr("Removes the current label's strokes from this image; the label stays")},
                   &StrokeCommands::clearLabel);
    const QString adoptionHelp = tr("Paints the result exactly, so that nothing but more paint changes it");
    const QList<QAction*> others{
        addCommand(menu, this,
                   {"adoptResult", tr("&Turn the Result into Strokes"), {Qt::Key_T}, {}, adoptionHelp},
                   [this] { adoptResult({}, Boundaries::Exact); }),
        addCommand(menu, this,
                   {"adoptLabel",
                    tr("Turn This Label's Result i&nto Strokes"),
                    {Qt::SHIFT | Qt::Key_T},
                    {},
                    adoptionHelp},
                   [this] { adoptResult(mDocument.currentLabel(), Boundaries::Exact); }),
        addCommand(menu, this,
                   {"adoptCores",
                    tr("Turn the Result into Strokes with a Free Mar&gin"),
                    {Qt::CTRL | Qt::SHIFT | Qt::Key_T},
                    {},
                    tr("Paints the result, but for a margin in which boundaries can still move")},
                   [this] { adoptResult({}, Boundaries::Free); }),
        addCommand(menu, this,
                   {"importMask",
                    tr("Import &Mask…"),
                    {Qt::CTRL | Qt::Key_M},
                    {},
                    tr("Turns an existing label map into strokes that you can correct")},
                   &StrokeCommands::importMask)};

    const auto refresh = [this, clearing, others] {
        clearing->setEnabled(std::ranges::binary_search(mDocument.paintedLabels(), mDocument.currentLabel()));
        for (QAction* action : others) {
            action->setEnabled(mDocument.hasPicture());
        }
    };
    connect(&document, &Document::scribblesChanged, this, refresh);
    connect(&document, &Document::currentLabelChanged, this, refresh);
    refresh();
}

void StrokeCommands::clearLabel() {
    LabelStore edited = mDocument.allScribbles();
    edited.eraseLabel(mDocument.currentLabel());
    mDocument.editAllScribbles(std::move(edited), "Clear Label");
}

void StrokeCommands::adoptResult(std::optional<LabelId> only, Boundaries boundaries) {
    const auto adopt = [this, only, boundaries, asked = mDocument.scribbles(),
                        parameters = mDocument.parameters()](const LabelMap& result) {
        if (!mDocument.scribbles().changesSince(asked).empty() || mDocument.parameters() != parameters) {
            adoptResult(only, boundaries);
            return;
        }
        const LabelMap cores =
            boundaries == Boundaries::Exact ? result : coresOf(result, freeMarginFor(result.size()));
        LabelMap strokes = asked.toMap();
        std::ranges::transform(strokes.values(), cores.values(), strokes.values().begin(),
                               [only](LabelId stroke, LabelId core) {
                                   return stroke == unpainted && core == only.value_or(core) ? core : stroke;
                               });
        mDocument.editScribbles(rewritten(asked, strokes), "Result into Strokes");
    };
    mResult.fetch(adopt, tr("There is no result to turn into strokes: paint at least two labels"));
}

void StrokeCommands::importMask() {
    const QString name = mDialogs.askWhatToOpen(tr("Import Mask"), tr("Masks (%1)").arg(imagePatterns()));
    const QString failure = tr("The mask could not be imported.");
    io::ScribbleFile file;
    if (name.isEmpty() || !mDialogs.attempt(failure, [&] {
            file = io::readScribbleFile(toPath(name), mDocument.scribbles().size(), mDocument.labels());
        })) {
        return;
    }
    MaskDialog dialog(mDocument, file.ids, toQString(file.note), mWindow);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    mDialogs.attempt(failure, [&] {
        const LabelId background = dialog.labelOfZero();
        std::ranges::replace(file.ids.values(), unpainted, background);
        if (dialog.wantsMargin()) {
            file.ids = coresOf(file.ids, freeMarginFor(file.ids.size()));
        }
        if (background != unpainted) {
            const LabelInfo ground{
                background, MaskDialog::backgroundName().toStdString(), {160, 160, 164, 255}};
            file.labels = withMissing(std::move(file.labels), {&ground, 1});
        }
        mDocument.editScribbles(rewritten(mDocument.scribbles(), file.ids), "Import Mask",
                                Document::Gesture::None, file.labels, file.background);
    });
}

} // namespace daub::gui
