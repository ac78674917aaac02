#include "engine/data/image.h"

#include "engine/base/error.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace daub::test {
namespace {

TEST(Image, GreySavedAsColourIsOneChannel) {
    Raster<float> samples({4, 3}, 3, 0.5F);
    EXPECT_EQ(Image(samples, ColourModel::Srgb).channels(), 1);
    samples(3, 2, 2) = 0.6F;
    EXPECT_EQ(Image(samples, ColourModel::Srgb).channels(), 3);
}

TEST(Image, TheRangeIgnoresHotPixelsAndNan) {
    Raster<float> samples({100, 10});
    std::iota(samples.values().begin(), samples.values().end(), 0.0F);
    samples(99, 9) = 1e30F;
    samples(50, 5) = std::nanf("");
    const Image image(samples, ColourModel::Channels);
    EXPECT_EQ(image.range(0).low, 4);
    EXPECT_EQ(image.range(0).high, 995);
    EXPECT_EQ(image.samples()(50, 5), 551) << "like its neighbours: 450, 549, 551 and 650";
}

TEST(Image, ASaturatedOrDeadPatchSetsNoRange) {
    for (const float extreme : {0.0F, 65535.0F}) {
        Raster<float> samples({100, 10});
        std::iota(samples.values().begin(), samples.values().begin() + 800, 30000.0F);
        std::fill(samples.values().begin() + 800, samples.values().end(), extreme);
        const ValueRange range = Image(samples, ColourModel::Channels).range(0);
        EXPECT_NEAR(range.low, 30004, 1) << extreme;
        EXPECT_NEAR(range.high, 30795, 1) << extreme;
    }
}

TEST(Image, WhiteIsTheTopOfTheBitsInUseDespiteAHotPixel) {
    for (const auto& [greatest, white] :
         {std::pair{250.0F, 255.0F}, {1020, 1023}, {2100, 4095}, {65000, 65535}}) {
        Raster<float> samples({100, 100}, 3);
        for (std::size_t index = 0; index < samples.values().size(); ++index) {
            samples.values()[index] = std::round(greatest * static_cast<float>(index % 97) / 96) / 65535;
        }
        samples(5, 5, 1) = 1;
        const Image image(samples, ColourModel::Srgb, {.fullScale = 65535});
        EXPECT_EQ(image.colourModel(), ColourModel::Srgb);
        EXPECT_FLOAT_EQ(image.range(0).high * 65535, white);
    }
}

TEST(Image, AHotPixelGivesAGreyPictureNoColour) {
    Raster<float> samples({100, 100}, 3, 0.5F);
    samples(3, 2, 2) = 1;
    EXPECT_EQ(Image(samples, ColourModel::Srgb).channels(), 1);
    samples(4, 2, 2) = 1;
    EXPECT_EQ(Image(samples, ColourModel::Srgb).channels(), 3);
}

TEST(Image, TheRangeIsNeverEmpty) {
    Raster<float> samples({100, 100}, 1, 7);
    const ValueRange flat = Image(samples, ColourModel::Channels).range(0);
    EXPECT_LT(flat.low, flat.high);
    samples(3, 3) = 9;
    EXPECT_EQ(Image(samples, ColourModel::Channels).range(0).high, 9);
}

TEST(Image, RefusesImpossibleShapes) {
    EXPECT_THROW(Image({}, ColourModel::Channels), Error);
    EXPECT_THROW(Image(Raster<float>({2, 2}, 4), ColourModel::Srgb), Error);
}

} // namespace
} // namespace daub::test
