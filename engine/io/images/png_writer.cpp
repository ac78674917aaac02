#include "engine/io/images/png.h"

#include "engine/io/files/text.h"
#include "engine/io/images/png_codec.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace daub::io {
namespace {

class PngWriter : public PngCodec {
public:
    PngWriter(Size size, int bits, int colourType) : PngCodec(Direction::Write), mHeight(size.height) {
        png_set_write_fn(
            get(), &mFile,
            [](png_structp writing, png_bytep data, std::size_t count) {
                Bytes& target = *static_cast<Bytes*>(png_get_io_ptr(writing));
                target.insert(target.end(), data, data + count);
            },
            [](png_structp /*writing*/) {});
        png_set_IHDR(get(), info(), size.width, size.height, bits, colourType, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    }

    /// `rowAt(y)` points to a row's samples, in this machine's byte order.
    template <typename RowAt>
    Bytes finish(RowAt rowAt) {
        png_write_info(get(), info());
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(get());
        }
        for (int y = 0; y < mHeight; ++y) {
            png_write_row(get(), reinterpret_cast<png_const_bytep>(rowAt(y)));
        }
        png_write_end(get(), nullptr);
        return std::move(mFile);
    }

    /// Label maps are long runs, which need neither a filter nor a search for matches.
    Bytes finishWithRuns(const Raster<std::uint8_t>& values) {
        png_set_filter(get(), 0, PNG_FILTER_NONE);
        png_set_compression_strategy(get(), Z_RLE);
        return finish([&](int y) { return values.view().row(y); });
    }

private:
    int mHeight;
    Bytes mFile;
};

std::string_view colourSpaceOf(ByteView profile) {
    constexpr std::size_t offset = 16;
    return profile.size() < offset + 4 ? "" : asText(profile).substr(offset, 4);
}

} // namespace

Bytes encodeLabelPng(const LabelMap& labels) {
    PngWriter png(labels.size(), 8, PNG_COLOR_TYPE_GRAY);
    if (2 * std::ranges::count(labels.values(), 255) > std::ssize(labels.values())) {
        std::string key(labelMapKey);
        png_text text{};
        text.compression = PNG_TEXT_COMPRESSION_NONE;
        text.key = key.data();
        png_set_text(png.get(), png.info(), &text, 1);
    }
    return png.finishWithRuns(labels);
}

Bytes encodeGreyPng(const Raster<std::uint8_t>& shades) {
    return PngWriter(shades.size(), 8, PNG_COLOR_TYPE_GRAY).finish([&](int y) {
        return shades.view().row(y);
    });
}

Bytes encodeIndexedPng(const Raster<std::uint8_t>& indices, std::span<const Rgba> palette) {
    PngWriter png(indices.size(), 8, PNG_COLOR_TYPE_PALETTE);
    std::vector<png_color> colours(palette.size());
    std::ranges::transform(palette, colours.begin(), [](Rgba entry) {
        return png_color{entry.red, entry.green, entry.blue};
    });
    png_set_PLTE(png.get(), png.info(), colours.data(), static_cast<int>(colours.size()));
    return png.finishWithRuns(indices);
}

template <typename Sample>
Bytes encodeColourPng(const Raster<Pixel<Sample>>& pixels, Alpha alpha, const ImageDetails& source) {
    const ByteView profile = source.colourProfile;
    const bool grey = colourSpaceOf(profile) == "GRAY" &&
                      std::ranges::all_of(pixels.values(), [](const Pixel<Sample>& pixel) {
                          return pixel[0] == pixel[1] && pixel[0] == pixel[2];
                      });
    const bool hasAlpha = alpha == Alpha::Kept;
    PngWriter png(pixels.size(), 8 * sizeof(Sample),
                  (grey ? 0 : PNG_COLOR_MASK_COLOR) | (hasAlpha ? PNG_COLOR_MASK_ALPHA : 0));
    if (grey || colourSpaceOf(profile) == "RGB ") {
        // A damaged profile then costs only itself.
        png_set_benign_errors(png.get(), 1);
        png_set_option(png.get(), PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
        png_set_iCCP(png.get(), png.info(), "ICC profile", PNG_COMPRESSION_TYPE_BASE, profile.data(),
                     profile.size());
    }
    if (const auto& resolution = source.resolution) {
        const auto perMetre = [](double perInch) {
            return std::lround(std::min<double>(perInch * inchesPerMetre, PNG_UINT_31_MAX));
        };
        png_set_pHYs(png.get(), png.info(), perMetre(resolution->acrossPerInch),
                     perMetre(resolution->downPerInch), PNG_RESOLUTION_METER);
    }
    // Several times faster than the default, and little larger.
    png_set_compression_level(png.get(), 1);
    const int width = pixels.size().width;
    const int colours = grey ? 1 : 3;
    const int step = colours + (hasAlpha ? 1 : 0);
    std::vector<Sample> row(static_cast<std::size_t>(width) * step + 1);
    return png.finish([&](int y) {
        for (int x = 0; x < width; ++x) {
            *std::copy_n(pixels(x, y).begin(), colours, &row[x * step]) = pixels(x, y)[3];
        }
        return row.data();
    });
}

template Bytes encodeColourPng(const Raster<Pixel<std::uint8_t>>&, Alpha, const ImageDetails&);
template Bytes encodeColourPng(const Raster<Pixel<std::uint16_t>>&, Alpha, const ImageDetails&);

} // namespace daub::io
