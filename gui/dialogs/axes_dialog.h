#pragma once

#include "gui/document/opening.h"
#include "gui/widgets/number_field.h"

#include <QComboBox>
#include <QDialog>

namespace daub::gui {

/// Asks what a stack's axes are, if there is a choice, and for the sides of its voxels.
class AxesDialog : public QDialog {
    Q_OBJECT

public:
    AxesDialog(QWidget& window, const AxesQuestion& question);

    ReadingChoice choice() const;

private:
    std::vector<std::string> mChoices;
    QComboBox* mAxes = new QComboBox;
    std::array<NumberField*, 3> mSides;
    QComboBox* mUnit = new QComboBox;
};

} // namespace daub::gui
