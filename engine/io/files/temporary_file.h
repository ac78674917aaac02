#pragma once

#include <filesystem>

namespace daub::io {

/// A new hidden name in the folder, for a file that is about to be renamed. A program that is killed leaves
/// such a file behind, so the first call for each folder deletes those that are more than a day old.
std::filesystem::path temporaryFileIn(const std::filesystem::path& folder);

} // namespace daub::io
