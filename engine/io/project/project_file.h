// The .daub file. docs/projects.md gives its layout.
#pragma once

#include "engine/io/project/project.h"

namespace daub::io {

constexpr int projectFormatVersion = 2;

/// Paths are stored relative to `folder`, which is absolute.
Bytes encodeProject(const Project& project, const std::filesystem::path& folder);
/// Throws Error naming the cause, which may be a newer version.
Project decodeProject(ByteView file, const std::filesystem::path& folder);

Project readProject(const std::filesystem::path& path);
/// On failure it throws Error and leaves any earlier file whole. It never replaces one of the images.
void writeProject(const std::filesystem::path& path, const Project& project);

} // namespace daub::io
