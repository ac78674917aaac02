#pragma once

#include "gui/shell/main_window.h"
#include "tests/rough/dialog_monkey.h"

namespace daub::gui {

/// Works a real window at random, and never waits for it. What it does follows from the seed and from what
/// the window offers at that moment.
class Monkey {
public:
    Monkey(BackendChoice backends, unsigned seed);

    void act();
    void openFile();
    /// Tries to get a result where there is none.
    void paintTwoLabels();
    /// Lets go of the mouse, lets the solver run as usual, and waits until nothing is left to do.
    void comeToRest();

    MainWindow& window() { return *mWindow; }
    const Update& latestUpdate() const { return mLatest; }
    /// The last few actions, for the report of a failure.
    std::string trail() const;

private:
    void openWindow();
    void takeKeyboard();
    void note(const QString& action);
    QPoint somewhereOnCanvas();

    void paintStroke();
    void editObjects();
    void paintFrom(QPoint point);
    void moveMouse();
    void toggleButton();
    void turnWheel();
    void chooseLabel();
    void selectLabel(int number);
    void pressKey();
    void undoAndRedo();
    void deleteLabel();
    void runCommand();
    void changeControl();
    void rearrangeDock();
    void resizeWindow();
    void closeWindow();
    void wait();

    void trigger(QAction& action);
    void trigger(const char* name) { trigger(*mWindow->findChild<QAction*>(name)); }

    BackendChoice mBackends;
    Dice mDice;
    Playground mFiles;
    DialogMonkey mDialogs;
    std::unique_ptr<MainWindow> mWindow;
    Update mLatest;
    std::optional<Qt::MouseButton> mHeldButton;
    bool mSolverWasSteered = false;
    std::deque<std::string> mTrail;
};

} // namespace daub::gui
