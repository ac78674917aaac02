#include "gui/dialogs/transform_dialog.h"

#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QFormLayout>
#include <QPushButton>

#include <array>

namespace daub::gui {

/// A number for each of x, y and z.
class TransformDialog::AxisFields : public QWidget {
public:
    AxisFields(const char* name, const QString& title, int minimum, int maximum, int initial) {
        setObjectName(name);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        for (std::size_t axis = 0; axis < mFields.size(); ++axis) {
            auto* field = mFields[axis] = new QSpinBox;
            field->setObjectName(QString(QLatin1Char("xyz"[axis])));
            field->setAccessibleName(title + ", " + field->objectName());
            field->setPrefix(field->objectName() + ": ");
            field->setRange(minimum, maximum);
            field->setValue(initial);
            row->addWidget(field);
        }
    }

    /// Empty while the fields are disabled.
    std::optional<PerAxis> value() const {
        return isEnabled()
                   ? std::optional(PerAxis{mFields[0]->value(), mFields[1]->value(), mFields[2]->value()})
                   : std::nullopt;
    }

private:
    std::array<QSpinBox*, 3> mFields{};
};

TransformDialog::TransformDialog(FileDialogs& dialogs, const WaveletSettings& initial, QWidget* parent)
    : QDialog(parent) {
    constexpr int longestAxis = 99'999'999;
    const auto mostLevels = static_cast<int>(parameterSpec("wavelet-levels").maximum);
    setWindowTitle(tr("Transform a File"));
    for (const ParameterChoice& choice : parameterSpec("wavelet-family").choices) {
        mFamily->addItem(toQString(choice.title));
    }
    mFamily->setCurrentIndex(static_cast<int>(initial.family));
    mLevels->setRange(0, mostLevels);
    mLevels->setValue(initial.levels);
    mAxisLevels = new AxisFields("axisLevels", tr("Levels"), 0, mostLevels, initial.levels);
    mOriginal = new AxisFields("original", tr("Original size"), 1, longestAxis, 1);
    const auto describeTick = [this](QCheckBox* tick, const char* name, const QString& help) {
        tick->setObjectName(name);
        tick->setToolTip(plainToolTip(help));
        connect(tick, &QCheckBox::toggled, this, &TransformDialog::refresh);
    };
    describeTick(mPerAxis, "perAxis",
                 tr("Transforms each axis on its own, in an image too. 0 skips an axis."));
    describeTick(mInverse, "inverse",
                 tr("The file holds coefficients, made with this family and these levels."));
    describeTick(mCrop, "crop",
                 tr("Removes the padding that the forward transform added. An image's z is 1."));
    describeTick(mDouble, "double", tr("A file of doubles is transformed so in any case."));

    QDialogButtonBox* buttons = makeDialogButtons(*this, QDialogButtonBox::Cancel);
    mAccept = buttons->addButton(tr("Save As…"), QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(this);
    form->addRow(tr("File"), makeInputRow(dialogs));
    form->addRow(tr("Family"), mFamily);
    form->addRow(tr("Levels"), mLevels);
    form->addRow(mPerAxis, mAxisLevels);
    form->addRow(mInverse);
    form->addRow(mCrop, mOriginal);
    form->addRow(mDouble);
    form->addRow(buttons);
    mAccept->setDefault(true);
    refresh();
}

TransformRequest TransformDialog::request() const {
    return {.family = static_cast<WaveletFamily>(mFamily->currentIndex()),
            .levels = mLevels->value(),
            .axisLevels = mAxisLevels->value(),
            .inverse = mInverse->isChecked(),
            .original = mOriginal->value(),
            .doublePrecision = mDouble->isChecked()};
}

QLayout* TransformDialog::makeInputRow(FileDialogs& dialogs) {
    mInput->setObjectName("input");
    mInput->setAccessibleName(tr("File"));
    mInput->setPlaceholderText(tr("A multi-page TIFF, .npy or image"));
    auto* browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, &dialogs] {
        const QString name = dialogs.askWhatToOpen(
            tr("File to Transform"), tr("Volumes and images (*.npy *.tif *.tiff %1)").arg(imagePatterns()));
        if (!name.isEmpty()) {
            mInput->setText(name);
        }
    });
    connect(mInput, &QLineEdit::textChanged, this, &TransformDialog::refresh);

    auto* row = new QHBoxLayout;
    row->addWidget(mInput, 1);
    row->addWidget(browse);
    return row;
}

void TransformDialog::refresh() {
    mLevels->setEnabled(!mPerAxis->isChecked());
    mAxisLevels->setEnabled(mPerAxis->isChecked());
    mCrop->setEnabled(mInverse->isChecked());
    mOriginal->setEnabled(mInverse->isChecked() && mCrop->isChecked());
    mAccept->setEnabled(!input().isEmpty());
}

} // namespace daub::gui
