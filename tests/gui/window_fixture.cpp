#include "tests/gui/window_fixture.h"

#include "cuda/cuda_backend.h"
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "tests/support/read_back.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QScreen>
#include <QSettings>

namespace daub::gui {

BackendChoice bestBackend() {
    try {
        return {makeCudaBackend(), nullptr, {}};
    } catch (const Error& failure) {
        return {makeCpuBackend(), nullptr, failure.what()};
    }
}

bool eventually(const std::function<bool()>& condition) {
    constexpr int patienceMilliseconds = 30000;
    return QTest::qWaitFor(condition, patienceMilliseconds);
}

QList<QAction*> entriesBelow(const QWidget& menu) {
    QList<QAction*> entries;
    for (QAction* action : menu.actions()) {
        if (!action->isSeparator()) {
            entries << action << (action->menu() ? entriesBelow(*action->menu()) : QList<QAction*>());
        }
    }
    return entries;
}

QImage WindowFixture::discPicture(int scale) {
    QImage picture(pictureSize.width * scale, pictureSize.height * scale, QImage::Format_RGB32);
    QRandomGenerator grain(1);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const bool inside = std::hypot(x - 150 * scale, y - 100 * scale) < 60 * scale;
            const int noise = grain.bounded(8);
            picture.setPixel(x, y, inside ? qRgb(200 + noise, 190, 170) : qRgb(60, 40 + noise, 70));
        }
    }
    return picture;
}

void WindowFixture::TearDown() {
    EXPECT_TRUE(mAnswers.empty()) << "an expected dialog never appeared";
    EXPECT_EQ(mLatest.error, "");
    mLatest = {};
    mWindow.reset();
    QSettings().clear();
    std::filesystem::remove_all(journalFolder());
}

void WindowFixture::showWindow(const BackendChoice& backends, DisplayOptions display) {
    mWindow.reset();
    mWindow = std::make_unique<MainWindow>(backends, Parameters{}, display);
    QObject::connect(&mWindow->worker(), &Worker::updated, [this](const Update& update) {
        mLatest = update;
        ++mUpdateCount;
    });
    mDialogWatch.callOnTimeout(mWindow.get(), [this] { answerDialog(); });
    mDialogWatch.start(10);

    // The real pointer would hover among the simulated one's events.
    QCursor::setPos(mWindow->screen()->geometry().bottomRight());
    mWindow->setGeometry(0, 0, 1060, 620);
    mWindow->show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(mWindow.get()));
    awaitDialogs();
}

void WindowFixture::openPicture(const QImage& picture) {
    if (!mWindow) {
        showWindow();
    }
    ASSERT_TRUE(picture.save(file("picture.png")));
    const bool asks = mWindow->document().hasUnsavedWork();
    if (asks) {
        willAnswer(QMessageBox::Discard);
    }
    mWindow->openCommands().open({file("picture.png")});
    settle();
    if (asks) {
        awaitDialogs();
    }
}

void WindowFixture::drop(const QString& name) {
    QMimeData content;
    content.setUrls({QUrl::fromLocalFile(name)});
    const QPoint point = canvas().geometry().center();
    QDragEnterEvent enter(point, Qt::CopyAction, &content, Qt::LeftButton, {});
    QDropEvent dropping(point, Qt::CopyAction, &content, Qt::LeftButton, {});
    QCoreApplication::sendEvent(mWindow->windowHandle(), &enter);
    QCoreApplication::sendEvent(mWindow->windowHandle(), &dropping);
    settle();
    awaitDialogs();
}

void WindowFixture::step(Qt::Key letter, Qt::KeyboardModifiers modifiers) {
    key(letter, modifiers);
    settle();
}

void WindowFixture::command(Qt::Key letter, Qt::KeyboardModifiers more) {
    step(letter, Qt::ControlModifier | more);
    awaitDialogs();
}

void WindowFixture::command(const QString& name) {
    find<QAction>(name)->trigger();
    settle();
    awaitDialogs();
}

void WindowFixture::showTab(const QString& dock) {
    find<QDockWidget>(dock)->raise();
    QApplication::processEvents();
}

void WindowFixture::paintBothLabels() {
    key(Qt::Key_1);
    stroke({30, 30}, {30, 170});
    stroke({270, 30}, {280, 120});
    key(Qt::Key_2);
    stroke({120, 90}, {180, 90});
    settle();
}

void WindowFixture::segment(const QImage& picture) {
    openPicture(picture);
    paintBothLabels();
}

void WindowFixture::settle() {
    const auto idle = [this] { return mWindow->isIdle(); };
    // Drawing a frame can change the display path, which asks the worker for another.
    do {
        ASSERT_TRUE(eventually(idle));
        canvas().grabFramebuffer();
        QApplication::processEvents();
    } while (!idle());
}

QPoint WindowFixture::inWindow(Position position) {
    return canvas().mapTo(mWindow.get(), canvas().view().toWidget(position).toPoint());
}

void WindowFixture::press(Position position, Qt::MouseButton button) {
    moveTo(position);
    QTest::mousePress(mWindow->windowHandle(), button, {}, inWindow(position));
}

void WindowFixture::moveTo(Position position) {
    QTest::mouseMove(mWindow->windowHandle(), inWindow(position));
}

void WindowFixture::release(Position position, Qt::MouseButton button) {
    QTest::mouseRelease(mWindow->windowHandle(), button, {}, inWindow(position));
}

void WindowFixture::stroke(Position from, Position to) {
    drag(inWindow(from), inWindow(to));
}

void WindowFixture::click(const QWidget* widget, std::optional<QPoint> point) {
    QTest::mouseClick(mWindow->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(mWindow.get(), point.value_or(widget->rect().center())));
}

void WindowFixture::drag(QPoint from, QPoint to, Qt::MouseButton button) {
    QWindow* window = mWindow->windowHandle();
    QTest::mouseMove(window, from);
    QTest::mousePress(window, button, {}, from);
    QTest::mouseMove(window, (from + to) / 2);
    QTest::mouseMove(window, to);
    QTest::mouseRelease(window, button, {}, to);
}

void WindowFixture::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(mWindow->windowHandle(), key, modifiers);
}

void WindowFixture::type(const QString& text) {
    key(Qt::Key_A, Qt::ControlModifier);
    for (const QChar character : text) {
        QTest::keyClick(mWindow->windowHandle(), character.toLatin1());
    }
    key(Qt::Key_Return);
    QApplication::processEvents();
}

QColor WindowFixture::shownAt(Position position) {
    const ViewTransform& view = canvas().view();
    const QPointF point = view.origin() + QPointF(position.x, position.y) * view.zoom();
    const QColor shown =
        canvas().grabFramebuffer().pixelColor(static_cast<int>(point.x()), static_cast<int>(point.y()));
    EXPECT_TRUE(shown.isValid()) << "that point is out of view";
    return shown;
}

QColor WindowFixture::photoAt(Position position) {
    return document().picture().display.pixelColor(static_cast<int>(position.x),
                                                   static_cast<int>(position.y));
}

bool WindowFixture::showsLabel(Position position, LabelId label) {
    const QColor shown = shownAt(position);
    const QColor photo = photoAt(position);
    const QColor colour = toQColor(document().findLabel(label)->colour);
    const double tint = label == document().background() ? 0 : canvas().settings().opacity;
    return std::ranges::all_of(std::array{&QColor::red, &QColor::green, &QColor::blue}, [&](auto channel) {
        const double expected = std::lerp((photo.*channel)(), (colour.*channel)(), tint);
        return std::abs((shown.*channel)() - expected) < 7; // the grain, when the view blends pixels
    });
}

void WindowFixture::willChooseFile(const QString& name) {
    willHandle([name](QWidget& dialog) {
        ASSERT_TRUE(qobject_cast<QFileDialog*>(&dialog));
        auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
        field->setText(name);
        // Queued, because accepting may open another dialog that has to be answered in turn.
        QMetaObject::invokeMethod(&dialog, "accept", Qt::QueuedConnection);
    });
}

void WindowFixture::willAnswer(QMessageBox::StandardButton button) {
    willHandle([this, button](QWidget& dialog) {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        ASSERT_TRUE(box && box->button(button));
        mLastMessage = box->text();
        QTest::mouseClick(box->button(button), Qt::LeftButton);
    });
}

void WindowFixture::willExportTo(const QString& target, const QString& format) {
    willHandle([this, target, format](QWidget& dialog) {
        if (auto* formats = find<QComboBox>("format", &dialog); !format.isEmpty()) {
            formats->setCurrentIndex(formats->findData(format));
        }
        find<QLineEdit>("target", &dialog)->setText(target);
        QMetaObject::invokeMethod(&dialog, "accept", Qt::QueuedConnection);
    });
}

void WindowFixture::willHandle(std::function<void(QWidget&)> answer) {
    mAnswers.push_back(std::move(answer));
}

void WindowFixture::awaitDialogs() {
    ASSERT_TRUE(eventually([this] { return mAnswers.empty() && !QApplication::activeModalWidget(); }));
    // With no window manager, nothing else hands the keyboard back.
    ASSERT_TRUE(eventually([this] {
        mWindow->activateWindow();
        QTest::qWait(20);
        return mWindow->isActiveWindow() || !mWindow->isVisible();
    }));
}

LabelMap WindowFixture::exportLabels(const QString& name) {
    willExportTo(file(name));
    command(Qt::Key_E);
    return io::readLabelMap(toPath(file(name)));
}

void WindowFixture::answerDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog || !dialog->windowHandle()->isExposed()) {
        return;
    }
    if (mAnswers.empty()) {
        ADD_FAILURE() << "unexpected dialog: " << dialog->windowTitle().toStdString();
        dialog->close();
        return;
    }
    const auto answer = std::move(mAnswers.front());
    mAnswers.pop_front();
    answer(*dialog);
}

} // namespace daub::gui
