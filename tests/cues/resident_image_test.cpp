#include "engine/compute/resident_image.h"
#include "tests/support/backend_test.h"

#include <random>

namespace daub::test {
namespace {

class ResidentImageTest : public BackendTest {
protected:
    /// Large enough for its ranges to be judged from a sample.
    static constexpr Size size{1031, 770};

    /// A row of interleaved pixels.
    template <typename Sample>
    static Raster<Sample> noise(int channels, int low, int high) {
        std::minstd_rand random(channels);
        Raster<Sample> values({static_cast<int>(size.area()) * channels, 1});
        std::ranges::generate(values.values(),
                              [&] { return static_cast<Sample>(low + random() % (high - low)); });
        return values;
    }

    /// Returns whether it stayed on the back end.
    template <typename Sample>
    bool expectAsOnHost(const Raster<Sample>& values, ColourModel model) {
        const int channels = values.size().width / static_cast<int>(size.area());
        const double full = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;
        Raster<float> planes(size, channels);
        for (std::size_t index = 0; index < values.values().size(); ++index) {
            planes.values()[index % channels * size.area() + index / channels] =
                static_cast<float>(values.values()[index] / full);
        }
        const Image expected(planes, model, {.fullScale = full});

        const DeviceRaster<Sample> uploaded = upload(backend(), values);
        const Image image = residentImage(
            choice().preferred, {uploaded.view().data, size, channels, {channels, channels * size.width, 1}},
            model, {});
        const std::array<Point, 3> pixels{{{0, 0}, {500, 0}, {1030, 769}}};
        EXPECT_TRUE(image.form() == expected.form());
        EXPECT_TRUE(image.valuesAt(pixels) == expected.valuesAt(pixels));
        EXPECT_TRUE(image.samples() == expected.samples());
        EXPECT_TRUE(image.details().alpha == expected.details().alpha);
        if (image.resident() != nullptr) {
            EXPECT_TRUE(download(backend(), image.resident()->onDevice()) == expected.withoutHotPixels());
        }
        return image.resident() != nullptr;
    }
};

TEST_P(ResidentImageTest, PhotosAndMeasurementsStay) {
    EXPECT_TRUE(expectAsOnHost(noise<std::uint8_t>(3, 0, 256), ColourModel::Srgb));
    EXPECT_TRUE(expectAsOnHost(noise<std::uint16_t>(3, 0, 4000), ColourModel::Srgb));
    EXPECT_TRUE(expectAsOnHost(noise<float>(3, -900, 900), ColourModel::Srgb));
    EXPECT_TRUE(expectAsOnHost(noise<float>(5, 10, 90), ColourModel::Channels));
}

TEST_P(ResidentImageTest, HotPixelsAndFlatGroundsAreTreatedAlike) {
    Raster<std::uint16_t> values = noise<std::uint16_t>(1, 500, 900);
    values(500, 0) = values(9000, 0) = values(9001, 0) = 65535;
    EXPECT_TRUE(expectAsOnHost(values, ColourModel::Channels));
    values = noise<std::uint16_t>(1, 7, 8);
    values(500, 0) = 3000;
    EXPECT_TRUE(expectAsOnHost(values, ColourModel::Channels));
}

TEST_P(ResidentImageTest, GreyStaysAndOdditiesAreFetched) {
    Raster<float> values = noise<float>(3, 0, 255);
    for (int index = 0; index < values.size().width; ++index) {
        values(index, 0) = values(index - index % 3, 0);
    }
    EXPECT_TRUE(expectAsOnHost(values, ColourModel::Srgb));
    values(3000, 0) = 999;
    EXPECT_FALSE(expectAsOnHost(values, ColourModel::Srgb));
    values = noise<float>(1, 0, 255);
    values(3000, 0) = std::nanf("");
    EXPECT_FALSE(expectAsOnHost(values, ColourModel::Channels));
}

DAUB_TEST_ON_BOTH_BACKENDS(ResidentImageTest);

} // namespace
} // namespace daub::test
