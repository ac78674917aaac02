#include "engine/filters/hmax/imprinting.h"
#include "tests/filters/support.h"

#include <cmath>
#include <set>

namespace daub::test {
namespace {

class ImprintingTest : public BackendTest {
protected:
    Hmax noise(Size size, unsigned seed, const HmaxSettings& settings = {}) {
        return {backend(), toDevice(randomGrid(size, 1, 0, 1, seed)).view(), settings};
    }

    /// The top-left corner of each prototype that is an exact copy of a block of this band.
    std::vector<Point> sourcesIn(Hmax& image, int band, const FilterBank& prototypes) {
        const Grid c1 = fromDevice(image.c1(band));
        const int side = prototypes.side;
        std::vector<Point> sources;
        for (const Grid& prototype : gridsOf(prototypes)) {
            for (int i = 0; i < static_cast<int>(c1.size().area()); ++i) {
                const Rect area{i % c1.size().width, i / c1.size().width, side, side};
                if (c1.size().contains({area.right() - 1, area.bottom() - 1}) &&
                    block(c1, area) == prototype) {
                    sources.push_back({area.x, area.y});
                    break;
                }
            }
        }
        return sources;
    }
};

FilterBank imprintFrom(Hmax& image, const HmaxSettings& settings) {
    return imprintAtRandom(std::array{&image}, settings);
}

std::size_t distinctCount(const std::vector<Point>& points) {
    std::set<std::pair<int, int>> distinct;
    for (const Point point : points) {
        distinct.emplace(point.x, point.y);
    }
    return distinct.size();
}

TEST_P(ImprintingTest, TheSeedDecidesTheDraws) {
    Hmax image = noise({90, 80}, 1);
    Hmax again = noise({90, 80}, 1);
    EXPECT_EQ(imprintFrom(image, {.seed = 7}), imprintFrom(again, {.seed = 7}));
    EXPECT_NE(imprintFrom(image, {.seed = 7}), imprintFrom(image, {.seed = 8}));
}

TEST_P(ImprintingTest, PrototypesOfEverySideAreBlocksOfTheMiddleBand) {
    Hmax image = noise({140, 130}, 2);
    ASSERT_EQ(image.bandCount(), 6);
    for (int side = 4; const PrototypeSide choice : {PrototypeSide::Four, PrototypeSide::Eight,
                                                     PrototypeSide::Twelve, PrototypeSide::Sixteen}) {
        const FilterBank prototypes = imprintFrom(image, {.prototypeCount = 7, .prototypeSide = choice});
        EXPECT_EQ(prototypes.count(), 7);
        EXPECT_EQ(prototypes.side, side);
        EXPECT_EQ(prototypes.depth, 4);
        EXPECT_EQ(sourcesIn(image, 3, prototypes).size(), 7);
        side += 4;
    }
}

TEST_P(ImprintingTest, EveryFittingPositionIsDrawn) {
    Hmax image = noise({48, 41}, 3, {.scales = 4});
    ASSERT_EQ(image.bandSize(1), (Size{8, 6}));
    EXPECT_EQ(distinctCount(sourcesIn(image, 1, imprintFrom(image, {}))), 5 * 3);
}

TEST_P(ImprintingTest, TheNearestFinerBandThatFitsStandsInForTheMiddleOne) {
    Hmax image = noise({100, 90}, 4);
    ASSERT_EQ(image.bandCount(), 6);
    ASSERT_EQ(image.bandSize(3).height, 11);
    ASSERT_EQ(image.bandSize(2).height, 14);
    const auto drawn = [&](PrototypeSide side) {
        return imprintFrom(image, {.prototypeCount = 5, .prototypeSide = side});
    };
    EXPECT_EQ(sourcesIn(image, 2, drawn(PrototypeSide::Twelve)).size(), 5);
    EXPECT_EQ(sourcesIn(image, 1, drawn(PrototypeSide::Sixteen)).size(), 5);
}

TEST_P(ImprintingTest, ImagesOfAnySizeAreDrawnFromAlike) {
    Hmax small = noise({45, 45}, 5, {.scales = 4});
    Hmax large = noise({90, 70}, 6, {.scales = 4});
    const FilterBank prototypes = imprintAtRandom(std::array{&small, &large}, {.prototypeCount = 200});
    const std::size_t fromSmall = sourcesIn(small, 1, prototypes).size();
    EXPECT_EQ(fromSmall + sourcesIn(large, 1, prototypes).size(), 200);
    EXPECT_NEAR(fromSmall, 100, 25); // a fair coin deviates by 7
}

TEST_P(ImprintingTest, AnImageThatNoPrototypeFitsIsRefused) {
    Hmax image = noise({60, 24}, 7);
    EXPECT_THAT([&] { imprintFrom(image, {}); }, failsNaming("too small"));
}

TEST_P(ImprintingTest, GivenPrototypesTakeThePlaceOfDrawnOnes) {
    Hmax image = noise({60, 50}, 8);
    const std::shared_ptr<const FilterBank> drawn = prototypesFor(image, {.prototypeCount = 3});
    EXPECT_EQ(*drawn, imprintFrom(image, {.prototypeCount = 3}));
    EXPECT_EQ(prototypesFor(image, {.seed = 2, .prototypes = drawn}), drawn);
}

TEST_P(ImprintingTest, StrokesGiveTheBlocksThatAreCentredUnderThem) {
    Hmax image = noise({140, 110}, 9);
    LabelStore strokes({140, 110});
    strokes.paint({40, 45}, {100, 45}, 9, 3);
    strokes.paint({40, 80}, {100, 80}, 9, 1);
    for (const int band : {0, 1}) {
        const HmaxSettings settings{.scale = 2 * band + 1, .prototypeCount = 10};
        const FilterBank prototypes = imprintFromStrokes(image, strokes, 3, settings);
        EXPECT_EQ(prototypes, imprintFromStrokes(image, strokes, 3, settings));
        const std::vector<Point> sources = sourcesIn(image, band, prototypes);
        EXPECT_EQ(distinctCount(sources), 10);
        // A block's middle is 1.5 cells, half a pooling window and half a Gabor beyond its corner.
        const double step = std::pow(1.113, 2 * band);
        const auto middle = [&](int cell) { return step * (3 * (cell + 1.5) + 3.5 + 5); };
        for (const Point source : sources) {
            EXPECT_NEAR(middle(source.x), 70, 30 + 4.5 + 3 * step);
            EXPECT_NEAR(middle(source.y), 45, 4.5 + 3 * step);
        }
    }
}

TEST_P(ImprintingTest, ADotGivesFewPrototypesEvenInACorner) {
    Hmax image = noise({80, 60}, 10);
    for (const Position dot : {Position{40, 30}, {0.5, 0.5}, {79.5, 59.5}}) {
        LabelStore strokes({80, 60});
        strokes.paint(dot, dot, 2, 1);
        EXPECT_THAT(imprintFromStrokes(image, strokes, 1, {}).count(), testing::AnyOf(1, 2, 3, 4));
    }
}

TEST_P(ImprintingTest, StrokesNeedTheirLabelAndRoomInTheBand) {
    Hmax image = noise({60, 50}, 11);
    LabelStore strokes({60, 50});
    strokes.paint({20, 20}, {40, 30}, 5, 1);
    EXPECT_THAT([&] { imprintFromStrokes(image, strokes, 2, {}); }, failsNaming("paint"));
    EXPECT_THAT([&] { imprintFromStrokes(image, strokes, 1, {.prototypeSide = PrototypeSide::Sixteen}); },
                failsNaming("too small"));
}

DAUB_TEST_ON_BOTH_BACKENDS(ImprintingTest);

} // namespace
} // namespace daub::test
