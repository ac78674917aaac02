#include "engine/io/images/png.h"

#include "engine/io/images/exif.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/png_codec.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <bit>

namespace daub::io {
namespace {

class PngReader {
public:
    explicit PngReader(ByteView file) : mRemaining(file) {
        png_set_read_fn(codec(), &mRemaining, [](png_structp reading, png_bytep target, std::size_t count) {
            ByteView& remaining = *static_cast<ByteView*>(png_get_io_ptr(reading));
            if (count > remaining.size()) {
                remaining = {};
                png_error(reading, "the file ends too early");
            }
            std::copy_n(remaining.begin(), count, target);
            remaining = remaining.subspan(count);
        });
        png_read_info(codec(), mPng.info());
        requireReadableSize(size());
    }

    png_structp codec() const { return mPng.get(); }
    Size size() const {
        return {static_cast<int>(png_get_image_width(codec(), mPng.info())),
                static_cast<int>(png_get_image_height(codec(), mPng.info()))};
    }

    int bitDepth() const { return png_get_bit_depth(codec(), mPng.info()); }
    int channels() const { return png_get_channels(codec(), mPng.info()); }
    /// Whether one grey value or colour stands for transparency.
    bool hasColourKey() const { return png_get_valid(codec(), mPng.info(), PNG_INFO_tRNS) != 0; }

    /// Empty unless the pixels are indices into it.
    std::vector<Rgba> palette() const {
        png_colorp colours = nullptr;
        int count = 0;
        if (png_get_color_type(codec(), mPng.info()) == PNG_COLOR_TYPE_PALETTE) {
            png_get_PLTE(codec(), mPng.info(), &colours, &count);
        }
        png_bytep alphas = nullptr;
        int alphaCount = 0;
        png_get_tRNS(codec(), mPng.info(), &alphas, &alphaCount, nullptr);
        std::vector<Rgba> entries(count);
        for (int index = 0; index < count; ++index) {
            entries[index] = {colours[index].red, colours[index].green, colours[index].blue,
                              index < alphaCount ? alphas[index] : png_byte{255}};
        }
        return entries;
    }

    std::optional<PrintResolution> resolution() const {
        const double across = png_get_x_pixels_per_meter(codec(), mPng.info()) / inchesPerMetre;
        const double down = png_get_y_pixels_per_meter(codec(), mPng.info()) / inchesPerMetre;
        return across > 0 && down > 0 ? std::optional(PrintResolution{across, down}) : std::nullopt;
    }

    Bytes colourProfile() const {
        png_charp name = nullptr;
        int compression = 0;
        png_bytep profile = nullptr;
        png_uint_32 length = 0;
        png_get_iCCP(codec(), mPng.info(), &name, &compression, &profile, &length);
        return {profile, profile + length};
    }

    bool hasText(std::string_view key) const {
        png_textp texts = nullptr;
        const int count = png_get_text(codec(), mPng.info(), &texts, nullptr);
        return std::any_of(texts, texts + count, [&](const png_text& text) { return text.key == key; });
    }

    /// EXIF data may follow the pixels, so ask after `readRows`.
    Orientation orientation() const {
        png_bytep exif = nullptr;
        png_uint_32 length = 0;
        png_get_eXIf_1(codec(), mPng.info(), &length, &exif);
        return orientationInExif({exif, length});
    }

    /// Decodes with the transformations set so far, and calls `take(samples, channels, y)` for each
    /// row, with 8-bit or 16-bit samples.
    template <typename Take>
    void readRows(Take take) {
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(codec());
        }
        const int passes = png_set_interlace_handling(codec());
        png_read_update_info(codec(), mPng.info());
        if (bitDepth() == 16) {
            readPasses<std::uint16_t>(passes, take);
        } else {
            readPasses<std::uint8_t>(passes, take);
        }
        try {
            png_read_end(codec(), mPng.info());
        } catch (const Error&) {
            // Every pixel has been read, so the file may end here.
            if (!mRemaining.empty()) {
                throw;
            }
        }
    }

private:
    template <typename Sample, typename Take>
    void readPasses(int passes, Take take) {
        const auto [width, height] = size();
        // An interlaced file fills in every row on each pass, so all must be kept.
        Raster<Sample> rows({width * channels(), passes > 1 ? height : 1});
        for (int pass = 1; pass <= passes; ++pass) {
            for (int y = 0; y < height; ++y) {
                Sample* row = rows.view().row(passes > 1 ? y : 0);
                png_read_row(codec(), reinterpret_cast<png_bytep>(row), nullptr);
                if (pass == passes) {
                    take(row, channels(), y);
                }
            }
        }
    }

    PngCodec mPng{PngCodec::Direction::Read};
    ByteView mRemaining;
};

template <typename Sample>
LabelId labelOfPixel(const Sample* pixel, int channels, Point where) {
    const bool hasAlpha = channels % 2 == 0;
    if (hasAlpha && pixel[channels - 1] == 0) {
        return unpainted;
    }
    const auto complaint = [&](const std::string& what) {
        return Error("pixel (" + std::to_string(where.x) + ", " + std::to_string(where.y) + ") " + what);
    };
    if (channels >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2])) {
        throw complaint("is coloured, but label ids must be grey values or palette indices");
    }
    if (const int value = pixel[0]; value >= labelIdCount) {
        throw complaint("has the value " + std::to_string(value) + ", but label ids end at 255");
    }
    return static_cast<LabelId>(pixel[0]);
}

} // namespace

bool isPng(ByteView file) {
    return !file.empty() && png_sig_cmp(file.data(), 0, file.size()) == 0;
}

StoredImage decodePng(ByteView file) {
    PngReader reader(file);
    StoredImage stored;
    if (std::vector<Rgba> palette = reader.palette(); !palette.empty()) {
        stored = blankIndexedImage(reader.size(), std::move(palette));
    } else if (reader.hasColourKey()) {
        png_set_expand(reader.codec());
        stored = blankImage(reader.size(), reader.channels() + 1, reader.bitDepth() == 16 ? 65535 : 255);
    } else {
        stored = blankImage(reader.size(), reader.channels(), (1 << reader.bitDepth()) - 1);
    }
    const int levels = (1 << reader.bitDepth()) - 1;
    png_set_packing(reader.codec());
    reader.readRows([&](const auto* row, int channels, int y) {
        if (stored.palette.empty()) {
            storeRow(row, channels, stored, y);
        } else {
            std::copy_n(row, stored.size().width, stored.indices.view().row(y));
        }
    });
    // Expanding a colour key has also widened any smaller depth to 8 bits.
    stored.details.fullScale = levels;
    stored.details.resolution = reader.resolution();
    stored.details.colourProfile = reader.colourProfile();
    stored.orientation = reader.orientation();
    stored.whiteIsAnId = reader.hasText(labelMapKey);
    return stored;
}

LabelMap decodeLabelPng(ByteView file) {
    if (!isPng(file)) {
        throw Error("it is not a PNG file");
    }
    PngReader reader(file);
    png_set_packing(reader.codec());
    LabelMap labels(reader.size());
    reader.readRows([&](const auto* row, int channels, int y) {
        const int width = labels.size().width;
        if (channels == 1 && sizeof(*row) == 1) {
            std::copy_n(row, width, labels.view().row(y));
            return;
        }
        for (int x = 0; x < width; ++x) {
            labels(x, y) = labelOfPixel(row + x * channels, channels, {x, y});
        }
    });
    return labels;
}

ImageFormat pngFormat() {
    return {{".png"}, isPng, onePage(decodePng)};
}

} // namespace daub::io
