#include "engine/workspace/batch/model_project.h"

#include "engine/io/project/export_request.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_images.h"

#include <algorithm>
#include <utility>

namespace daub {

std::string findMovedImages(io::Project& project, const std::filesystem::path& file,
                            const std::filesystem::path& elsewhere) {
    std::vector<std::filesystem::path> folders{absolute(file).parent_path()};
    if (!elsewhere.empty()) {
        folders.insert(folders.begin(), absolute(elsewhere));
    }
    const std::size_t moved = io::relink(project, folders).moved.size();
    return moved == 0
               ? ""
               : "Found " + std::to_string(moved) + " of the images of " + file.string() + " in a new place";
}

ModelProject::ModelProject(const std::filesystem::path& file, const std::filesystem::path& imageFolder)
    : mFile(file), mProject(io::readProject(file, &mHash)) {
    mFiles.add(file);
    io::addImagesTo(mFiles, mProject);
    for (io::ProjectImage& entry : std::exchange(mProject.images, {})) {
        (entry.hasWork() ? mProject.images : mUnpainted).push_back(std::move(entry));
    }
    mNote = findMovedImages(mProject, file, imageFolder);
    io::addImagesTo(mFiles, mProject);
    mProject.current = 0;
}

std::set<int> ModelProject::paintedPages() const {
    std::set<int> pages;
    for (const io::ProjectImage& entry : mProject.images) {
        if (!entry.strokes.empty()) {
            pages.insert(entry.page);
        }
    }
    return pages;
}

std::optional<std::size_t> ModelProject::find(const std::filesystem::path& file, const std::string& hash,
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

} // namespace daub
