// The files that `daub --generate` prints.
#pragma once

#include "app/manual/outline.h"

namespace daub::app {

std::string manPage(const CommandOutline& program);
std::string bashCompletion(const CommandOutline& program);
std::string zshCompletion(const CommandOutline& program);

} // namespace daub::app
