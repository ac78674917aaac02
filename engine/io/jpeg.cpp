#include "engine/io/jpeg.h"

#include "engine/io/text.h"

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

constexpr int exifMarker = JPEG_APP0 + 1;

Orientation orientationOfJpeg(const jpeg_decompress_struct& codec) {
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        if (const ByteView data(marker->data, marker->data_length); asText(data).starts_with(exifPrefix)) {
            return orientationInExif(data);
        }
    }
    return {};
}

/// Without Adobe's marker, YCCK shows only by having its two chroma channels at a lower resolution.
bool isUnmarkedYcck(const jpeg_decompress_struct& codec) {
    const auto density = [&](int channel) {
        return codec.comp_info[channel].h_samp_factor * codec.comp_info[channel].v_samp_factor;
    };
    return codec.num_components == 4 && codec.saw_Adobe_marker == FALSE &&
           std::max(density(1), density(2)) < std::min(density(0), density(3));
}

/// JPEG stores inks inverted, with or without Adobe's marker, so each is already the light it lets through.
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

StoredImage decodeJpeg(ByteView file) {
    JpegDecoder decoder;
    jpeg_decompress_struct& codec = decoder.codec;
    jpeg_mem_src(&codec, file.data(), file.size());
    jpeg_save_markers(&codec, exifMarker, 0xFFFF);
    jpeg_read_header(&codec, TRUE);
    const Size size{static_cast<int>(codec.image_width), static_cast<int>(codec.image_height)};
    if (codec.out_color_space == JCS_UNKNOWN) {
        throw Error("a JPEG with " + std::to_string(codec.num_components) + " channels is not supported");
    }
    if (isUnmarkedYcck(codec)) {
        codec.jpeg_color_space = JCS_YCCK;
    }
    StoredImage stored = blankImage(size, codec.num_components == 1 ? 1 : 3, 255);
    stored.orientation = orientationOfJpeg(codec);
    stored.lossy = true;
    jpeg_start_decompress(&codec);

    const int step = codec.output_components;
    Bytes row(static_cast<std::size_t>(size.width) * step);
    for (int y = 0; y < size.height; ++y) {
        JSAMPROW rowStart = row.data();
        jpeg_read_scanlines(&codec, &rowStart, 1);
        if (codec.out_color_space == JCS_CMYK) {
            applyBlackInk(row);
        }
        storeRow(row.data(), step, stored, y);
    }
    return stored;
}

} // namespace daub::io
