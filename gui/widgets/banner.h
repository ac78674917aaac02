#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace daub::gui {

/// A message with buttons that floats over a widget, and leaves the rest of it usable.
class Banner : public QFrame {
public:
    /// `place` is Qt::AlignCenter or Qt::AlignBottom.
    Banner(QWidget& host, const char* name, Qt::Alignment place);

    QPushButton* addButton(const char* name, const QString& text);
    /// Empty hides it.
    void setText(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange();

    Qt::Alignment mPlace;
    QLabel* mText = new QLabel;
    QHBoxLayout* mButtons = new QHBoxLayout;
};

} // namespace daub::gui
