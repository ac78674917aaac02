#include "gui/dialogs/mask_dialog.h"

#include "gui/text.h"
#include "gui/tools/cores.h"
#include "gui/widgets/dialog_parts.h"

#include <QFormLayout>
#include <QLabel>

namespace daub::gui {

LabelSet valuesIn(const LabelMap& mask) {
    LabelSet values;
    int previous = -1;
    for (const LabelId value : mask.values()) {
        if (value != previous) {
            values.set(value);
            previous = value;
        }
    }
    return values;
}

MaskDialog::MaskDialog(const Document& document, const LabelMap& mask, const QString& note, QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(tr("Import Mask"));
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addText = [form](const char* name, const QString& text) {
        auto* label = new QLabel(text);
        label->setObjectName(name);
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        form->addRow(label);
    };
    if (!note.isEmpty()) {
        addText("maskNote", note);
    }

    mMargin->setText(tr("Leave a &margin of %1 pixels free, for the solver to place them")
                         .arg(freeMarginFor(mask.size())));
    mMargin->setChecked(true);
    auto* exact = new QRadioButton(tr("Paint them &exactly as in the mask"));
    exact->setObjectName("maskExact");
    form->addRow(tr("Boundaries"), mMargin);
    form->addRow(QString(), exact);

    mZero->setObjectName("maskZero");
    if (const LabelSet values = valuesIn(mask); values[unpainted]) {
        offerMeaningsOfZero(document, values);
        form->addRow(tr("&0 stands for"), mZero);
    } else {
        mZero->hide();
    }
    if (!document.paintedLabels().empty()) {
        addText("maskWarning", tr("The mask replaces this image's strokes; Undo brings them back."));
    }

    form->addRow(makeDialogButtons(*this));
}

void MaskDialog::offerMeaningsOfZero(const Document& document, const LabelSet& inMask) {
    for (int id = 1; id < labelIdCount; ++id) {
        if (!inMask[id] && !document.findLabel(static_cast<LabelId>(id))) {
            mZero->addItem(tr("A new label, %1").arg(backgroundName()), id);
            break;
        }
    }
    mZero->addItem(tr("Unpainted pixels"), int{unpainted});
    for (const LabelInfo& label : document.labels()) {
        mZero->addItem(toQString(label.name), int{label.id});
        // The second mask of a series should not make a second background.
        if (!inMask[label.id] && toQString(label.name).compare(backgroundName(), Qt::CaseInsensitive) == 0) {
            mZero->setCurrentIndex(mZero->count() - 1);
        }
    }
}

} // namespace daub::gui
