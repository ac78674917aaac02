#include "gui/tasks/task.h"

#include "engine/base/error.h"
#include "gui/tasks/thread_priority.h"
#include "gui/text.h"

#include <utility>

namespace daub::gui {

Task::Task() {
    mThread.setMaxThreadCount(1);
}

Task::~Task() {
    ++mNewest;
    mThread.waitForDone();
}

void Task::cancel() {
    ++mNewest;
    setBusy(false);
}

void Task::launch(std::function<Sequel(const Monitor&)> work, Failure failed) {
    mThread.start([this, number = ++mNewest, work = std::move(work), failed = std::move(failed)] {
        yieldToInput();
        std::atomic<int> reported = -1;
        const Monitor monitor = [&](double share) {
            if (number != mNewest) {
                throw Cancelled();
            }
            if (const int percent = static_cast<int>(100 * share); reported.exchange(percent) != percent) {
                post(number, [this, percent] { emit progressed(percent); });
            }
        };
        Sequel sequel;
        try {
            monitor(0);
            sequel = work(monitor);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            sequel = [failed, cause = toQString(causeOf(error))] { failed(cause); };
        }
        post(number, [this, sequel] {
            setBusy(false);
            sequel();
        });
    });
    setBusy(true);
}

void Task::post(std::uint64_t number, Sequel sequel) {
    QMetaObject::invokeMethod(this, [this, number, sequel = std::move(sequel)] {
        if (number == mNewest) {
            sequel();
        }
    });
}

void Task::setBusy(bool busy) {
    if (std::exchange(mBusy, busy) != busy) {
        emit busyChanged(busy);
    }
}

} // namespace daub::gui
