// Zip files in memory.
#pragma once

#include "engine/io/files/file.h"

#include <memory>

struct zip;

namespace daub::io {

struct ZipEntry {
    std::string name;
    ByteView contents;
};

/// Uncompressed and with a fixed date, so that the same entries always give the same bytes.
Bytes encodeZip(std::span<const ZipEntry> entries);

/// Reads a file that must outlive it. Failures throw Error.
class ZipReader {
public:
    explicit ZipReader(ByteView file);

    bool has(const std::string& name) const;
    /// All that one reader unpacks is limited in proportion to the file's size.
    Bytes read(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> mArchive;
    std::size_t mAllowance;
};

} // namespace daub::io
