#pragma once

#include "engine/io/files/file.h"
#include "engine/io/project/project.h"

#include <set>

namespace daub {

/// Looks for a project's missing images in `elsewhere`, which may be empty, and in the folder of its file.
/// Returns a note for the user if it finds any.
std::string findMovedImages(io::Project& project, const std::filesystem::path& file,
                            const std::filesystem::path& elsewhere);

/// A project whose strokes segment other images.
class ModelProject {
public:
    /// Its images may have moved to `imageFolder`. Throws Error.
    ModelProject(const std::filesystem::path& file, const std::filesystem::path& imageFolder);

    /// From `findMovedImages`.
    const std::string& note() const { return mNote; }
    const std::filesystem::path& file() const { return mFile; }
    const std::string& hash() const { return mHash; }
    /// Never empty.
    std::set<int> paintedPages() const;
    /// With only the images that are painted or frozen.
    const io::Project& project() const { return mProject; }
    /// The painted image that this file is or has the content of, if there is one. Any thread may ask.
    std::optional<std::size_t> find(const std::filesystem::path& file, const std::string& hash,
                                    int page) const;
    /// The project and all its images, painted or not.
    const io::InputFiles& files() const { return mFiles; }

private:
    std::filesystem::path mFile;
    std::string mHash;
    io::InputFiles mFiles;
    io::Project mProject;
    std::vector<io::ProjectImage> mUnpainted;
    std::string mNote;
};

} // namespace daub
