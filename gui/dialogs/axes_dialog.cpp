#include "gui/dialogs/axes_dialog.h"

#include "engine/io/images/pixel_size.h"
#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QFormLayout>
#include <QLabel>

namespace daub::gui {
namespace {

QString describeAxes(const std::string& axes) {
    QStringList words;
    for (const char axis : axes.substr(0, axes.find('Y'))) {
        words << (axis == 'Z'   ? AxesDialog::tr("slices of a volume")
                  : axis == 'T' ? AxesDialog::tr("frames in time")
                                : AxesDialog::tr("channels"));
    }
    const QString text = words.join(", ");
    return axes.empty() ? AxesDialog::tr("Separate pictures")
                        : QString("%1%2 (%3)").arg(text.left(1).toUpper(), text.mid(1), toQString(axes));
}

} // namespace

AxesDialog::AxesDialog(QWidget& window, const AxesQuestion& question)
    : QDialog(&window),
      mChoices(question.choices), mSides{new NumberField("sideX", 1e-9), new NumberField("sideY", 1e-9),
                                         new NumberField("sideZ", 1e-9)} {
    const bool asksForAxes = mChoices.size() > 1;
    setWindowTitle(asksForAxes ? tr("Axes and Spacing") : tr("Spacing"));
    auto* form = new QFormLayout(this);
    form->addRow(new QLabel(
        asksForAxes ? tr("The file does not say what the axes of its shape %1 are.").arg(question.shape)
                    : tr("Smoothness and measurements follow the sides of a voxel.")));
    for (const std::string& axes : mChoices) {
        mAxes->addItem(describeAxes(axes));
    }
    mAxes->setObjectName("axes");
    form->addRow(tr("It &holds"), mAxes);
    form->setRowVisible(mAxes, asksForAxes);

    const auto [sides, unit] = question.spacing.value_or(Spacing());
    for (int axis = 0; axis < 3; ++axis) {
        mSides[axis]->setValue(sides[sides[axis] > 0 ? axis : 0]);
        form->addRow(std::array{tr("Voxel's &width"), tr("Voxel's h&eight"), tr("&Distance of slices")}[axis],
                     mSides[axis]);
    }
    mUnit->setObjectName("unit");
    mUnit->addItem(tr("None"));
    for (const std::string_view symbol : io::lengthUnits()) {
        mUnit->addItem(toQString(symbol));
    }
    mUnit->setCurrentText(toQString(unit));
    form->addRow(tr("&Unit"), mUnit);
    form->addRow(makeDialogButtons(*this));
    connect(mAxes, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QWidget* field : std::array<QWidget*, 4>{mSides[0], mSides[1], mSides[2], mUnit}) {
            field->setEnabled(!mChoices[index].empty() &&
                              (field != mSides[2] || mChoices[index].find('Z') != std::string::npos));
        }
    });
}

ReadingChoice AxesDialog::choice() const {
    const Spacing spacing{{mSides[0]->value(), mSides[1]->value(), mSides[2]->value()},
                          mUnit->currentIndex() > 0 ? mUnit->currentText().toStdString() : ""};
    const std::string axes = mChoices.empty() ? "" : mChoices[mAxes->currentIndex()];
    return {axes, mUnit->isEnabled() ? std::optional(spacing) : std::nullopt, io::Joining::Nothing, true};
}

} // namespace daub::gui
