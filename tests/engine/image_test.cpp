#include "engine/image.h"

#include "engine/error.h"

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
    EXPECT_EQ(image.samples()(50, 5), 4);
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
