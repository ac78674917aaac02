// Finding, reading and relinking a project's images.
#pragma once

#include "engine/base/monitor.h"
#include "engine/data/image.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/project/project.h"

namespace daub::io {

struct LoadedImage {
    std::shared_ptr<const Image> image;
    std::string hash; ///< Of the file as it is now.
    int pageCount = 1;
};

/// Throws Error naming file and cause, also if it has work on it and another hash than recorded.
LoadedImage loadImage(const ProjectImage& entry);

struct Relinking {
    std::vector<std::size_t> moved;   ///< The images that were given a new path.
    std::vector<std::size_t> missing; ///< Those that are still not found.
};

/// Looks in and below `folders` for each image whose file is gone, or is painted and has changed: by its
/// hash, under any name, or by its name if it has no strokes and its hash is unknown or nowhere found.
Relinking relink(Project& project, std::span<const std::filesystem::path> folders,
                 const Monitor& monitor = unwatched);

/// A different stem for each image's exported files: its own, unless others have that too.
std::vector<std::string> exportStems(std::span<const ProjectImage> images);

} // namespace daub::io
