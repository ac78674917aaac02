// The images, folders and projects that were opened or saved last.
#pragma once

#include <filesystem>
#include <vector>

namespace daub::gui {

/// Newest first.
std::vector<std::filesystem::path> recentFiles();
void addRecentFile(const std::filesystem::path& path);
void clearRecentFiles();

} // namespace daub::gui
