#include "tests/rough/dialog_monkey.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace daub::gui {

DialogMonkey::DialogMonkey(const Playground& files, unsigned seed) : mFiles(files), mDice(seed) {
    // Queued, because a timer does not fire again while a dialog that its own answer opened is waiting.
    mWatch.callOnTimeout(
        &mWatch, [this] { answer(); }, Qt::QueuedConnection);
    mWatch.start(5);
}

void DialogMonkey::answer() {
    QWidget* front = QApplication::activeModalWidget();
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    } else if (auto* question = qobject_cast<QMessageBox*>(front)) {
        pressButton(*question);
    } else if (auto* chooser = qobject_cast<QFileDialog*>(front)) {
        chooseFile(*chooser);
    } else if (auto* dialog = qobject_cast<QDialog*>(front)) {
        fillIn(*dialog);
    }
}

void DialogMonkey::pressButton(QMessageBox& question) {
    QAbstractButton* button = mDice.oneOf(question.buttons());
    if (question.button(QMessageBox::Save)) {
        mAnswerOnSaving = question.standardButton(button);
    }
    button->click();
}

void DialogMonkey::chooseFile(QFileDialog& dialog) {
    if (mDice.oneIn(5)) {
        dialog.reject();
        return;
    }
    const QString name = dialog.acceptMode() == QFileDialog::AcceptSave
                             ? mFiles.nameToWrite(mDice, dialog.defaultSuffix())
                         : dialog.fileMode() == QFileDialog::Directory ? mFiles.folderOfImages()
                                                                       : mFiles.anyFile(mDice);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(name);
    static_cast<QDialog&>(dialog).accept();
}

void DialogMonkey::fillIn(QDialog& dialog) {
    for (QComboBox* list : dialog.findChildren<QComboBox*>()) {
        if (list->isEnabled() && list->count() > 0) {
            list->setCurrentIndex(mDice.between(0, list->count() - 1));
        }
    }
    if (auto* target = dialog.findChild<QLineEdit*>("target")) {
        target->setText(mFiles.nameToWrite(mDice, QFileInfo(target->text()).suffix()));
    }
    if (auto* input = dialog.findChild<QLineEdit*>("input")) {
        input->setText(mFiles.anyFile(mDice));
    }
    if (mDice.oneIn(4)) {
        dialog.reject();
    } else {
        dialog.accept();
    }
}

} // namespace daub::gui
