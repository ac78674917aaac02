#pragma once

#include "gui/shell/main_window.h"
#include "gui/text.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>
#include <gtest/gtest.h>

#include <deque>

namespace daub::gui {

/// CUDA where there is a GPU, and otherwise the CPU. There is no fallback to hide a failure.
BackendChoice bestBackend();

/// Processes events until the condition holds; false if it never does.
bool eventually(const std::function<bool()>& condition);

/// Those of a menu or of the menu bar, and of every menu below it.
QList<QAction*> entriesBelow(const QWidget& menu);

/// A real window, driven through the window system's events.
class WindowFixture : public testing::Test {
protected:
    /// The test picture is a light disc on a dark ground, both slightly grainy.
    static constexpr Size pictureSize{301, 203};
    static constexpr Position inDisc{150.5, 125.5};
    static constexpr Position onGround{260.5, 160.5};
    static QImage discPicture(int scale = 1);
    static QImage samplePhoto() { return QImage(":/samples/coffee.png"); }

    void TearDown() override;

    void showWindow(const BackendChoice& backends = bestBackend(), DisplayOptions display = {});
    /// Saves it as "picture.png" and opens that, showing a window first if there is none.
    void openPicture(const QImage& picture = discPicture());
    /// An image, folder or project, as if it were dropped on the window.
    void drop(const QString& name);
    /// Label 1 on the ground and label 2 in the disc, which stays current.
    void showTab(const QString& dock);
    void paintBothLabels();
    /// Opens the picture, paints both labels and waits for the result.
    void segment(const QImage& picture = discPicture());
    void settle();
    /// Presses a key, and waits for the window to settle.
    void step(Qt::Key letter, Qt::KeyboardModifiers modifiers = {});
    /// Presses a key with Ctrl, and waits for all that follows from it.
    void command(Qt::Key letter, Qt::KeyboardModifiers more = {});
    /// The same for the command of that name.
    void command(const QString& name);

    Document& document() { return mWindow->document(); }
    Canvas& canvas() { return mWindow->canvas(); }
    LabelMap strokeMap() { return document().scribbles().toMap(); }
    QString file(const QString& name) const { return mFolder.filePath(name); }
    template <typename T>
    T* find(const QString& name, const QObject* parent = nullptr) {
        T* found = (parent ? parent : mWindow.get())->findChild<T*>(name);
        if (!found) {
            throw std::logic_error("the window has no " + name.toStdString());
        }
        return found;
    }
    /// The part of a setting's control that has this type.
    template <typename T>
    T* control(const QString& key) {
        return find<T>({}, find<QWidget>(key));
    }
    std::string textOf(const QString& label) { return find<QLabel>(label)->text().toStdString(); }

    QPoint inWindow(Position position);
    void press(Position position, Qt::MouseButton button = Qt::LeftButton);
    void moveTo(Position position);
    void release(Position position, Qt::MouseButton button = Qt::LeftButton);
    void stroke(Position from, Position to);
    void click(const QWidget* widget, std::optional<QPoint> point = {});
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces the text of the field that has the focus, and presses Enter.
    void type(const QString& text);

    /// What the canvas shows for a point of the image.
    QColor shownAt(Position position);
    QColor photoAt(Position position);
    /// Whether the overlay there is that label's colour at the current opacity.
    bool showsLabel(Position position, LabelId label);

    /// Each queues the answer to one dialog still to come.
    void willChooseFile(const QString& name);
    void willAnswer(QMessageBox::StandardButton button);
    /// In the export dialog; the format stays as it is unless one is named.
    void willExportTo(const QString& target, const QString& format = {});
    void willHandle(std::function<void(QWidget&)> answer);
    void awaitDialogs();
    LabelMap exportLabels(const QString& name);

    std::unique_ptr<MainWindow> mWindow;
    Update mLatest;
    int mUpdateCount = 0;
    QString mLastMessage; ///< Of the message box answered last.

private:
    void answerDialog();

    QTemporaryDir mFolder;
    QTimer mDialogWatch;
    std::deque<std::function<void(QWidget&)>> mAnswers;
};

} // namespace daub::gui
