#pragma once

#include "engine/parameters/parameters.h"

#include <QToolButton>
#include <QWidget>

namespace daub::gui {

/// The control for one declared setting, with a reset button. It only ever reports accepted values.
/// Its object name is the setting's key.
class ParameterControl : public QWidget {
    Q_OBJECT

public:
    /// The kind of control follows the kind of setting.
    static ParameterControl* create(const ParameterSpec& spec);

    const ParameterSpec& spec() const { return mSpec; }
    /// Sends no signal.
    void display(double value, bool resettable);
    /// Changes the top of a number's range, which must stay above the bottom. Sends no signal.
    void setMaximum(double maximum);

signals:
    void edited(double value);
    void resetRequested();

protected:
    explicit ParameterControl(const ParameterSpec& spec);

    virtual void displayValue(double value) = 0;
    virtual void displayRange() {}
    QString title() const;
    QToolButton* resetButton() const { return mReset; }

private:
    ParameterSpec mSpec;
    QToolButton* mReset;
};

} // namespace daub::gui
