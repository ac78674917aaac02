// The .daub file. docs/development/stored-formats.md gives its layout.
#pragma once

#include "engine/io/project/project.h"

namespace daub::io {

constexpr int projectFormatVersion = 3;

/// Paths are stored relative to `folder`, which is absolute.
Bytes encodeProject(const Project& project, const std::filesystem::path& folder);
/// Throws Error naming the cause, which may be a newer version.
Project decodeProject(ByteView file, const std::filesystem::path& folder);

/// `hash`, if given, receives the `contentHash` of what was read.
Project readProject(const std::filesystem::path& path, std::string* hash = nullptr);
/// Returns the `contentHash` of what it wrote. On failure it throws Error and leaves any earlier file whole.
/// It never replaces one of the images.
std::string writeProject(const std::filesystem::path& path, const Project& project);

} // namespace daub::io
