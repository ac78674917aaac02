#include "engine/compute/formulas/uncertainty_job.h"
#include "engine/stages/doubt.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>

namespace daub::test {
namespace {

template <typename T>
void fillArea(Raster<T>& raster, Rect area, std::type_identity_t<T> value, int plane = 0) {
    for (int y = area.y; y < area.bottom(); ++y) {
        std::fill_n(&raster(area.x, y, plane), area.width, value);
    }
}

bool holdsPixel(Rect area, Point pixel) {
    return area.size().contains({pixel.x - area.x, pixel.y - area.y});
}

/// Labels 0 and 1 in alternating stripes, each the other's rival, and no doubt at all.
Uncertainty certainStripes(int width = 1) {
    constexpr Size size{600, 400};
    Uncertainty uncertainty{size, 1, Raster<float>(size), Raster<std::uint8_t>(size, 2)};
    for (int stripe = 0; stripe < size.width / width; ++stripe) {
        fillArea(uncertainty.contenders, {stripe * width, 0, width, size.height}, 1, 1 - stripe % 2);
    }
    return uncertainty;
}

TEST(Doubts, NoneComeFromFaintUncertaintyOrAStrayPixel) {
    Uncertainty uncertainty = certainStripes();
    fillArea(uncertainty.chance, {0, 0, 600, 400}, 0.05F);
    uncertainty.chance(77, 99) = 1;
    EXPECT_THAT(findDoubts(uncertainty, 5), testing::IsEmpty());
}

TEST(Doubts, PatchesAreListedOnceEachAndBeatALongerBand) {
    Uncertainty uncertainty = certainStripes();
    const Rect band{296, 0, 8, 400};
    const Rect wide{100, 200, 36, 36};
    const Rect narrow{480, 60, 20, 20};
    for (const Rect area : {band, wide, narrow}) {
        fillArea(uncertainty.chance, area, 0.6F);
    }
    const std::vector<Doubt> doubts = findDoubts(uncertainty, 10);
    ASSERT_EQ(doubts.size(), 3U);
    EXPECT_TRUE(holdsPixel({114, 214, 8, 8}, doubts[0].pixel));
    EXPECT_TRUE(holdsPixel({486, 66, 8, 8}, doubts[1].pixel));
    EXPECT_TRUE(holdsPixel(band, doubts[2].pixel));
    EXPECT_NEAR(doubts[0].bounds.x, wide.x, 4);
    EXPECT_NEAR(doubts[0].bounds.bottom(), wide.bottom(), 4);
    EXPECT_EQ(findDoubts(uncertainty, 2).size(), 2U);
}

TEST(Doubts, APatchMattersMoreWhereASmallLabelIsAtStake) {
    Uncertainty uncertainty = certainStripes();
    const Rect contested{400, 300, 24, 24};
    fillArea(uncertainty.chance, {100, 200, 40, 40}, 0.5F);
    fillArea(uncertainty.chance, contested, 0.5F);
    EXPECT_FALSE(holdsPixel(contested, findDoubts(uncertainty, 1).at(0).pixel));

    fillArea(uncertainty.contenders, {424, 280, 10, 60}, 2, 0);
    fillArea(uncertainty.contenders, contested, 2, 1);
    EXPECT_TRUE(holdsPixel(contested, findDoubts(uncertainty, 1).at(0).pixel));
}

TEST(Doubts, APatchFarFromItsRivalCountsLessButIsListed) {
    for (const int side : {-1, 1}) {
        Uncertainty uncertainty = certainStripes(300);
        const Rect beside{288 + 12 * side, 60, 24, 24};
        const Rect distant{280 + 200 * side, 200, 40, 40};
        fillArea(uncertainty.chance, beside, 0.6F);
        fillArea(uncertainty.chance, distant, 0.9F);
        const std::vector<Doubt> doubts = findDoubts(uncertainty, 5);
        ASSERT_EQ(doubts.size(), 2U);
        EXPECT_TRUE(holdsPixel(beside, doubts[0].pixel));
        EXPECT_TRUE(holdsPixel(distant, doubts[1].pixel));
    }
}

TEST(Doubts, ThePixelAvoidsAStrokeInTheMiddleAndIsGivenInTheImage) {
    Uncertainty uncertainty = certainStripes();
    uncertainty.cell = 5;
    uncertainty.image = {2996, 1997};
    fillArea(uncertainty.chance, {520, 320, 80, 80}, 0.5F);
    fillArea(uncertainty.chance, {545, 345, 30, 30}, 0);
    const Doubt doubt = findDoubts(uncertainty, 1).at(0);
    EXPECT_EQ(uncertainty.chance(doubt.pixel.x / 5, doubt.pixel.y / 5), 0.5F);
    EXPECT_TRUE(holdsPixel(doubt.bounds, doubt.pixel));
    EXPECT_LE(doubt.bounds.right(), 2996);
    EXPECT_LE(doubt.bounds.bottom(), 1997);
}

using DoubtTest = BackendTest;

TEST_P(DoubtTest, UncertaintyIsTheShareOfTheLabelsThatLost) {
    constexpr float lambda = 40;
    constexpr std::array shares{0.2, 0.5, 0.3};
    constexpr Size size{6, 1};
    Grid cost(size, 3);
    Grid solution(size.coarsened(2), 3);
    for (int plane = 0; plane < 3; ++plane) {
        fillArea(cost, {0, 0, 6, 1}, 3 - std::log(shares[plane]) / lambda, plane);
        solution(plane, 0, plane) = 1;
    }
    LabelMap strokes(size);
    strokes(5, 0) = 9;
    DeviceRaster<float> chance = poisoned(size);
    DeviceRaster<std::uint8_t> contenders(backend(), size, 2);
    backend().run(UncertaintyJob{toDevice(cost).view(), lambda, toDevice(solution).view(), 1,
                                 upload(backend(), strokes).view(), chance.view(), contenders.view()},
                  size);

    const Grid chances = fromDevice(chance.view());
    EXPECT_THAT(std::vector(chances.values().begin(), chances.values().end()),
                testing::Pointwise(testing::DoubleNear(1e-4), {0.8, 0.8, 0.5, 0.5, 0.7, 0.0}));
    const LabelMap planes = download(backend(), contenders.view());
    EXPECT_THAT(std::vector(planes.values().begin(), planes.values().end()),
                testing::ElementsAre(0, 0, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1));
}

TEST_P(DoubtTest, AnUnpaintedThingBetweenTwoLabelsIsDoubtedUntilItIsPainted) {
    constexpr Size size{360, 200};
    const Rect thing{150, 70, 60, 60};
    Raster<float> grey(size, 1, 0.2F);
    fillArea(grey, {180, 0, 180, 200}, 0.8F);
    fillArea(grey, thing, 0.5F);
    Scene scene{std::make_shared<const Image>(std::move(grey), ColourModel::Channels), LabelStore(size), {}};
    scene.scribbles.paint({60, 40}, {60, 160}, 10, 1);
    Parameters parameters;
    parameters.features.detail = 0.018;
    Segmenter segmenter(choice());
    load(segmenter, scene, parameters);
    EXPECT_THAT(segmenter.doubts(3), testing::IsEmpty());

    scene.scribbles.paint({300, 40}, {300, 160}, 10, 2);
    edit(segmenter, &Inputs::strokes, scene.scribbles);
    const Doubt before = segmenter.doubts(1).at(0);
    EXPECT_TRUE(holdsPixel(thing, before.pixel));
    const auto shownAt = [&](Point pixel) {
        const Frame frame = segmenter.frame({Field::Uncertainty});
        return frame.field->host(pixel.x / frame.field->cell, pixel.y / frame.field->cell).red;
    };
    constexpr double leastDoubt = 0.1 * 255; // below this chance, nothing is listed
    EXPECT_GT(shownAt(before.pixel), leastDoubt);
    EXPECT_LT(shownAt({30, 100}), leastDoubt);
    EXPECT_EQ(shownAt({60, 100}), 0);

    scene.scribbles.paint({160, 100}, {200, 100}, 10, 2);
    edit(segmenter, &Inputs::strokes, scene.scribbles);
    segmenter.settle();
    EXPECT_LT(shownAt(before.pixel), leastDoubt);
    for (const Doubt& after : segmenter.doubts(3)) {
        EXPECT_EQ(scene.scribbles.at(after.pixel), unpainted);
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(DoubtTest);

} // namespace
} // namespace daub::test
