#include "gui/dialogs/pixel_size_dialog.h"

#include "engine/io/images/pixel_size.h"
#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"
#include "gui/widgets/number_field.h"

#include <QFormLayout>
#include <QPushButton>

namespace daub::gui {

PixelSizeDialog::PixelSizeDialog(QWidget& window, const Document& document, std::optional<double> drawn)
    : QDialog(&window), mPixels(new NumberField("knownPixels", 0.01)),
      mLength(new NumberField("knownLength", 1e-9)) {
    setWindowTitle(tr("Pixel Size"));
    for (const std::string_view unit : io::lengthUnits()) {
        mUnit->addItem(toQString(unit));
    }
    const std::optional<Calibration> known = document.pixelSize();
    const bool isOffered = known && mUnit->findText(toQString(known->unit)) >= 0;
    mUnit->setObjectName("unit");
    mUnit->setCurrentText(isOffered ? toQString(known->unit) : "µm");
    mPixels->setValue(std::round(100 * drawn.value_or(1)) / 100);
    mLength->setValue(isOffered ? known->pixelWidth * mPixels->value() : 1);
    mForAll->setObjectName("forAll");
    // Sizes that were given one by one must not be replaced unasked.
    bool isOne = true;
    for (std::size_t index = 0; index < document.count(); ++index) {
        isOne = isOne && document.entry(index).pixelSize == document.entry(0).pixelSize;
    }
    mForAll->setChecked(isOne && !document.image()->details().calibration);

    QDialogButtonBox* buttons = makeDialogButtons(*this);
    connect(buttons->addButton(tr("As in the &File"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
            this, [this] {
                mIsCleared = true;
                accept();
            });
    auto* form = new QFormLayout(this);
    form->addRow(tr("Distance in &pixels"), mPixels);
    form->addRow(tr("Real &length"), mLength);
    form->addRow(tr("&Unit"), mUnit);
    form->addRow({}, mForAll);
    form->setRowVisible(mForAll, document.count() > 1);
    form->addRow(buttons);
    mLength->setFocus();
    mLength->selectAll();
}

std::optional<Calibration> PixelSizeDialog::pixelSize() const {
    const double side = mLength->value() / mPixels->value();
    return mIsCleared ? std::nullopt
                      : std::optional(Calibration{side, side, mUnit->currentText().toStdString()});
}

} // namespace daub::gui
