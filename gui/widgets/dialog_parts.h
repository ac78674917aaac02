#pragma once

#include <QDialogButtonBox>
#include <QMessageBox>

namespace daub::gui {

/// A message whose text is never taken for markup, whatever the names in it.
class PlainMessage : public QMessageBox {
public:
    PlainMessage(QWidget& window, Icon kind, const QString& title, const QString& message,
                 StandardButtons choices = Ok, StandardButton usual = Ok)
        : QMessageBox(kind, title, {}, choices, &window) {
        setTextFormat(Qt::PlainText);
        setText(message);
        setDefaultButton(usual);
    }
};

/// Buttons that accept and reject the dialog.
inline QDialogButtonBox*
makeDialogButtons(QDialog& dialog, QDialogButtonBox::StandardButtons choices = QDialogButtonBox::Ok |
                                                                               QDialogButtonBox::Cancel) {
    auto* buttons = new QDialogButtonBox(choices);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

} // namespace daub::gui
