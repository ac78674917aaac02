#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace daub::gui {

/// Lowers the calling thread's priority, so that on few cores input and drawing go first.
/// The back end's threads inherit this; failure is harmless.
inline void yieldToInput() {
    constexpr int yielding = 10;
    setpriority(PRIO_PROCESS, gettid(), yielding);
}

} // namespace daub::gui
