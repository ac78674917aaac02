#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace daub::test {

/// An empty folder that is removed with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return mPath; }
    std::filesystem::path operator/(const std::string& name) const { return mPath / name; }

    /// Every file below it, relative to it, sorted.
    std::vector<std::string> files() const;
    std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& contents) const;

private:
    std::filesystem::path mPath;
};

} // namespace daub::test
