#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace daub::io {

/// Files that must not be overwritten, under any of their names or links.
class InputFiles {
public:
    /// One that does not exist is ignored.
    void add(const std::filesystem::path& path);
    /// Throws Error if writing `output` would replace one of them.
    void requireNoneIs(const std::filesystem::path& output) const;

private:
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::filesystem::path> mByDeviceAndInode;
};

} // namespace daub::io
