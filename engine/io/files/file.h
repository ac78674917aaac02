#pragma once

#include "engine/base/error.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace daub::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// False if that cannot be found out.
bool isRegularFile(const std::filesystem::path& path);

bool isFolder(const std::filesystem::path& path);
/// The path itself if it exists, or else the file that it leads into, as with the datasets of an HDF5 file.
std::filesystem::path containerOf(const std::filesystem::path& path);
/// Whether both exist and are one file or folder, under any names or links.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// Throws Error if writing `output` would replace `input`.
void requireDifferentFiles(const std::filesystem::path& output, const std::filesystem::path& input);

/// Files that must not be overwritten, under any of their names or links.
class InputFiles {
public:
    /// One that does not exist is ignored.
    void add(const std::filesystem::path& path);
    /// Throws Error if writing `output` would replace one of them.
    void requireNoneIs(const std::filesystem::path& output) const;
    /// The same for an output that may be a folder, and goes with all that is in it.
    void requireNoneWithin(const std::filesystem::path& output) const;

private:
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::filesystem::path> mByDeviceAndInode;
};

/// In lower case, with the dot.
std::string extensionOf(const std::filesystem::path& path);

/// In any case. The extension, such as ".nii.gz", is in lower case.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

/// Throws Error with the cause alone; `parseFile` adds the file's name.
Bytes readBytes(const std::filesystem::path& path);

/// Returns `parse(contents)`, naming the file in any Error.
template <typename Parse>
auto parseFile(const std::filesystem::path& path, Parse parse) {
    return withContext("cannot read " + path.string(), [&] { return parse(ByteView(readBytes(path))); });
}

/// Contents written in full beside their destination, which they replace in one step on `commit`.
/// Until then, and after any failure, the destination is untouched. Every save goes through this.
class PendingFile {
public:
    PendingFile(std::filesystem::path destination, ByteView contents);
    /// For contents too large for memory, which `fill` writes to the empty file that it is given.
    PendingFile(std::filesystem::path destination,
                const std::function<void(const std::filesystem::path&)>& fill);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    void commit();

private:
    void write(ByteView contents);

    std::filesystem::path mName;
    std::filesystem::path mDestination; ///< Where the name leads, if it is a link.
    std::filesystem::path mTemporary;
};

/// Throws Error now, and not after the work, if the file could not be written.
inline void requireWritable(const std::filesystem::path& file) {
    const PendingFile trial(file, ByteView());
}

} // namespace daub::io
