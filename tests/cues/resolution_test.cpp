#include "engine/base/scramble.h"
#include "engine/cues/matching/adaptation.h"
#include "engine/cues/resolution.h"
#include "tests/support/scenes.h"

#include <random>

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

TEST(AutomaticDetail, AKeptGaugeFollowsTheStrokes) {
    LabelStore regions(LabelMap({1500, 1000}, 1, 1));
    regions.paint({0, 400.5}, {1500, 400.5}, 5, 2);
    regions.fill({0, 0, 1500, 300}, 2);
    Scene scene = sceneOf(regions.toMap());
    scene.scribbles.paint({100, 900}, {600, 900}, 5, 1);
    DetailGauge gauge(*scene.image);
    const auto cellWithStrokeAt = [&](double y) {
        scene.scribbles.eraseLabel(2);
        scene.scribbles.paint({100, y}, {200, y}, 3, 2);
        return gauge.need(scene.scribbles).cell(0.25);
    };
    EXPECT_EQ(cellWithStrokeAt(100), std::nullopt);
    EXPECT_EQ(cellWithStrokeAt(400.5), 1);
    EXPECT_EQ(cellWithStrokeAt(100), std::nullopt);
}

TEST(AutomaticDetail, TheLotteryDrawsTheLowestLotsAfterAnyEdit) {
    std::mt19937 random(1);
    const auto place = [&] {
        return Position{static_cast<double>(random() % 500), static_cast<double>(random() % 300)};
    };
    LabelStore strokes({500, 300});
    PaintLottery lottery;
    for (int edit = 0; edit < 30; ++edit) {
        const Position from = place();
        strokes.paint(from, edit % 5 == 0 ? from : place(), edit % 4 == 0 ? 90 : 4,
                      static_cast<LabelId>(edit % 4));
        const LabelMap map = strokes.toMap();
        std::map<LabelId, std::vector<Point>> expected;
        for (int index = 0; index < 500 * 300; ++index) {
            if (map.values()[index] != unpainted) {
                expected[map.values()[index]].push_back({index % 500, index / 500});
            }
        }
        for (auto& [id, pixels] : expected) {
            std::ranges::sort(pixels, {}, [](Point pixel) { return scramble(pixel); });
            pixels.resize(std::min(pixels.size(), PaintLottery::mostEach));
        }
        ASSERT_EQ(lottery.draw(strokes), expected) << "edit " << edit;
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
