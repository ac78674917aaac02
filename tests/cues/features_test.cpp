#include "engine/compute/formulas/feature_jobs.h"
#include "engine/cues/features.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

class FeaturesTest : public BackendTest {
protected:
    Grid featuresOf(const Image& image, const FeatureSettings& settings = {}, int cell = 1) {
        return fromDevice(FeatureSource(backend(), image).features(settings, cell).planes.view());
    }
};

Image srgbImage(const Grid& samples) {
    return {convert<float>(samples), ColourModel::Srgb};
}

TEST_P(FeaturesTest, ColourAndEnergyTextureMatchTheReference) {
    for (const Size size : awkwardSizes) {
        const Grid srgb = randomGrid(size, 3, 0, 1, 1);
        const Grid colour = reference::lab(srgb);
        const Grid features = featuresOf(srgbImage(srgb));
        EXPECT_TRUE(near(planesOf(features, 0, 3), colour, 1e-5));
        EXPECT_TRUE(near(planesOf(features, 3, 6), reference::energyTexture(planesOf(colour, 0), 2), 1e-4));
    }
}

TEST_P(FeaturesTest, PureRedHasItsPublishedLabValues) {
    Grid red({1, 1}, 3);
    red(0, 0, 0) = 1;
    const Grid features = featuresOf(srgbImage(red));
    EXPECT_NEAR(features(0, 0, 0), 0.5324, 1e-4);
    EXPECT_NEAR(features(0, 0, 1), 1.5 * 0.8009, 1e-4);
    EXPECT_NEAR(features(0, 0, 2), 1.5 * 0.6720, 1e-4);
}

TEST_P(FeaturesTest, WindowStatisticsOfRgbMatchTheReference) {
    for (const Size size : awkwardSizes) {
        const int radius = size.height > 100 ? 2 : 20;
        Grid srgb = randomGrid(size, 3, 0, 1, 2);
        srgb(0, 0, 0) = 0.9; // so that even one pixel has white at 1
        Grid lightness(size);
        for (std::size_t i = 0; i < srgb.values().size(); ++i) {
            lightness.values()[i % size.area()] += srgb.values()[i] / 3;
        }
        const FeatureSettings settings{.colourSpace = ColourSpace::Rgb,
                                       .texture = TextureDescriptor::Window,
                                       .textureLevels = 3,
                                       .textureRadius = radius};
        EXPECT_TRUE(near(featuresOf(srgbImage(srgb), settings),
                         stacked({srgb, reference::windowTexture(lightness, 3, radius)}), 1e-4));
    }
}

TEST_P(FeaturesTest, TheWorkingGridAveragesItsCells) {
    for (const Size size : awkwardSizes) {
        const Grid srgb = randomGrid(size, 3, 0, 1, 3);
        EXPECT_TRUE(near(planesOf(featuresOf(srgbImage(srgb), {}, 3), 0, 3),
                         reference::lab(reference::boxAverage(srgb, 3)), 1e-5));
    }
}

TEST_P(FeaturesTest, MeasurementsAreScaledByTheirRange) {
    const Grid unit = randomGrid({13, 9}, 5, 0, 1, 4);
    Grid counts = unit;
    for (double& value : counts.values()) {
        value = 1000 + 3000 * value;
    }
    EXPECT_TRUE(near(featuresOf({convert<float>(counts), ColourModel::Channels}),
                     featuresOf({convert<float>(unit), ColourModel::Channels}), 1e-4));
}

TEST_P(FeaturesTest, EdgeWeightMatchesTheReference) {
    for (const Size size : awkwardSizes) {
        const Grid srgb = randomGrid(size, 3, 0, 1, 5);
        const Image image = srgbImage(srgb);
        const Edges edges = FeatureSource(backend(), image).edges(ColourSpace::Lab, 1);
        DeviceRaster<float> weight = poisoned(size);
        backend().run(EdgeWeightJob{edges.gradient.view(), edges.sharpness(0.85), weight.view()}, size);
        EXPECT_TRUE(near(fromDevice(weight.view()), reference::edgeWeight(reference::lab(srgb), 0.85), 1e-5));
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(FeaturesTest);

TEST(WorkingCell, BringsAnImageNearTheAskedSize) {
    EXPECT_EQ(workingCell({1, 1}, 0.25), 1);
    EXPECT_EQ(workingCell({625, 391}, 0.25), 1);
    EXPECT_EQ(workingCell({1875, 1173}, 0.25), 3);
    EXPECT_EQ(workingCell({6000, 4000}, 0.25), 10);
    EXPECT_EQ(workingCell({6000, 4000}, 0), 1);
}

} // namespace
} // namespace daub::test
