#include "gui/widgets/parameter_control.h"

#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/elided_label.h"
#include "gui/widgets/input_behaviour.h"
#include "gui/widgets/slider_scale.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QSlider>

namespace daub::gui {
namespace {

/// Shows no trailing zeros, since one setting can span many powers of ten.
class ShortNumberField : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        constexpr int digits = 6;
        const double rounded = decimals() == 0 ? value : QString::number(value, 'g', digits).toDouble();
        return plain.toString(rounded, 'f', QLocale::FloatingPointShortest);
    }

    /// Leaving the field untouched must not round its value to what it shows.
    double valueFromText(const QString& text) const override {
        return text == textFromValue(value()) ? value() : QDoubleSpinBox::valueFromText(text);
    }
};

QGridLayout* makeControlGrid(QWidget* control) {
    auto* grid = new QGridLayout(control);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(0, 1);
    return grid;
}

QLabel* makeControlTitle(const QString& title) {
    auto* label = new ElidedLabel("title");
    label->setText(title);
    return label;
}

class NumberControl : public ParameterControl {
public:
    explicit NumberControl(const ParameterSpec& setting) : ParameterControl(setting) {
        const bool whole = setting.kind == ParameterKind::Integer;
        mField->setDecimals(whole ? 0 : 8);
        NumberControl::displayRange();
        mField->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
        mField->setButtonSymbols(QAbstractSpinBox::NoButtons);
        mField->setAlignment(Qt::AlignRight);
        mField->setFixedWidth(fontMetrics().horizontalAdvance("0.000000") + 14);
        mField->setAccessibleName(title());
        commitOnEnter(mField);
        ignoreStrayWheel(mField);

        mSlider->setAccessibleName(title());
        ignoreStrayWheel(mSlider);

        QGridLayout* grid = makeControlGrid(this);
        grid->addWidget(makeControlTitle(title()), 0, 0);
        grid->addWidget(mField, 0, 1);
        grid->addWidget(resetButton(), 0, 2);
        grid->addWidget(mSlider, 1, 0, 1, 3);

        connect(mSlider, &QSlider::valueChanged, this,
                [this](int position) { emit edited(valueAtPosition(spec(), position)); });
        connect(mField, &QDoubleSpinBox::valueChanged, this, [this](double typed) {
            // Only the stretch between "off" and the minimum is within the field's range yet invalid.
            const double value = spec().accepts(typed) ? typed : spec().minimum;
            displayValue(value);
            emit edited(value);
        });
    }

private:
    void displayValue(double value) override {
        const QSignalBlocker quietField(mField);
        const QSignalBlocker quietSlider(mSlider);
        mField->setValue(value);
        // Neighbouring positions can round to one value, and snapping back would trap the arrow keys.
        if (valueAtPosition(spec(), mSlider->value()) != value) {
            mSlider->setValue(positionOfValue(spec(), value));
        }
    }

    void displayRange() override {
        const QSignalBlocker quietField(mField);
        const QSignalBlocker quietSlider(mSlider);
        mField->setRange(spec().zeroTurnsOff ? 0 : spec().minimum, spec().maximum);
        mSlider->setRange(0, lastSliderPosition(spec()));
    }

    QDoubleSpinBox* mField = new ShortNumberField;
    QSlider* mSlider = new QSlider(Qt::Horizontal);
};

class SwitchControl : public ParameterControl {
public:
    explicit SwitchControl(const ParameterSpec& setting) : ParameterControl(setting) {
        mBox->setText(title());
        mBox->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QGridLayout* grid = makeControlGrid(this);
        grid->addWidget(mBox, 0, 0);
        grid->addWidget(resetButton(), 0, 1);
        connect(mBox, &QCheckBox::clicked, this, [this](bool on) { emit edited(on ? 1 : 0); });
    }

private:
    void displayValue(double value) override { mBox->setChecked(value != 0); }

    QCheckBox* mBox = new QCheckBox;
};

class ChoiceControl : public ParameterControl {
public:
    explicit ChoiceControl(const ParameterSpec& setting) : ParameterControl(setting) {
        for (const ParameterChoice& choice : setting.choices) {
            mList->addItem(toQString(choice.title));
        }
        mList->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        mList->setAccessibleName(title());
        ignoreStrayWheel(mList);
        QGridLayout* grid = makeControlGrid(this);
        grid->addWidget(makeControlTitle(title()), 0, 0);
        grid->addWidget(mList, 1, 0);
        grid->addWidget(resetButton(), 1, 1);
        connect(mList, &QComboBox::activated, this, [this](int index) { emit edited(index); });
    }

private:
    void displayValue(double value) override { mList->setCurrentIndex(static_cast<int>(value)); }

    QComboBox* mList = new QComboBox;
};

} // namespace

ParameterControl* ParameterControl::create(const ParameterSpec& spec) {
    if (spec.kind == ParameterKind::Switch) {
        return new SwitchControl(spec);
    }
    if (spec.kind == ParameterKind::Choice) {
        return new ChoiceControl(spec);
    }
    return new NumberControl(spec);
}

ParameterControl::ParameterControl(const ParameterSpec& spec)
    : mSpec(spec), mReset(makeResetButton(tr("Reset %1").arg(title()), this)) {
    setObjectName(toQString(spec.key));
    QString help = title() + '\n' + toQString(spec.help);
    if (spec.kind == ParameterKind::Real || spec.kind == ParameterKind::Integer) {
        help += '\n' + tr("Range: %L1 to %L2").arg(spec.minimum).arg(spec.maximum) +
                (spec.zeroTurnsOff ? tr(", or 0 for off") : QString());
    }
    setToolTip(plainToolTip(help + '\n' + tr("Command line: --%1").arg(objectName())));

    connect(mReset, &QToolButton::clicked, this, &ParameterControl::resetRequested);
}

void ParameterControl::display(double value, bool resettable) {
    displayValue(value);
    mReset->setEnabled(resettable);
}

void ParameterControl::setMaximum(double maximum) {
    if (maximum != mSpec.maximum) {
        mSpec.maximum = maximum;
        displayRange();
    }
}

QString ParameterControl::title() const {
    return toQString(mSpec.title);
}

} // namespace daub::gui
