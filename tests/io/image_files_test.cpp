// Images as Pillow, OpenCV, tifffile, NumPy and ImageMagick write them.
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"
#include "tests/io/project/support.h"
#include "tests/io/qt_oracle.h"
#include "tests/io/sample_files.h"
#include "tests/support/read_back.h"

#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#include <fstream>

namespace daub::test {
namespace {

/// Of white, for a colour.
float shareAt(const Image& image, std::size_t index) {
    return image.samples().values()[index] /
           (image.colourModel() == ColourModel::Srgb ? image.range(0).high : 1);
}

float greatestDifference(const Image& first, const Image& second) {
    if (first.size() != second.size() || first.channels() != second.channels()) {
        return 1;
    }
    float greatest = 0;
    for (std::size_t index = 0; index < first.samples().values().size(); ++index) {
        greatest = std::max(greatest, std::abs(shareAt(first, index) - shareAt(second, index)));
    }
    return greatest;
}

/// A sample with some of its bytes replaced.
io::Bytes patched(const std::string& name, std::size_t start, const io::Bytes& bytes) {
    io::Bytes file = io::readBytes(samplePath(name));
    std::ranges::copy(bytes, &file[start]);
    return file;
}

TEST(ImageFiles, APictureSavedAnotherWayHasTheSameSamples) {
    for (const auto& group : samplesIn("same")) {
        const Image expected = imageOf(readWithQt(group / "reference.png"));
        for (const auto& path : samplesIn(group)) {
            SCOPED_TRACE(path);
            try {
                const Image image = io::readImage(path);
                // Dividing by alpha rounds once more.
                EXPECT_LE(greatestDifference(image, expected), path.stem() == "associated" ? 1e-7 : 0);
                EXPECT_EQ(image.colourModel(), expected.colourModel());
                EXPECT_TRUE(image.colourModel() == ColourModel::Srgb ||
                            image.form().ranges == expected.form().ranges);
                EXPECT_TRUE(image.details().alpha == expected.details().alpha);
            } catch (const Error& error) {
                ADD_FAILURE() << error.what();
            }
        }
    }
}

TEST(ImageFiles, LossyFilesComeOutUprightAndInksBecomeColours) {
    const Image expected = io::readImage(samplePath("lossy/reference.png"));
    for (const auto& path : samplesIn("lossy")) {
        const Image image = io::readImage(path);
        EXPECT_LT(greatestDifference(image, expected), 0.04) << path;
        EXPECT_EQ(image.colourModel(), ColourModel::Srgb) << path;
        EXPECT_TRUE(image.details().alpha.empty()) << path;
    }
}

TEST(ImageFiles, TheFullScaleGivesBackTheStoredNumber) {
    const QImage stored = readWithQt(samplePath("twelve-bit/as-it-is.png"));
    const double number = *reinterpret_cast<const quint16*>(stored.constBits());
    for (const auto& path : samplesIn("twelve-bit")) {
        const Image image = io::readImage(path);
        EXPECT_NEAR(image.samples()(0, 0) * image.details().fullScale,
                    number * (path.stem() == "shifted" ? 16 : 1), 0.01)
            << path;
    }
}

TEST(ImageFiles, FiltersGetFloatColoursAsTheyAreStored) {
    const float red = qRed(readWithQt(samplePath("same/colour/reference.png")).pixel(0, 0));
    EXPECT_EQ(io::decodeImage(io::readBytes(samplePath("same/colour/to-255.tif"))).samples()(0, 0), red);
}

TEST(ImageFiles, AlphaIsKeptButAFourthBandIsAChannel) {
    const Image cutOut = io::readImage(samplePath("same/alpha/pillow.tif"));
    EXPECT_EQ(cutOut.channels(), 3);
    EXPECT_TRUE(cutOut.isTransparent({8, 20}));
    EXPECT_EQ(cutOut.details().alpha(9, 4), 85);
    for (const char* name : {"other/infrared.tif", "other/infrared.npy"}) {
        const Image bands = io::readImage(samplePath(name));
        EXPECT_EQ(bands.channels(), 4) << name;
        EXPECT_TRUE(bands.details().alpha.empty()) << name;
    }
}

TEST(ImageFiles, APageOfAStackCanBeChosenAndKeepsTheCalibration) {
    const io::Bytes stack = io::readBytes(samplePath("other/stack.tif"));
    EXPECT_EQ(io::ImageFile(stack).pages(), 3);
    const Image last = io::decodeImage(stack, 2);
    EXPECT_NEAR((last.samples()(3, 4) - io::decodeImage(stack).samples()(3, 4)) * 65535, 2, 0.01);
    EXPECT_EQ(last.details().calibration, (Calibration{0.25, 0.5, "um"}));
    for (const int page : {-1, 3}) {
        EXPECT_THAT([&] { io::decodeImage(stack, page); }, refusesWith("3 pages"));
    }
    EXPECT_THAT([] { io::readImage(samplePath("other/disc.png"), 1); }, refusesWith("only 1 page"));
}

TEST(ImageFiles, TheChannelsOfAnImageJCompositeMakeOneImage) {
    const io::Bytes stack = io::readBytes(samplePath("other/composite.tif"));
    EXPECT_EQ(io::ImageFile(stack).pages(), 2);
    const Image second = io::decodeImage(stack, 1);
    ASSERT_EQ(second.channels(), 4);
    EXPECT_NEAR((second.samples()(3, 4, 3) - io::decodeImage(stack).samples()(3, 4)) * 65535, 7, 0.01);
}

TEST(ImageFiles, AnyPathWorksInEveryFormat) {
    const ScratchFolder scratch;
    for (const std::string name : {"图像 é", "Latin-1 \xE9\xFF"}) {
        std::filesystem::create_directory(scratch / name);
        for (const char* sample :
             {"same/colour/pillow.bmp", "same/colour/pillow.ppm", "same/colour/pillow.tif",
              "same/colour/unit.npy", "lossy/reference.png", "lossy/turned.webp", "lossy/cmyk.jpg"}) {
            const std::filesystem::path copy = scratch / name / (name + ".PNG");
            copy_file(samplePath(sample), copy, std::filesystem::copy_options::overwrite_existing);
            EXPECT_EQ(io::readImage(copy).size(), (Size{70, 45})) << sample;
        }
    }
}

TEST(ImageFiles, ATruncatedFileIsAnErrorUnlessAllItsPixelsAreThere) {
    testing::internal::CaptureStderr();
    for (const char* folder : {"same/colour", "same/grey", "same/two-levels", "lossy"}) {
        for (const auto& path : samplesIn(folder)) {
            const io::Bytes file = io::readBytes(path);
            const Image whole = io::decodeImage(file);
            // Text that is cut within its last number is still a whole file.
            const std::size_t least = path.stem() == "text" ? 8 : 1;
            for (std::size_t missing = least; missing < file.size(); missing += 1 + missing / 5) {
                try {
                    const Image cut = io::decodeImage(std::span(file).first(file.size() - missing));
                    EXPECT_EQ(greatestDifference(cut, whole), 0) << path << " without " << missing;
                } catch (const Error& error) {
                    EXPECT_THAT(error.what(), testing::ContainsRegex("damaged|not an image")) << path;
                }
            }
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(ImageFiles, TheLimitIs250MegapixelsInEveryFormat) {
    EXPECT_EQ(io::readImage(samplePath("other/large.bmp")).size(), (Size{6000, 6000}));

    io::Bytes png = patched("other/disc.png", 16, {0, 0, 0x40, 0, 0, 0, 0x40, 0});
    const uLong check = crc32(0, &png[12], 17);
    for (int byte = 0; byte < 4; ++byte) {
        png[29 + byte] = check >> (24 - 8 * byte);
    }
    const std::size_t frame = io::asText(io::readBytes(samplePath("lossy/turned-1.jpg"))).find("\xFF\xC0");
    for (const io::Bytes& file : {png, patched("lossy/turned-1.jpg", frame + 5, {0x40, 0, 0x40, 0}),
                                  patched("same/colour/pillow.bmp", 18, {0, 0x40, 0, 0, 0, 0x40, 0, 0}),
                                  patched("same/colour/pillow.bmp", 18, {0, 0x80, 0, 0, 0, 0x80, 0, 0}),
                                  patched("same/colour/lossless.webp", 21, {0xFF, 0xFF, 0xFF, 0x0F}),
                                  io::bytesOf("P6 16384 16384 255\n")}) {
        EXPECT_THAT([&] { io::decodeImage(file); }, refusesWith("250 megapixels")) << file[0];
    }
}

TEST(ImageFiles, AnImageThatWouldNotFitInMemoryIsRefusedWithTheNumbers) {
    const auto readWithLittleMemory = [] {
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + 300'000'000;
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_AS, &limit);
        try {
            io::readImage(samplePath("other/large.bmp"));
        } catch (const Error& error) {
            std::fputs(error.what(), stderr);
        }
        _exit(0);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(readWithLittleMemory(), testing::ExitedWithCode(0),
                "6000 x 6000 it needs 0.94 GB of memory, and 0.[23]. GB are free");
}

} // namespace
} // namespace daub::test
