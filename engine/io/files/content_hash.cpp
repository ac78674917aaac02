#include "engine/io/files/content_hash.h"

#include "engine/io/files/hex.h"

#include <openssl/sha.h>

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

} // namespace daub::io
