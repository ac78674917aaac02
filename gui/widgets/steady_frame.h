#pragma once

#include <QLabel>

namespace daub::gui {

/// Holds a label whose text changes often. Left in a layout, each change would lay the whole window
/// out and compose it again; having no layout, this frame stops that.
class SteadyFrame : public QWidget {
public:
    /// It asks for the width of `widestText`, and takes ownership of the label.
    explicit SteadyFrame(QLabel* label, QString widestText = {})
        : mLabel(label), mWidestText(std::move(widestText)) {
        label->setParent(this);
    }

    QSize sizeHint() const override {
        return QSize(fontMetrics().horizontalAdvance(mWidestText), fontMetrics().height())
            .grownBy(mLabel->contentsMargins());
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { mLabel->setGeometry(rect()); }

private:
    QLabel* mLabel;
    QString mWidestText;
};

} // namespace daub::gui
