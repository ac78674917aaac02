// How a project file refers to images, so that they are found again after a move.
#pragma once

#include "engine/io/project/project.h"

namespace daub::io {

/// Absolute and without links, as far as it exists and can be read.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// The way from a folder to an image that climbs least, with links followed or not.
std::filesystem::path pathFromFolder(const std::filesystem::path& image, const std::filesystem::path& folder);

/// Sets `path` and `secondGuess` from what a project in `folder` says. `absolute` may be empty.
void locateImage(ProjectImage& image, const std::filesystem::path& folder,
                 const std::filesystem::path& relative, const std::filesystem::path& absolute);

} // namespace daub::io
