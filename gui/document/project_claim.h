#pragma once

#include <QLockFile>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace daub::gui {

/// A window's hold on its project's file. It keeps other windows from saving there, and this one from
/// replacing what another program has written since.
class ProjectClaim {
public:
    /// Empty if the project has no file, or another window had it first.
    const std::filesystem::path& file() const { return mFile; }
    /// Of the file as it was read or last saved.
    const std::string& hash() const { return mHash; }

    /// For a project that was read from `source` and belongs in `file`; either may be empty. Returns why the
    /// file cannot be had, if so.
    std::string open(const std::filesystem::path& file, const std::filesystem::path& source,
                     std::string hash);
    /// Calls `write`, which returns the new hash, and then holds that file. Throws Error instead if that
    /// could lose someone's work.
    void save(const std::filesystem::path& file, const std::function<std::string()>& write);

private:
    /// Throws Error if another window has it.
    std::shared_ptr<QLockFile> lockOn(const std::filesystem::path& file) const;

    std::filesystem::path mFile;
    std::filesystem::path mSource;
    std::string mHash;
    std::shared_ptr<QLockFile> mLock;
};

} // namespace daub::gui
