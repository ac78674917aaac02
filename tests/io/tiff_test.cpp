// libtiff writes the variants, and Qt is the independent reader of orientations and of our own files.
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/tiff/tiff_reader.h"
#include "engine/io/images/tiff/tiff_writer.h"
#include "tests/io/project/support.h"
#include "tests/io/qt_oracle.h"
#include "tests/support/read_back.h"

#include <QImageReader>
#include <tiffio.h>

#include <bit>
#include <numeric>

namespace daub::test {
namespace {

struct TiffVariant {
    int bits = 8;
    int format = SAMPLEFORMAT_UINT;
    int samples = 1;
    int model = PHOTOMETRIC_MINISBLACK;
    int compression = COMPRESSION_NONE;
    bool planar = false;
    bool tiled = false;
    const char* mode = "w";
    std::function<void(TIFF*)> addTags = [](TIFF* /*tiff*/) {};
};

using StoredBits = std::function<std::uint64_t(int x, int y, int sample)>;

constexpr Size tiffSize{37, 23};

std::uint64_t patternAt(int x, int y, int sample) {
    return 3 * x + 4 * y + 9 * sample;
}

void appendSample(io::Bytes& row, std::size_t& usedBits, std::uint64_t value, int bits) {
    if (bits % 8 == 0) {
        std::memcpy(&row[usedBits / 8], &value, bits / 8);
        usedBits += bits;
        return;
    }
    for (int bit = bits - 1; bit >= 0; --bit, ++usedBits) {
        row[usedBits / 8] |= (value >> bit & 1) << (7 - usedBits % 8);
    }
}

void writeTiffPage(TIFF* tiff, const TiffVariant& variant, const StoredBits& stored) {
    const Size chunk{variant.tiled ? 16 : tiffSize.width, 16};
    for (const auto& [tag, value] : std::initializer_list<std::pair<int, int>>{
             {TIFFTAG_IMAGEWIDTH, tiffSize.width},
             {TIFFTAG_IMAGELENGTH, tiffSize.height},
             {TIFFTAG_BITSPERSAMPLE, variant.bits},
             {TIFFTAG_SAMPLEFORMAT, variant.format},
             {TIFFTAG_SAMPLESPERPIXEL, variant.samples},
             {TIFFTAG_PHOTOMETRIC, variant.model},
             {TIFFTAG_COMPRESSION, variant.compression},
             {TIFFTAG_PLANARCONFIG, variant.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
             {variant.tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, 16},
             {variant.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16}}) {
        TIFFSetField(tiff, tag, value);
    }
    variant.addTags(tiff);
    const int together = variant.planar ? 1 : variant.samples;
    for (int first = 0, index = 0; first < variant.samples; first += together) {
        for (int top = 0; top < tiffSize.height; top += chunk.height) {
            for (int left = 0; left < tiffSize.width; left += chunk.width) {
                io::Bytes bytes(chunk.area() * together * 8);
                std::size_t used = 0;
                for (int y = top; y < top + chunk.height && (variant.tiled || y < tiffSize.height); ++y) {
                    for (int i = 0; i < chunk.width * together; ++i) {
                        appendSample(bytes, used, stored(left + i / together, y, first + i % together),
                                     variant.bits);
                    }
                    used = (used + 7) / 8 * 8;
                }
                (variant.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, index++, bytes.data(),
                                                                               used / 8);
            }
        }
    }
    TIFFWriteDirectory(tiff);
}

auto withExtraSample(std::uint16_t role) {
    return [role](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &role); };
}

class TiffTest : public testing::Test {
protected:
    io::Bytes made(const TiffVariant& variant, const StoredBits& stored = patternAt) const {
        TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), variant.mode);
        writeTiffPage(tiff, variant, stored);
        TIFFClose(tiff);
        return io::readBytes(folder / "a.tif");
    }

    static void expectSamples(const io::Bytes& file, int channels, auto expected, double tolerance = 0) {
        const Raster<double> samples = io::TiffReader(file).samples<double>();
        ASSERT_EQ(samples.size(), tiffSize);
        ASSERT_EQ(samples.count(), channels);
        for (int c = 0; c < channels; ++c) {
            for (int y = 0; y < tiffSize.height; ++y) {
                for (int x = 0; x < tiffSize.width; ++x) {
                    ASSERT_NEAR(samples(x, y, c), expected(x, y, c), tolerance) << x << " " << y << " " << c;
                }
            }
        }
    }

    static double scaledPattern(int x, int y, int sample) { return patternAt(x, y, sample) / 255.0; }

    ScratchFolder folder;
};

TEST_F(TiffTest, EveryLayoutAndLosslessCompressionReadsAlike) {
    for (const int compression :
         {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
        for (const char* mode : {"wl", "wb", "w8"}) {
            for (int layout = 0; layout < 4; ++layout) {
                const TiffVariant variant{.bits = 16,
                                          .samples = 5,
                                          .compression = compression,
                                          .planar = layout % 2 == 1,
                                          .tiled = layout >= 2,
                                          .mode = mode};
                expectSamples(made(variant), 5,
                              [](int x, int y, int c) { return patternAt(x, y, c) / 65535.0; });
            }
        }
    }
}

TEST_F(TiffTest, TheGreatestIntegerOfAnyDepthIsOne) {
    for (const int bits : {1, 2, 4, 8, 12, 16, 32}) {
        SCOPED_TRACE(bits);
        const std::int64_t full = (std::int64_t{1} << bits) - 1;
        const auto stored = [&](int x, int y, int c) -> std::int64_t { return ~patternAt(x, y, c) & full; };
        expectSamples(made({.bits = bits, .samples = 2}, stored), 2,
                      [&](int x, int y, int c) { return 1.0 * stored(x, y, c) / full; });
        expectSamples(made({.bits = bits, .model = PHOTOMETRIC_MINISWHITE, .tiled = true}, stored), 1,
                      [&](int x, int y, int c) { return 1.0 * (full - stored(x, y, c)) / full; });
        if (bits >= 8) {
            expectSamples(
                made({.bits = bits, .format = SAMPLEFORMAT_INT}, [](int x, int y, int) { return x - y; }), 1,
                [&](int x, int y, int) { return 1.0 * (x - y) / (full >> 1); });
        }
    }
}

TEST_F(TiffTest, FloatsStayAsTheyAre) {
    const auto value = [](int x, int y, int) { return 100.25 * x - y; };
    expectSamples(made({.bits = 64, .format = SAMPLEFORMAT_IEEEFP},
                       [&](int x, int y, int c) { return std::bit_cast<std::uint64_t>(value(x, y, c)); }),
                  1, value);
    expectSamples(
        made({.bits = 32, .format = SAMPLEFORMAT_IEEEFP},
             [&](int x, int y, int c) { return std::bit_cast<std::uint32_t, float>(value(x, y, c)); }),
        1, value);
    expectSamples(made({.bits = 16, .format = SAMPLEFORMAT_IEEEFP}, [](int, int, int) { return 0xC100; }), 1,
                  [](int, int, int) { return -2.5; });
}

TEST_F(TiffTest, TheDeclaredModelTellsAlphaFromInkAndBand) {
    const auto rgbAnd = [](std::uint16_t role) {
        return TiffVariant{.samples = 4, .model = PHOTOMETRIC_RGB, .addTags = withExtraSample(role)};
    };
    expectSamples(made(rgbAnd(EXTRASAMPLE_UNASSALPHA)), 3, scaledPattern);
    EXPECT_EQ(io::readImage(folder / "a.tif").colourModel(), ColourModel::Srgb);
    expectSamples(made(rgbAnd(EXTRASAMPLE_UNSPECIFIED)), 4, scaledPattern);
    EXPECT_EQ(io::readImage(folder / "a.tif").colourModel(), ColourModel::Channels);
    expectSamples(
        made(rgbAnd(EXTRASAMPLE_ASSOCALPHA)), 3,
        [](int x, int y, int c) { return scaledPattern(x, y, c) / scaledPattern(x, y, 3); }, 1e-12);
    expectSamples(
        made({.samples = 4, .model = PHOTOMETRIC_SEPARATED}), 3,
        [](int x, int y, int c) { return (1 - scaledPattern(x, y, c)) * (1 - scaledPattern(x, y, 3)); },
        1e-12);
}

TEST_F(TiffTest, PalettesOfEachConventionGiveTheSameColours) {
    for (const int gain : {1, 256, 257}) {
        std::array<std::uint16_t, 256 + 2> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = i % 256 * gain;
        }
        const auto addTags = [&](TIFF* tiff) {
            TIFFSetField(tiff, TIFFTAG_COLORMAP, &table[0], &table[1], &table[2]);
        };
        expectSamples(made({.model = PHOTOMETRIC_PALETTE, .addTags = addTags}), 3,
                      [](int x, int y, int c) { return (patternAt(x, y, 0) + c) / 255.0; });
    }
}

TEST_F(TiffTest, JpegInYCbCrBecomesRgb) {
    const auto addTags = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB); };
    expectSamples(
        made({.samples = 3, .model = PHOTOMETRIC_YCBCR, .compression = COMPRESSION_JPEG, .addTags = addTags}),
        3, scaledPattern, 0.02);
}

TEST_F(TiffTest, EveryOrientationComesOutUpright) {
    for (int code = 1; code <= 8; ++code) {
        const io::Bytes file = made({.addTags = [&](TIFF* tiff) {
            TIFFSetField(tiff, TIFFTAG_ORIENTATION, code);
            TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 4.0);
            TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
            TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 2.0);
        }});
        QImageReader reader(QString::fromStdString((folder / "a.tif").string()));
        reader.setAutoTransform(true);
        EXPECT_EQ(io::decodeImage(file).samples(), imageOf(reader.read()).samples()) << code;
        EXPECT_EQ(io::TiffReader(file).calibration(),
                  (Calibration{code <= 4 ? 0.25 : 0.5, code <= 4 ? 0.5 : 0.25, "cm"}));
    }
}

TEST_F(TiffTest, WrittenPagesKeepTheirValuesAndCalibration) {
    Raster<std::uint16_t> pages({900, 700}, 3);
    std::iota(pages.values().begin(), pages.values().end(), 0);
    const Calibration calibration{0.25, 0.5, "µm"};
    const io::Bytes file = io::encodeTiff(pages, calibration);
    EXPECT_THAT(io::asText(file), testing::HasSubstr("\nunit=\\u00B5m\n"));
    EXPECT_EQ(io::TiffReader(file).calibration(), calibration);
    EXPECT_EQ(io::TiffReader(io::encodeTiff(pages)).calibration(), std::nullopt);
    EXPECT_EQ(io::countTiffPages(file), 3);
    EXPECT_EQ(io::TiffReader(file, 2).samples<float>()(899, 699), pages(899, 699, 2) / 65535.0F);
    EXPECT_THAT([&] { io::TiffReader(file, 3); }, refusesWith("no page 3"));
    const QImage first = QImage::fromData(file.data(), file.size());
    ASSERT_EQ(first.format(), QImage::Format_Grayscale16);
    EXPECT_EQ(imageOf(first).samples(), io::decodeImage(file).samples());
}

TEST_F(TiffTest, DamageIsAnErrorAndPrintsNothing) {
    io::Bytes file = made({.compression = COMPRESSION_ADOBE_DEFLATE});
    const io::Bytes stack = io::encodeTiff(Raster<float>(tiffSize, 3));
    testing::internal::CaptureStderr();
    for (std::size_t length = 4; length < file.size() - 4; ++length) {
        EXPECT_THROW(io::decodeImage(std::span(file).first(length)), Error) << length;
    }
    std::fill_n(file.begin() + 8, 20, 0xFF);
    EXPECT_THAT([&] { io::decodeImage(file); }, refusesWith("damaged"));
    EXPECT_THROW(io::countTiffPages(std::span(stack).first(stack.size() / 2)), Error);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(TiffTest, AHugeImageIsRefusedFromItsHeader) {
    made({.compression = COMPRESSION_LZW});
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "r+");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 20'000'000);
    TIFFRewriteDirectory(tiff);
    TIFFClose(tiff);
    EXPECT_THAT([&] { io::readImage(folder / "a.tif"); }, refusesWith("250 megapixels"));
}

} // namespace
} // namespace daub::test
