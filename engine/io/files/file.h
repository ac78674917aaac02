#pragma once

#include "engine/base/error.h"

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace daub::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Whether both exist and are one file or folder, under any names or links.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// Throws Error if writing `output` would replace `input`.
void requireDifferentFiles(const std::filesystem::path& output, const std::filesystem::path& input);

/// In lower case, with the dot.
std::string extensionOf(const std::filesystem::path& path);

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
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    void commit();

private:
    void write(ByteView contents);
    [[noreturn]] void fail(int errorNumber) const;

    std::filesystem::path mName;
    std::filesystem::path mDestination; ///< Where the name leads, if it is a link.
    std::filesystem::path mTemporary;
};

} // namespace daub::io
