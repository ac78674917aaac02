#pragma once

#include "gui/document/document.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>

namespace daub::gui {

/// Asks how long some number of pixels is.
class PixelSizeDialog : public QDialog {
    Q_OBJECT

public:
    /// `drawn` is the length of a line along a scale bar, in pixels.
    PixelSizeDialog(QWidget& window, const Document& document, std::optional<double> drawn);

    /// Nothing if each file's own is to count.
    std::optional<Calibration> pixelSize() const;
    bool isForAll() const { return mForAll->isChecked(); }

private:
    QDoubleSpinBox* mPixels;
    QDoubleSpinBox* mLength;
    QComboBox* mUnit = new QComboBox;
    QCheckBox* mForAll = new QCheckBox(tr("For &all images"));
    bool mIsCleared = false;
};

} // namespace daub::gui
