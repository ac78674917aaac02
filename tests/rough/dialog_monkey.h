#pragma once

#include "tests/rough/playground.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QTimer>

namespace daub::gui {

/// Answers whichever dialog or menu is in front, at random.
class DialogMonkey {
public:
    DialogMonkey(const Playground& files, unsigned seed);

    /// What the last question about unsaved work got.
    QMessageBox::StandardButton lastAnswerOnSaving() const { return mAnswerOnSaving; }

private:
    void answer();
    void pressButton(QMessageBox& question);
    void chooseFile(QFileDialog& dialog);
    void fillIn(QDialog& dialog);

    const Playground& mFiles;
    Dice mDice;
    QMessageBox::StandardButton mAnswerOnSaving = QMessageBox::NoButton;
    QTimer mWatch;
};

} // namespace daub::gui
