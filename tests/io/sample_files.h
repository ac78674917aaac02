// The files that the write_*.py scripts made during the build.
#pragma once

#include <QImage>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace daub::test {

inline std::filesystem::path samplePath(const std::string& name) {
    return std::filesystem::path(DAUB_SAMPLES_DIR) / name;
}

/// Sorted, and never empty.
inline std::vector<std::filesystem::path> samplesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(samplePath(folder)), {});
    if (paths.empty()) {
        throw std::runtime_error("there are no samples in " + folder.string());
    }
    std::ranges::sort(paths);
    return paths;
}

inline QImage readWithQt(const std::filesystem::path& path) {
    return QImage(QString::fromStdString(path.string()));
}

} // namespace daub::test
