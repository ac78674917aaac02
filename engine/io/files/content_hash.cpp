#include "engine/io/files/content_hash.h"

#include "engine/io/files/hex.h"
#include "engine/io/files/opened_file.h"
#include "engine/io/files/text.h"

#include <openssl/sha.h>

#include <set>

namespace daub::io {

std::string contentHash(ByteView file) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    if (SHA256(file.data(), file.size(), digest.data()) == nullptr) {
        throw Error("OpenSSL cannot compute SHA-256");
    }
    return hexOf(digest);
}

std::string hashOfFile(const std::filesystem::path& path) {
    try {
        std::error_code problem;
        return contentHash(file_size(path, problem) == 0 ? Bytes() : readBytes(path));
    } catch (const Error&) {
        return {};
    }
}

std::string sampledHash(const std::filesystem::path& path) try {
    std::string digest;
    if (isFolder(path)) {
        std::set<std::filesystem::path> names;
        for (const auto& entry : std::filesystem::directory_iterator(path)) {
            // Other programs add label images to an OME-Zarr, and file managers leave hidden files.
            if (const std::string name = entry.path().filename();
                (!name.starts_with('.') || name.starts_with(".z")) && name != "labels") {
                names.insert(name);
            }
        }
        for (std::size_t index = 0; const std::filesystem::path& name : names) {
            // Links to folders could lead round in a circle.
            const bool isSampled = (index < 2 || index == names.size() / 2) &&
                                   !(is_symlink(path / name) && isFolder(path / name));
            digest += name.string() + '/' + (isSampled ? sampledHash(path / name) : "");
            ++index;
        }
        return contentHash(bytesOf(digest));
    }
    constexpr std::uint64_t mostWhole = 256'000'000;
    constexpr std::size_t parts = 128;
    constexpr std::size_t partBytes = 1 << 15;
    const OpenedFile file(containerOf(path));
    if (file.size() <= mostWhole) {
        return contentHash(file.start(mostWhole));
    }
    for (std::size_t part = 0; part <= parts; ++part) {
        digest += contentHash(file.read((file.size() - partBytes) * part / parts, partBytes));
    }
    return contentHash(bytesOf(digest + std::to_string(file.size())));
} catch (const std::runtime_error&) {
    return {};
}

std::string stampOf(const std::filesystem::path& path) {
    std::error_code unknown;
    auto newest = last_write_time(containerOf(path), unknown);
    for (std::filesystem::recursive_directory_iterator entry(path, unknown); entry != end(entry);
         entry.increment(unknown)) {
        newest = std::max(newest, entry->last_write_time(unknown));
    }
    return std::to_string(newest.time_since_epoch().count());
}

} // namespace daub::io
