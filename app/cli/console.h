// Messages to the person at the terminal. They go to standard error, one line each.
#pragma once

#include "engine/base/monitor.h"
#include "engine/stages/segmenter.h"

#include <string>

namespace daub::app {

/// With control characters, which a file's name may hold, replaced.
std::string printable(std::string text);

void say(const std::string& message);
void sayIfAny(const std::string& message);
void complain(const std::string& problem);

/// Says how far work has come, once it has taken some seconds and then now and again.
Monitor progressLines();

/// Such as "CPU (2 threads, AVX2) because no NVIDIA driver is installed".
std::string describeBackend(const BackendChoice& backends);

} // namespace daub::app
