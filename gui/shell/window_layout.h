#pragma once

#include <QMainWindow>

namespace daub::gui {

/// Remembers the window's place and the arrangement of its panels from one run to the next.
class WindowLayout {
public:
    /// The present arrangement becomes the one that `reset` goes back to.
    explicit WindowLayout(QMainWindow& window) : mWindow(window), mStandard(window.saveState()) {}

    void restore();
    void remember() const;
    void reset();

private:
    QMainWindow& mWindow;
    QByteArray mStandard;
};

} // namespace daub::gui
