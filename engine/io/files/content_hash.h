#pragma once

#include "engine/io/files/file.h"

namespace daub::io {

/// SHA-256, in hexadecimal.
std::string contentHash(ByteView file);

/// The same of a file; empty if it cannot be read.
std::string hashOfFile(const std::filesystem::path& path);
/// The same for a file of up to 256 MB. That of a larger one, or of a folder, rests on its sizes and on parts
/// from all over it, so that a slide opens at once.
std::string sampledHash(const std::filesystem::path& path);
/// Changes whenever the file is written, or any in the folder.
std::string stampOf(const std::filesystem::path& path);

} // namespace daub::io
