#pragma once

#include <QMainWindow>
#include <functional>

namespace daub::gui {

/// Tells the user how some work went.
class Notices : public QObject {
    Q_OBJECT

public:
    explicit Notices(QMainWindow& window) : mWindow(window) {}

    /// Shows a busy cursor meanwhile, and `failure` with its cause if it throws.
    bool attempt(const QString& failure, const std::function<void()>& action);
    void warn(const QString& failure, const QString& cause);
    void announce(const QString& message);

protected:
    QMainWindow& window() const { return mWindow; }

private:
    QMainWindow& mWindow;
};

} // namespace daub::gui
