#include "engine/io/images/jpeg.h"

#include "engine/io/files/text.h"
#include "engine/io/images/exif.h"
#include "engine/io/images/image_format.h"

#include <cstdio>
#include <cstdlib>

#include <fstream>
#include <jerror.h>
#include <jpeglib.h>
#include <turbojpeg.h>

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
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC;
    if (code == JWRN_JPEG_EOF) {
        // If pixels of this scan are missing too, another warning follows.
        ++codec->err->num_warnings;
    } else if (level < 0 && !harmless) {
        throwJpegError(codec);
    }
}

constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;

struct JpegDecoder {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct codec{};

    /// Reads the header.
    explicit JpegDecoder(ByteView file) : JpegDecoder() {
        jpeg_mem_src(&codec, file.data(), file.size());
        jpeg_save_markers(&codec, exifMarker, 0xFFFF);
        jpeg_save_markers(&codec, profileMarker, 0xFFFF);
        jpeg_read_header(&codec, TRUE);
    }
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

ByteView exifOf(const jpeg_decompress_struct& codec) {
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        if (const ByteView data(marker->data, marker->data_length); asText(data).starts_with(exifPrefix)) {
            return data;
        }
    }
    return {};
}

std::optional<PrintResolution> resolutionOfJpeg(const jpeg_decompress_struct& codec) {
    if (codec.density_unit == 0 || codec.X_density == 0 || codec.Y_density == 0) {
        return resolutionInExif(exifOf(codec));
    }
    const double unitsPerInch = codec.density_unit == 2 ? 2.54 : 1;
    return PrintResolution{codec.X_density * unitsPerInch, codec.Y_density * unitsPerInch};
}

Bytes profileOfJpeg(jpeg_decompress_struct& codec) {
    JOCTET* profile = nullptr;
    unsigned length = 0;
    jpeg_read_icc_profile(&codec, &profile, &length);
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(profile, std::free);
    return {profile, profile + length};
}

/// A file that ends between two scans draws no complaint, and neither does cut arithmetic coding.
bool hasEveryScan(const jpeg_decompress_struct& codec) {
    for (int channel = 0; channel < codec.num_components; ++channel) {
        if (codec.comp_info[channel].quant_table == nullptr ||
            (codec.progressive_mode != FALSE && std::ranges::count(codec.coef_bits[channel], 0) < DCTSIZE2)) {
            return false;
        }
    }
    return codec.arith_code == FALSE;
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

bool isJpeg(ByteView file) {
    return file.size() >= 2 && file[0] == 0xFF && file[1] == 0xD8;
}

/// Missing or corrupt pixel data throws Error, where most decoders would fill in grey.
StoredImage decodeJpeg(ByteView file) {
    JpegDecoder decoder(file);
    jpeg_decompress_struct& codec = decoder.codec;
    const Size size{static_cast<int>(codec.image_width), static_cast<int>(codec.image_height)};
    if (codec.out_color_space == JCS_UNKNOWN) {
        throw Error("a JPEG with " + std::to_string(codec.num_components) + " channels is not supported");
    }
    if (isUnmarkedYcck(codec)) {
        codec.jpeg_color_space = JCS_YCCK;
    }
    StoredImage stored = blankImage(size, codec.num_components == 1 ? 1 : 3, 255);
    stored.orientation = orientationInExif(exifOf(codec));
    stored.details.resolution = resolutionOfJpeg(codec);
    stored.details.colourProfile = profileOfJpeg(codec);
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
    if (decoder.errors.num_warnings > 0 && !hasEveryScan(codec)) {
        throw Error("damaged JPEG (the file ends too early)");
    }
    return stored;
}

} // namespace

bool isTurnedByTag(const std::filesystem::path& path) try {
    if (std::ifstream(path).get() != 0xFF) {
        return false; // Spares reading a huge file of another kind.
    }
    const Bytes file = readBytes(path);
    const auto [mirror, flip, turn] = orientationInExif(exifOf(JpegDecoder(file).codec));
    return mirror || flip || turn;
} catch (const Error&) {
    return false;
}

Bytes encodeColourJpeg(const Raster<Pixel<std::uint8_t>>& pixels) {
    constexpr int quality = 95;
    const auto [width, height] = pixels.size();
    if (std::max(width, height) > JPEG_MAX_DIMENSION) {
        throw Error("a JPEG cannot be " + describe(pixels.size()));
    }
    const std::unique_ptr<void, decltype(&tjDestroy)> codec(tjInitCompress(), tjDestroy);
    unsigned char* file = nullptr;
    unsigned long length = 0;
    const int status = tjCompress2(codec.get(), pixels.values().front().data(), width, 0, height, TJPF_RGBX,
                                   &file, &length, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(file, tjFree);
    if (status != 0) {
        throw Error(std::string("cannot encode a JPEG (") + tjGetErrorStr2(codec.get()) + ")");
    }
    return {file, file + length};
}

ImageFormat jpegFormat() {
    return {{".jpeg", ".jpg"}, isJpeg, onePage(decodeJpeg)};
}

} // namespace daub::io
