#pragma once

#include "gui/canvas/display_contrast.h"
#include "gui/panels/histogram.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QFrame>
#include <QSlider>

namespace daub::gui {

/// A popup with the controls of the display's contrast and channels.
class DisplayPanel : public QFrame {
    Q_OBJECT

public:
    DisplayPanel(DisplayContrast& contrast, QWidget* parent);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addChannelRows();
    void addLevelRows();
    void addGammaRow();
    void listChannels();
    void refresh();
    bool isGrey() const;
    /// The channels that the black and white points act on.
    std::vector<int> adjusted() const;
    void moveLevel(float ValueRange::*end, float value);

    DisplayContrast& mContrast;
    QFormLayout* mForm = new QFormLayout(this);
    QComboBox* mShown = new QComboBox;
    std::array<QComboBox*, 3> mComponents{new QComboBox, new QComboBox, new QComboBox};
    QComboBox* mAdjusted = new QComboBox;
    Histogram* mHistogram = new Histogram;
    QDoubleSpinBox* mBlack = new QDoubleSpinBox;
    QDoubleSpinBox* mWhite = new QDoubleSpinBox;
    QSlider* mGammaSlider = new QSlider(Qt::Horizontal);
    QDoubleSpinBox* mGamma = new QDoubleSpinBox;
};

} // namespace daub::gui
