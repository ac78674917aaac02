#pragma once

#include "engine/base/monitor.h"

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace daub::python {

namespace nb = nanobind;

/// Runs Python's signal handlers now and then, and throws Cancelled if one raises.
class SignalWatch {
public:
    void operator()(double /*share*/) {
        // Taking the lock may wait some milliseconds for a busy thread.
        constexpr std::chrono::milliseconds interval(50);
        if (std::this_thread::get_id() != mThread || Clock::now() - mChecked < interval) {
            return;
        }
        const nb::gil_scoped_acquire held;
        mChecked = Clock::now();
        if (PyErr_CheckSignals() != 0) {
            throw Cancelled();
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    std::thread::id mThread = std::this_thread::get_id();
    Clock::time_point mChecked = Clock::now();
};

/// Returns `work(monitor)`, done without the interpreter's lock. Ctrl+C stops it.
template <typename Work>
auto released(Work work) {
    try {
        const nb::gil_scoped_release unlocked;
        SignalWatch watch;
        return work(Monitor(std::ref(watch)));
    } catch (const Cancelled&) {
        throw nb::python_error();
    }
}

} // namespace daub::python
