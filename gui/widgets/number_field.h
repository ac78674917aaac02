#pragma once

#include <QDoubleSpinBox>

namespace daub::gui {

/// For numbers of any magnitude, which it shows without trailing zeros.
class NumberField : public QDoubleSpinBox {
public:
    NumberField(const char* name, double least) {
        constexpr int decimals = 9;
        constexpr double greatest = 1e12;
        setObjectName(name);
        setDecimals(decimals);
        setRange(least, greatest);
        setButtonSymbols(NoButtons);
    }

    QSize sizeHint() const override {
        return {10 * fontMetrics().averageCharWidth(), QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    QString textFromValue(double value) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(QString::number(value, 'g', 6).toDouble(), 'f', QLocale::FloatingPointShortest);
    }
};

} // namespace daub::gui
