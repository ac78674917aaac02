#pragma once

#include "engine/data/label_set.h"
#include "gui/document/document.h"

#include <QComboBox>
#include <QDialog>
#include <QRadioButton>

namespace daub::gui {

LabelSet valuesIn(const LabelMap& mask);

/// Asks how a mask is to become strokes.
class MaskDialog : public QDialog {
    Q_OBJECT

public:
    /// `note` says how the file was understood, if that is not plain.
    MaskDialog(const Document& document, const LabelMap& mask, const QString& note, QWidget* parent);

    bool wantsMargin() const { return mMargin->isChecked(); }
    /// What the mask's zeros become: `unpainted`, or a label that the document may still lack.
    LabelId labelOfZero() const { return static_cast<LabelId>(mZero->currentData().toInt()); }
    static QString backgroundName() { return tr("Background"); }

private:
    void offerMeaningsOfZero(const Document& document, const LabelSet& inMask);

    QRadioButton* mMargin = new QRadioButton(this);
    QComboBox* mZero = new QComboBox(this);
};

} // namespace daub::gui
