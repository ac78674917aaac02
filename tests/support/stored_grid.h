#pragma once

#include "tests/reference/reference.h"

#include <string>

namespace daub::test {

/// A .npy file, by its path from the root of the source, which DAUB_SOURCE_DIR may have moved.
reference::Grid storedGrid(const std::string& path);

} // namespace daub::test
