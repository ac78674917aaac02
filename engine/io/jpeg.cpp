#include "engine/io/jpeg.h"

#include "engine/io/pixels.h"

#include <cstdio>

#include <jerror.h>
#include <jpeglib.h>

namespace daub::io {
namespace {

[[noreturn]] void throwJpegError(j_common_ptr codec) {
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    throw Error(std::string("damaged JPEG (") + message + ")");
}

void onJpegMessage(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    // Many cameras write stray bytes or odd headers around pixels that are whole.
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        throwJpegError(codec);
    }
}

struct JpegDecoder {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct codec{};

    JpegDecoder() {
        codec.err = jpeg_std_error(&errors);
        errors.error_exit = throwJpegError;
        errors.emit_message = onJpegMessage;
        jpeg_create_decompress(&codec);
    }
    ~JpegDecoder() { jpeg_destroy_decompress(&codec); }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
};

/// JPEG stores inks inverted, so that each is already the light it lets through.
void applyBlackInk(std::span<std::uint8_t> row) {
    for (std::size_t pixel = 0; pixel < row.size(); pixel += 4) {
        for (int ink = 0; ink < 3; ++ink) {
            row[pixel + ink] = static_cast<std::uint8_t>((row[pixel + ink] * row[pixel + 3] + 127) / 255);
        }
    }
}

} // namespace

bool isJpeg(ByteView file) {
    return file.size() >= 2 && file[0] == 0xFF && file[1] == 0xD8;
}

Raster<float> decodeJpeg(ByteView file) {
    JpegDecoder decoder;
    jpeg_decompress_struct& codec = decoder.codec;
    jpeg_mem_src(&codec, file.data(), file.size());
    jpeg_read_header(&codec, TRUE);
    const Size size{static_cast<int>(codec.image_width), static_cast<int>(codec.image_height)};
    requireReadableSize(size);
    if (codec.out_color_space == JCS_UNKNOWN) {
        throw Error("a JPEG with " + std::to_string(codec.num_components) + " channels is not supported");
    }
    jpeg_start_decompress(&codec);

    const int step = codec.output_components;
    Raster<float> samples(size, step == 1 ? 1 : 3);
    Bytes row(static_cast<std::size_t>(size.width) * step);
    for (int y = 0; y < size.height; ++y) {
        JSAMPROW rowStart = row.data();
        jpeg_read_scanlines(&codec, &rowStart, 1);
        if (codec.out_color_space == JCS_CMYK) {
            applyBlackInk(row);
        }
        spreadRow(row.data(), step, samples.view(), y);
    }
    return samples;
}

} // namespace daub::io
