#include "engine/cpu/cpu_backend.h"
#include "engine/workspace/evaluation/corrections.h"
#include "tests/support/scenes.h"
#include "tests/workspace/drawn_maps.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::SizeIs;

constexpr Size usualSize{625, 391};

TrueRegion onlyErrorIn(const LabelMap& truth) {
    const std::vector<TrueRegion> wrong = wrongRegions(truth, drawnMap(truth.size(), 1));
    EXPECT_THAT(wrong, SizeIs(1));
    return wrong.at(0);
}

Rect extentOf(const ShortStroke& stroke) {
    const auto [left, right] = std::ranges::minmax(stroke.pixels, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(stroke.pixels, {}, &Point::y);
    return {left.x, top.y, right.x - left.x + 1, bottom.y - top.y + 1};
}

Rect extentOfStrokeIn(Size size, Rect error) {
    const LabelMap truth = drawnMap(size, 1, {{error, 2}});
    const TrueRegion region = onlyErrorIn(truth);
    return extentOf(strokeIn(region, deepestPixel(region), truth));
}

TEST(SimulatedUser, WrongRegionsHaveOneTrueLabelAndTouchAtSides) {
    const LabelMap truth = drawnMap({20, 10}, 1,
                                    {{{0, 0, 2, 2}, 2},
                                     {{2, 2, 3, 2}, 2},
                                     {{0, 4, 2, 1}, 2},
                                     {{5, 2, 4, 2}, 3},
                                     {{12, 0, 5, 5}, unpainted}});
    const LabelMap result = drawnMap({20, 10}, 1, {{{7, 2, 2, 2}, 2}, {{12, 0, 5, 5}, 3}});
    EXPECT_THAT(wrongRegions(truth, result), ElementsAre(SizeIs(4), SizeIs(6), SizeIs(2), SizeIs(8)));
    EXPECT_THAT(wrongRegions(truth, truth), SizeIs(0));
}

TEST(SimulatedUser, AimsAtTheDeepestPixelWithTheFrameOutside) {
    const LabelMap truth = drawnMap({200, 50}, 1, {{{0, 0, 21, 21}, 2}, {{21, 8, 170, 5}, 2}});
    EXPECT_EQ(deepestPixel(onlyErrorIn(truth)), (Point{10, 10}));
}

TEST(SimulatedUser, StrokesFollowTheLongerAxisAndScale) {
    EXPECT_THAT(extentOfStrokeIn(usualSize, {100, 100, 101, 41}), FieldsAre(136, 118, 29, 5));
    EXPECT_THAT(extentOfStrokeIn(usualSize, {100, 100, 41, 101}), FieldsAre(118, 136, 5, 29));
    EXPECT_THAT(extentOfStrokeIn({1875, 1173}, {100, 100, 201, 41}), FieldsAre(156, 113, 89, 15));
    EXPECT_THAT(extentOfStrokeIn(usualSize, {100, 100, 12, 2}), FieldsAre(100, 100, 12, 2));
    EXPECT_THAT(extentOfStrokeIn({9, 9}, {4, 4, 1, 1}), FieldsAre(4, 4, 1, 1));
}

TEST(SimulatedUser, StrokesFollowASlantedRegionOfTheTruth) {
    LabelMap truth = drawnMap(usualSize, 1, {{{400, 10, 200, 20}, 2}});
    for (int y = 100; y < 300; ++y) {
        std::fill_n(&truth(400 - y - 10, y), 21, 2);
    }
    const ShortStroke stroke = strokeAt({200, 200}, truth);
    EXPECT_EQ(stroke.label, 2);
    EXPECT_THAT(stroke.pixels, testing::IsSupersetOf({Point{191, 209}, Point{209, 191}}));
    for (const Point pixel : stroke.pixels) {
        EXPECT_LE(std::abs(pixel.x + pixel.y - 400), 3);
    }
}

TEST(SimulatedUser, RandomPixelsAreUnpaintedAndScored) {
    const LabelMap truth = drawnMap({4, 1}, 1, {{{0, 0, 1, 1}, unpainted}});
    std::mt19937_64 random(1);
    std::array<int, 4> hits{};
    for (int draw = 0; draw < 200; ++draw) {
        ++hits[randomFreePixel(truth, drawnMap({4, 1}, unpainted, {{{2, 0, 1, 1}, 1}}), random)
                   .value_or(Point{})
                   .x];
    }
    // Each of two gets 100, with a deviation of 7.
    EXPECT_THAT(hits, ElementsAre(0, testing::Gt(70), 0, testing::Gt(70)));
    EXPECT_FALSE(randomFreePixel(truth, truth, random));
}

TEST(SimulatedUser, CountsWhatAStrokeClaimsAndSpoilsFarAway) {
    const Block oldError{{500, 300, 10, 10}, 3};
    const LabelMap truth = drawnMap(usualSize, 1, {{{100, 100, 40, 20}, 2}});
    const std::vector<TrueRegion> wrong = wrongRegions(truth, drawnMap(usualSize, 1, {oldError}));
    // The region ends with column 139, so those from 190 on are far.
    const LabelMap after = drawnMap(usualSize, 1, {oldError, {{110, 100, 87, 20}, 2}});
    EXPECT_THAT(effectOf(strokeAt({120, 110}, truth), wrong, truth, after), FieldsAre(0.75, 7 * 20));
    EXPECT_THAT(effectOf(strokeAt({300, 350}, truth), wrong, truth, after), FieldsAre(std::nullopt, 57 * 20));
}

TEST(Corrections, MeansKeepTheScoreOfCasesThatStopEarly) {
    const auto correction = [](double dice, StrokeEffect effect) {
        return Correction{{}, 1, {dice}, effect, 2};
    };
    const std::array evaluations{
        Evaluation{{0.9, 0.8, 0.7}, 1, {correction(1, {1.0, 0})}},
        Evaluation{{0.5, 0.4, 0.3},
                   3,
                   {correction(0.4, {0.5, 30}), correction(0.3995, {{}, 10}), correction(0.3995, {})}}};
    const Overall overall = overallOf(evaluations, 3);
    EXPECT_THAT(overall.first, FieldsAre(DoubleEq(0.7), DoubleEq(0.6), DoubleEq(0.5)));
    EXPECT_EQ(overall.seconds, 2);
    EXPECT_THAT(overall.corrections,
                testing::Optional(
                    FieldsAre(ElementsAre(DoubleEq(0.7), DoubleEq(0.7), DoubleEq(0.69975), DoubleEq(0.69975)),
                              4, 0.5, 0.25, 0.5, 0.75, 10, 2)));
    EXPECT_FALSE(overallOf(evaluations, 0).corrections);
}

class CorrectedScene : public testing::Test {
protected:
    /// Two objects are not painted at all, and the larger has a stroke of the background on it.
    CorrectedScene() {
        scene.scribbles.paint({10, 10}, {300, 10}, 5, 1);
        scene.scribbles.paint({10, 185}, {300, 185}, 5, 1);
        scene.scribbles.paint({220, 100}, {221, 100}, 2, 1);
        load(segmenter, scene);
    }

    std::vector<Correction> corrected(int count, StrokePlacement placement) {
        return correct(segmenter, {makeCpuBackend(), nullptr, {}}, scene.scribbles, scene.truth, count,
                       placement, std::mt19937_64(1));
    }

    Scene scene = sceneOf(drawnMap({312, 196}, 1, {{{40, 80, 41, 31}, 2}, {{180, 70, 81, 61}, 3}}));
    BackendChoice backends{makeCpuBackend(), nullptr, ""};
    Segmenter segmenter{backends};
};

TEST_F(CorrectedScene, TheLargestErrorGoesFirstAndIsPaintedOver) {
    const std::vector<Correction> corrections = corrected(2, StrokePlacement::LargestError);
    ASSERT_THAT(corrections, SizeIs(2));
    EXPECT_EQ(corrections[0].pixel, (Point{220, 100}));
    EXPECT_EQ(scene.scribbles.at({220, 100}), 3);
    EXPECT_GE(corrections[0].effect.claimed, 79.0 * 59 / (81 * 61)); // all but the rim
    EXPECT_EQ(corrections[1].label, 2);
    EXPECT_TRUE(sameRegions(segmenter.labels(), scene.truth));
    EXPECT_EQ(corrections[1].score.dice, score(scene.truth, segment(backends, scene)).dice);
}

TEST_F(CorrectedScene, APerfectResultIsLeftAlone) {
    scene.truth = segmenter.labels();
    EXPECT_THAT(corrected(5, StrokePlacement::LargestError), SizeIs(0));
    EXPECT_THAT(corrected(5, StrokePlacement::Random), SizeIs(0));
}

TEST_F(CorrectedScene, DoubtAndChancePaintTrueLabels) {
    corrected(1, StrokePlacement::LargestError);
    scene.scribbles.paint({60, 20}, {70, 20}, 5, 4);
    edit(segmenter, &Inputs::strokes, scene.scribbles);
    const LabelMap before = scene.scribbles.toMap();
    const Point doubtful = segmenter.doubts(1).at(0).pixel;
    EXPECT_EQ(corrected(1, StrokePlacement::Doubt).at(0).pixel, doubtful);
    EXPECT_THAT(corrected(4, StrokePlacement::Random), SizeIs(4));
    const LabelMap after = scene.scribbles.toMap();
    EXPECT_NE(after, before);
    for (std::size_t pixel = 0; pixel < after.values().size(); ++pixel) {
        const LabelId id = after.values()[pixel];
        ASSERT_TRUE(id == before.values()[pixel] || id == scene.truth.values()[pixel]);
    }
}

} // namespace
} // namespace daub::test
