#pragma once

#include "engine/workspace/transform/file_transform.h"
#include "gui/dialogs/file_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QSpinBox>

namespace daub::gui {

/// Asks for a file and for how to take its wavelet transform.
class TransformDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts with the family and levels of `initial`.
    TransformDialog(FileDialogs& dialogs, const WaveletSettings& initial, QWidget* parent);

    QString input() const { return mInput->text(); }
    TransformRequest request() const;

private:
    class AxisFields;

    QLayout* makeInputRow(FileDialogs& dialogs);
    void refresh();

    QLineEdit* mInput = new QLineEdit;
    QComboBox* mFamily = new QComboBox;
    QSpinBox* mLevels = new QSpinBox;
    QCheckBox* mPerAxis = new QCheckBox(tr("Levels per axis"));
    AxisFields* mAxisLevels;
    QCheckBox* mInverse = new QCheckBox(tr("Inverse"));
    QCheckBox* mCrop = new QCheckBox(tr("Original size"));
    AxisFields* mOriginal;
    QCheckBox* mDouble = new QCheckBox(tr("Double precision"));
    QPushButton* mAccept = nullptr;
};

} // namespace daub::gui
