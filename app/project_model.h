#pragma once

#include "app/model_options.h"
#include "engine/io/input_files.h"
#include "engine/io/project/model_learner.h"

#include <set>

namespace daub::app {

/// Looks for a project's missing images in `elsewhere` and in the folder of its file.
void findMovedImages(io::Project& project, const std::filesystem::path& file, const OptionalPath& elsewhere);

/// Adds --model to a command that has --scribbles and the filters' flags, and requires one of the two.
void addModelOption(CLI::App& command, OptionalPath& project);

/// The project that --model names, whose strokes segment other images.
class ProjectModel {
public:
    /// Learns at once, with the project's parameters and the flags on top. Throws Error if that fails.
    ProjectModel(const std::filesystem::path& file, const std::filesystem::path& imageFolder,
                 const ModelOptions& flags, const BackendChoice& backends);

    const std::filesystem::path& file() const { return mFile; }
    const std::string& hash() const { return mHash; }
    /// Never empty.
    std::set<int> paintedPages() const;
    /// With only the images that are painted or frozen.
    const io::Project& project() const { return mProject; }
    /// The painted image that this file is or has the content of, if there is one. Any thread may ask.
    std::optional<std::size_t> find(const std::filesystem::path& file, const std::string& hash,
                                    int page) const;
    /// For one of the project's own images, what the window uses, which may be null.
    std::shared_ptr<const Appearance> appearanceFor(std::optional<std::size_t> ownImage);
    /// The project and all its images, painted or not.
    const io::InputFiles& files() const { return mFiles; }

private:
    std::filesystem::path mFile;
    std::string mHash;
    io::InputFiles mFiles;
    io::Project mProject;
    std::vector<io::ProjectImage> mUnpainted;
    io::ModelLearner mLearner;
};

} // namespace daub::app
