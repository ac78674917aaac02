#pragma once

#include <string>

namespace daub::app {

/// "Qt 6.4.2, oneTBB 2021.8, ...": the loaded library's version where it can be asked, else its header's.
std::string libraryVersions();

} // namespace daub::app
