#include "app/project_model.h"

#include "app/console.h"
#include "engine/io/project/project_export.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_images.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace daub::app {

void findMovedImages(io::Project& project, const std::filesystem::path& file, const OptionalPath& elsewhere) {
    std::vector<std::filesystem::path> folders{absolute(file).parent_path()};
    if (elsewhere) {
        folders.insert(folders.begin(), absolute(*elsewhere));
    }
    if (const std::size_t moved = io::relink(project, folders).moved.size(); moved > 0) {
        say("Found " + std::to_string(moved) + " of the images of " + file.string() + " in a new place");
    }
}

void addModelOption(CLI::App& command, OptionalPath& project) {
    command
        .add_option("--model", project,
                    "Segment by what this project's strokes look like, starting from its parameters.")
        ->type_name("PROJECT.daub")
        ->excludes("--hmax-imprint-label");
    command.callback([&command] {
        if (command.count("--scribbles") + command.count("--model") == 0) {
            throw CLI::RequiredError("Without --model, --scribbles");
        }
    });
}

ProjectModel::ProjectModel(const std::filesystem::path& file, const std::filesystem::path& imageFolder,
                           const ModelOptions& flags, const BackendChoice& backends)
    : mFile(file), mProject(io::readProject(file, &mHash)), mLearner(backends) {
    mFiles.add(file);
    io::addImagesTo(mFiles, mProject);
    for (io::ProjectImage& entry : std::exchange(mProject.images, {})) {
        (entry.hasWork() ? mProject.images : mUnpainted).push_back(std::move(entry));
    }
    findMovedImages(mProject, file, imageFolder);
    io::addImagesTo(mFiles, mProject);
    mProject.parameters = flags.parameters(mProject.parameters);
    if (!mLearner.learn(mProject)) {
        throw Error("a model needs strokes of two labels, and " + file.string() + " has fewer");
    }
}

std::set<int> ProjectModel::paintedPages() const {
    std::set<int> pages;
    for (const io::ProjectImage& entry : mProject.images) {
        if (!entry.strokes.empty()) {
            pages.insert(entry.page);
        }
    }
    return pages;
}

std::optional<std::size_t> ProjectModel::find(const std::filesystem::path& file, const std::string& hash,
                                              int page) const {
    const auto hasContent = [&](const io::ProjectImage& entry) {
        return entry.hash == hash && entry.page == page;
    };
    // Copies of one picture may be painted differently, or not at all.
    const auto isFile = [&](const io::ProjectImage& entry) {
        return hasContent(entry) && io::isSameFile(entry.path, file);
    };
    auto found = std::ranges::find_if(mProject.images, isFile);
    if (found == mProject.images.end() && std::ranges::none_of(mUnpainted, isFile)) {
        found = std::ranges::find_if(mProject.images, hasContent);
    }
    return found == mProject.images.end() ? std::nullopt
                                          : std::optional<std::size_t>(found - mProject.images.begin());
}

std::shared_ptr<const Appearance> ProjectModel::appearanceFor(std::optional<std::size_t> ownImage) {
    return ownImage ? mLearner.modelFor(mProject, *ownImage) : mLearner.learn(mProject);
}

} // namespace daub::app
