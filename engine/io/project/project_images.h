// Finding, reading and relinking a project's images.
#pragma once

#include "engine/base/monitor.h"
#include "engine/data/image.h"
#include "engine/data/volume.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/project/project.h"

namespace daub::io {

class ArraySource;

struct LoadedImage {
    std::shared_ptr<const Image> image;
    std::string hash; ///< Of the file as it is now.
    int pageCount = 1;
    /// Null for a picture. Otherwise `image` is its first section.
    std::shared_ptr<const Volume> volume = {};
    std::string axes = {}; ///< As `shortAxes` gives them, if it was read whole.

    /// Of its strokes and results.
    Size size() const { return volume ? sliceOf(volume->layout().extent) : image->size(); }
    int slices() const { return volume ? volume->layout().slices() : 1; }
};

/// Whether all of its file or folder is one array, and not one of its pages.
bool isReadWhole(const ProjectImage& entry);
/// The hash that it would have in that place; empty if that cannot be read.
std::string hashFor(const ProjectImage& entry, const std::filesystem::path& place);

/// Throws Error naming file and cause, also if it has work on it and another hash than recorded.
LoadedImage loadImage(const ProjectImage& entry);
/// The same for one that is read whole, as a volume however small it is.
LoadedImage loadVolume(const ProjectImage& entry);
/// Or one of its slices as a picture.
LoadedImage loadSlice(const ProjectImage& entry, int slice);
/// The same for an array that is in no project. It has no hash.
LoadedImage loadArray(std::shared_ptr<const ArraySource> source, const std::optional<Spacing>& spacing,
                      bool asVolume);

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
