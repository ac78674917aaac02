#pragma once

#include "engine/image.h"

#include <filesystem>

namespace daub::io {

/// Reads a picture, upright, recognising its format by content. Throws Error naming file and cause.
Image readImage(const std::filesystem::path& path);

/// Whether the extension, in any case, is one that pictures readable here usually have.
bool hasImageExtension(const std::filesystem::path& path);

} // namespace daub::io
