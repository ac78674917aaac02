#pragma once

#include <cstddef>
#include <filesystem>

namespace daub {

/// What the limits of a container or a cluster's job leave, by the files of /proc and /sys below `root`.
std::size_t controlGroupHeadroom(const std::filesystem::path& root);

/// What this process could still take without swapping or passing a limit set on it.
std::size_t availableHostBytes();

} // namespace daub
