#include "tests/rough/monkey.h"

#include "engine/io/project/project_file.h"
#include "tests/gui/window_fixture.h"
#include "tests/rough/controls.h"

#include "engine/workspace/installed_encoders.h"
#include <QApplication>
#include <QMenuBar>
#include <QSpinBox>

namespace daub::gui {
namespace {

std::vector<io::Bytes> strokesOf(const io::Project& project) {
    std::vector<io::Bytes> strokes;
    for (const io::ProjectImage& image : project.images) {
        strokes.push_back(image.strokes.empty() ? io::Bytes() : *image.strokes.bytes());
    }
    return strokes;
}

} // namespace

Monkey::Monkey(BackendChoice backends, unsigned seed)
    : mBackends(std::move(backends)), mDice(seed), mFiles(mDice), mDialogs(mFiles, seed) {
    openWindow();
    openFile();
}

void Monkey::act() {
    using Action = void (Monkey::*)();
    constexpr std::array<std::pair<Action, int>, 16> shares{{{&Monkey::paintStroke, 190},
                                                             {&Monkey::editObjects, 60},
                                                             {&Monkey::chooseLabel, 130},
                                                             {&Monkey::changeControl, 140},
                                                             {&Monkey::runCommand, 130},
                                                             {&Monkey::wait, 80},
                                                             {&Monkey::pressKey, 60},
                                                             {&Monkey::undoAndRedo, 50},
                                                             {&Monkey::moveMouse, 40},
                                                             {&Monkey::toggleButton, 30},
                                                             {&Monkey::rearrangeDock, 30},
                                                             {&Monkey::turnWheel, 20},
                                                             {&Monkey::deleteLabel, 15},
                                                             {&Monkey::openFile, 15},
                                                             {&Monkey::resizeWindow, 5},
                                                             {&Monkey::closeWindow, 5}}};
    int roll = mDice.between(1, 1000);
    const auto chosen =
        std::ranges::find_if(shares, [&](const auto& share) { return (roll -= share.second) <= 0; });
    takeKeyboard();
    (this->*chosen->first)();
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Monkey::paintTwoLabels() {
    const Canvas& canvas = mWindow->canvas();
    takeKeyboard();
    std::ignore = QTest::qWaitForWindowActive(mWindow.get(), 1000); // The keys choose the labels.
    trigger("fit");
    trigger("brush");
    // A wide second stroke would cover the first.
    for (QSpinBox* field : mWindow->findChildren<QSpinBox*>()) {
        if (field->accessibleName() == "Brush size") {
            field->setValue(4);
        }
    }
    const int besideDivider = canvas.width() / 2 + 15;
    for (const int number : {1, 2}) {
        selectLabel(number);
        paintFrom(canvas.mapTo(mWindow.get(), QPoint(besideDivider, canvas.height() * number / 3)));
    }
}

void Monkey::comeToRest() {
    note("come to rest");
    if (mHeldButton) {
        toggleButton();
    }
    mWindow->worker().setPaused(false);
    // Stepping and converging are meant to give another result.
    if (std::exchange(mSolverWasSteered, false)) {
        mWindow->worker().restart();
    }
    do {
        while (!mWindow->isIdle()) {
            QTest::qWait(5);
        }
        mWindow->canvas().grabFramebuffer();
        QApplication::processEvents();
    } while (!mWindow->isIdle());
}

std::string Monkey::trail() const {
    std::string text;
    for (const std::string& action : mTrail) {
        text += action + '\n';
    }
    return text;
}

void Monkey::openWindow() {
    mWindow = std::make_unique<MainWindow>(mBackends, startingParameters());
    QObject::connect(&mWindow->worker(), &Worker::updated, [this](Update update) {
        if (!update.frame) {
            update.frame = mLatest.frame;
        }
        mLatest = std::move(update);
    });
    for (const char* name : {"step", "converge"}) {
        QObject::connect(mWindow->findChild<QAction*>(name), &QAction::triggered,
                         [this] { mSolverWasSteered = true; });
    }
    mWindow->setGeometry(0, 0, 900, 560);
    mWindow->restoreLayout();
    mWindow->show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(mWindow.get()));
}

/// With no window manager, nothing else hands it back after a dialog.
void Monkey::takeKeyboard() {
    if (!mWindow->isActiveWindow()) {
        mWindow->activateWindow();
    }
}

void Monkey::note(const QString& action) {
    constexpr std::size_t remembered = 60;
    mTrail.push_back(action.toStdString());
    if (mTrail.size() > remembered) {
        mTrail.pop_front();
    }
}

QPoint Monkey::somewhereOnCanvas() {
    const Canvas& canvas = mWindow->canvas();
    const QPoint point{mDice.between(0, canvas.width() - 1), mDice.between(0, canvas.height() - 1)};
    return canvas.mapTo(mWindow.get(), point);
}

void Monkey::paintStroke() {
    if (mDice.oneIn(3)) {
        trigger("brush");
    }
    paintFrom(somewhereOnCanvas());
}

void Monkey::editObjects() {
    trigger(mDice.oneOf(std::array{"selectObjects", "cutObjects", "newObject", "matteBrush"}));
    paintFrom(somewhereOnCanvas());
    trigger(mDice.oneOf(std::array{"mergeObjects", "deleteObjects", "splitLabel", "brush"}));
}

void Monkey::paintFrom(QPoint point) {
    note("stroke");
    QTest::mouseMove(mWindow->windowHandle(), point);
    QTest::mousePress(mWindow->windowHandle(), Qt::LeftButton, {}, point);
    for (int moves = mDice.between(0, 3); moves > 0; --moves) {
        point = {std::clamp(point.x() + mDice.between(-50, 50), 0, mWindow->width() - 1),
                 std::clamp(point.y() + mDice.between(-50, 50), 0, mWindow->height() - 1)};
        QTest::mouseMove(mWindow->windowHandle(), point);
    }
    QTest::mouseRelease(mWindow->windowHandle(), Qt::LeftButton, {}, point);
}

void Monkey::moveMouse() {
    note("move");
    QTest::mouseMove(mWindow->windowHandle(), somewhereOnCanvas());
}

/// Other actions then fall in the middle of a gesture.
void Monkey::toggleButton() {
    note(mHeldButton ? "release" : "press");
    if (const auto held = std::exchange(mHeldButton, std::nullopt)) {
        QTest::mouseRelease(mWindow->windowHandle(), *held, {}, somewhereOnCanvas());
    } else {
        mHeldButton =
            mDice.oneOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton, Qt::RightButton});
        QTest::mousePress(mWindow->windowHandle(), *mHeldButton, {}, somewhereOnCanvas());
    }
}

void Monkey::turnWheel() {
    note("wheel");
    const QPointF point = mWindow->canvas().mapFrom(mWindow.get(), somewhereOnCanvas());
    const QPoint turn{0, 120 * mDice.between(-2, 2)};
    QWheelEvent event(point, mWindow->canvas().mapToGlobal(point), {}, turn, {},
                      mDice.oneIn(2) ? Qt::ShiftModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&mWindow->canvas(), &event);
}

void Monkey::chooseLabel() {
    selectLabel(mDice.between(1, 4));
}

void Monkey::selectLabel(int number) {
    note(QString("label %1").arg(number));
    if (std::cmp_greater(number, mWindow->document().labels().size())) {
        trigger("addLabel");
    } else {
        QTest::keyClick(mWindow->windowHandle(), static_cast<Qt::Key>(Qt::Key_0 + number));
    }
}

void Monkey::pressKey() {
    const Qt::Key key =
        mDice.oneIn(3)
            ? mDice.oneOf(std::array{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Space, Qt::Key_Tab,
                                     Qt::Key_Backspace, Qt::Key_Left, Qt::Key_Down, Qt::Key_D, Qt::Key_A})
            : static_cast<Qt::Key>(mDice.between(Qt::Key_0, Qt::Key_BracketRight));
    note("key " + QKeySequence(key).toString());
    QTest::keyClick(mWindow->windowHandle(), key);
}

void Monkey::undoAndRedo() {
    for (const char* name : {"undo", "redo"}) {
        for (int times = mDice.between(0, 3); times > 0; --times) {
            trigger(name);
        }
    }
}

void Monkey::deleteLabel() {
    paintStroke();
    trigger("deleteLabel");
}

void Monkey::runCommand() {
    QList<QAction*> commands = entriesBelow(*mWindow->menuBar());
    commands.removeIf([](const QAction* action) {
        return action->menu() || !action->isEnabled() || action->objectName() == "quit";
    });
    trigger(*mDice.oneOf(commands));
}

void Monkey::openFile() {
    const QString name = mFiles.somethingToOpen(mDice);
    note("open " + name);
    mWindow->openCommands().open({name});
}

void Monkey::changeControl() {
    note("change " + changeAnyControl(*mWindow, mDice));
}

void Monkey::rearrangeDock() {
    QDockWidget& dock = *mDice.oneOf(mWindow->findChildren<QDockWidget*>());
    note("dock " + dock.objectName());
    if (mDice.oneIn(2) && dock.features().testFlag(QDockWidget::DockWidgetFloatable)) {
        dock.setFloating(!dock.isFloating());
    }
    dock.setVisible(!mDice.oneIn(5));
    dock.raise();
}

void Monkey::resizeWindow() {
    note("resize");
    const QSize size{mDice.between(300, 1100), mDice.between(200, 700)};
    mWindow->resize(size);
}

/// In mid-solve. Work that was saved on the way out must come back.
void Monkey::closeWindow() {
    paintStroke();
    note("close");
    const bool asks = mWindow->document().hasUnsavedWork();
    if (!mWindow->close()) {
        return;
    }
    const std::filesystem::path file = mWindow->document().file();
    if (asks && mDialogs.lastAnswerOnSaving() == QMessageBox::Save) {
        EXPECT_EQ(strokesOf(io::readProject(file)), strokesOf(mWindow->document().snapshot())) << trail();
    }
    mWindow.reset();
    mLatest = {};
    openWindow();
    if (mHeldButton) {
        toggleButton(); // Or Qt would send all later clicks to one widget.
    }
    mWindow->openCommands().open({file.empty() ? mFiles.somethingToOpen(mDice) : fromPath(file)});
}

void Monkey::wait() {
    note("wait");
    QTest::qWait(mDice.between(1, 40));
}

void Monkey::trigger(QAction& action) {
    note("command " + action.text());
    action.trigger();
}

} // namespace daub::gui
