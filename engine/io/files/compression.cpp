#include "engine/io/files/compression.h"

#include <blosc.h>
#include <zlib.h>
#include <zstd.h>

namespace daub::io {
namespace {

/// zlib's window, with the flag that asks for a gzip header.
constexpr int windowBitsOf(Compression method) {
    return MAX_WBITS + (method == Compression::Gzip ? 16 : 0);
}

z_stream streamBetween(ByteView source, Bytes& target) {
    z_stream stream{};
    stream.next_in = const_cast<Bytef*>(source.data());
    stream.avail_in = static_cast<uInt>(source.size());
    stream.next_out = target.data();
    stream.avail_out = static_cast<uInt>(target.size());
    return stream;
}

} // namespace

Bytes compressed(ByteView bytes, Compression method) {
    if (method == Compression::None) {
        return {bytes.begin(), bytes.end()};
    }
    // More than any of them adds to noise.
    Bytes packed(bytes.size() + bytes.size() / 64 + 1024);
    std::size_t size = 0;
    if (method == Compression::Zstd) {
        size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1);
    } else if (method == Compression::Blosc) {
        size = blosc_compress_ctx(1, BLOSC_NOSHUFFLE, 1, bytes.size(), bytes.data(), packed.data(),
                                  packed.size(), "zstd", 0, 1);
    } else if (z_stream stream = streamBetween(bytes, packed);
               deflateInit2(&stream, 1, Z_DEFLATED, windowBitsOf(method), 8, Z_DEFAULT_STRATEGY) == Z_OK) {
        size = deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0;
        deflateEnd(&stream);
    }
    if (size == 0 || size > packed.size()) {
        throw Error("the data cannot be compressed");
    }
    return {packed.data(), packed.data() + size};
}

Bytes decompressed(ByteView bytes, Compression method, std::size_t size) {
    Bytes plain(size);
    std::size_t length = 0;
    if (method == Compression::None) {
        plain.assign(bytes.begin(), bytes.end());
        length = bytes.size();
    } else if (method == Compression::Zstd) {
        length = ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size());
    } else if (method == Compression::Blosc) {
        const bool isSound =
            blosc_cbuffer_validate(bytes.data(), bytes.size(), &length) == 0 && length == size;
        length = isSound ? blosc_decompress_ctx(bytes.data(), plain.data(), size, 1) : 0;
    } else if (z_stream stream = streamBetween(bytes, plain);
               inflateInit2(&stream, windowBitsOf(method)) == Z_OK) {
        length = inflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0;
        inflateEnd(&stream);
    }
    if (length != size) {
        throw Error("its data are cut short or damaged");
    }
    return plain;
}

} // namespace daub::io
