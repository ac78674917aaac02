#pragma once

#include "engine/io/files/descriptor.h"
#include "engine/io/files/file.h"

namespace daub::io {

/// A file that is read in parts, by any thread. Failures throw Error with the cause alone.
class OpenedFile {
public:
    explicit OpenedFile(const std::filesystem::path& path);

    std::uint64_t size() const { return mSize; }
    Bytes read(std::uint64_t offset, std::size_t count) const;
    /// So many bytes, or all if it has fewer.
    Bytes start(std::size_t most) const { return read(0, std::min<std::uint64_t>(most, mSize)); }

private:
    Descriptor mFile;
    std::uint64_t mSize = 0;
};

} // namespace daub::io
