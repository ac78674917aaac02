#include "engine/cues/matching/adaptation.h"
#include "engine/cues/resolution.h"
#include "tests/support/scenes.h"

namespace daub::test {
namespace {

/// The cell that the defaults choose for a band of that width across 1,500 x 1,000 pixels.
int cellForBand(double width, const Parameters& parameters = builtInParameters()) {
    LabelStore regions(LabelMap({1500, 1000}, 1, 1));
    regions.paint({0, 400.5}, {1500, 400.5}, width, 2);
    Scene scene = sceneOf(regions.toMap());
    scene.scribbles.paint({100, 900}, {600, 900}, 5, 1);
    scene.scribbles.paint({100, 400.5}, {200, 400.5}, 3, 2);
    return workingCell(regions.size(),
                       effectiveParameters({scene.image, scene.scribbles, parameters}).features.detail);
}

TEST(AutomaticDetail, OnlyThinThingsGetAFinerGrid) {
    EXPECT_EQ(cellForBand(200), 2);
    EXPECT_EQ(cellForBand(5), 1);
    EXPECT_EQ(cellForBand(5, presetParameters("objects")), 2);
}

TEST(AutomaticDetail, ATextureThatACoarserGridWouldAverageAwayIsKept) {
    for (const int period : {2, 64}) {
        Raster<float> samples({1500, 1000}, 1, 0.5F);
        for (int y = 500; y < 1000; ++y) {
            std::fill_n(samples.view().row(y), 1500, y % period < period / 2 ? 0.4F : 0.6F);
        }
        LabelStore strokes(samples.size());
        strokes.paint({100, 100}, {300, 400}, 9, 1);
        strokes.paint({100, 600}, {300, 900}, 9, 2);
        EXPECT_EQ(DetailGauge(Image(std::move(samples), ColourModel::Channels)).need(strokes).cell(0.25),
                  period == 2 ? 1 : 2);
    }
}

TEST(AutomaticDetail, ManyLabelsOnALargeImageGetACoarserGridThanTheyAskFor) {
    const Image image(Raster<float>({2400, 1600}), ColourModel::Channels);
    const auto cellWith = [&](std::size_t labels) {
        return workingCell(image.size(), withCell(builtInParameters(), image, labels, 1).features.detail);
    };
    EXPECT_EQ(cellWith(2), 1);
    EXPECT_EQ(cellWith(20), 2);
    EXPECT_EQ(cellWith(255), workingCell(image.size(), builtInParameters().features.detail));
}

} // namespace
} // namespace daub::test
