#pragma once

#include "engine/base/monitor.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <memory>

namespace daub::gui {

/// Runs one piece of work at a time off the GUI thread. Pieces are numbered, and only the newest is ever
/// heard from; an older one is stopped when it next calls its monitor.
class Task : public QObject {
    Q_OBJECT

public:
    using Failure = std::function<void(const QString& cause)>;

    Task();
    ~Task() override;

    /// `work` takes a Monitor. Then `done` is given what it returned, or `failed` is told why it threw;
    /// both on the GUI thread.
    template <typename Work, typename Done>
    void start(Work work, Done done, const Failure& failed) {
        launch(
            [work = std::move(work), done = std::move(done)](const Monitor& monitor) -> Sequel {
                const auto result = std::make_shared<decltype(work(monitor))>(work(monitor));
                return [done, result] { done(std::move(*result)); };
            },
            failed);
    }
    void cancel();
    bool isBusy() const { return mBusy; }

signals:
    void busyChanged(bool busy);
    void progressed(int percent);

private:
    using Sequel = std::function<void()>;

    void launch(std::function<Sequel(const Monitor&)> work, Failure failed);
    /// Has the GUI thread run it, unless the piece of that number is superseded by then.
    void post(std::uint64_t number, Sequel sequel);
    void setBusy(bool busy);

    std::atomic<std::uint64_t> mNewest = 0;
    bool mBusy = false;
    QThreadPool mThread;
};

} // namespace daub::gui
