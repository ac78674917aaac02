#pragma once

#include "engine/io/files/file.h"

namespace daub::io {

/// SHA-256, in hexadecimal.
std::string contentHash(ByteView file);

/// The same of a file; empty if it cannot be read.
std::string hashOfFile(const std::filesystem::path& path);

} // namespace daub::io
