#include "engine/objects/separation/relief_network.h"
#include "tests/objects/drawings.h"
#include "tests/support/backend_test.h"
#include "tests/support/stored_grid.h"

namespace daub::test {
namespace {

class Separation : public BackendTest {
protected:
    Objects separated(const LabelMap& labels, const LabelStore& strokes = {}) {
        ObjectInputs inputs = inputsFor(labels, LabelSet().set(2));
        inputs.strokes = strokes.size() == labels.size() ? strokes : inputs.strokes;
        return findObjects(choice(), labels, inputs).objects;
    }
};
DAUB_TEST_ON_BOTH_BACKENDS(Separation);

TEST_P(Separation, TheNetworkAgreesWithPyTorchAcrossItsTiles) {
    Raster<float> planes({504, 24}, 2);
    forEachPixel(Rect{0, 0, 504, 24}, [&](int x, int y) {
        planes(x, y, 0) = static_cast<float>(0.55 + 0.45 * std::sin(0.41 * x) * std::cos(0.37 * y));
        planes(x, y, 1) = static_cast<float>(0.5 + 0.5 * std::sin(0.43 * x + 0.2 * y));
    });
    const Grid relief = convert<double>(reliefOf(backend(), planes));
    const Grid oracle = storedGrid("tests/objects/relief.npy");
    constexpr Rect farFromSeam{0, 0, 216, 24};
    EXPECT_TRUE(near(cropped(relief, farFromSeam), cropped(oracle, farFromSeam), 1e-4));
    // The margin is a little less than the network sees.
    EXPECT_TRUE(near(relief, oracle, 0.05));
}

TEST_P(Separation, DiscsThatTouchComeApartAtAnySizeAndShareTheirRegion) {
    for (const int radius : {4, 9, 20, 55}) {
        const int step = radius * 7 / 4;
        std::vector<Disc> discs;
        for (const Point place : {Point{1, 1}, {2, 1}, {3, 1}, {2, 2}, {5, 1}, {5, 3}, {6, 3}, {1, 4}}) {
            discs.push_back({{place.x * step, place.y * step}, 1.0 * radius});
        }
        const LabelMap labels = mapOfDiscs({8 * step, 6 * step}, discs);
        const Objects objects = separated(labels);
        ASSERT_EQ(objects.size(), discs.size()) << radius;
        int covered = 0;
        for (const Disc& disc : discs) {
            const int area = areaOf(objectAt(objects, disc.centre)->runs);
            EXPECT_NEAR(area / (3.14 * radius * radius), 0.95, 0.2) << radius;
            covered += area;
        }
        EXPECT_EQ(covered, std::ranges::count(labels.values(), 2)) << radius;
    }
}

TEST_P(Separation, AGiantARodAndADwarfStayWholeAmongUsualDiscs) {
    std::vector<Disc> discs{{{70, 130}, 50}, {{160, 100}, 4}};
    for (int x = 20; x < 300; x += 30) {
        discs.push_back({{x, 25}, 10});
        discs.push_back({{x, 55}, 10});
    }
    LabelMap labels = mapOfDiscs({320, 200}, discs);
    fill(labels, sweptBy({190, 150}, {240, 120}, 17, labels.size()), 2);
    EXPECT_EQ(separated(labels).size(), discs.size() + 1);
}

TEST_P(Separation, ASpeckCountsOnlyIfItIsPainted) {
    LabelMap labels = mapOfDiscs({200, 100}, {{{40, 50}, 30}, {{120, 50}, 30}});
    labels(180, 20) = 2;
    EXPECT_EQ(separated(labels).size(), 2);
    LabelStore strokes(labels.size());
    strokes.paint({180.5, 20.5}, {180.5, 20.5}, 1, 2);
    EXPECT_EQ(separated(labels, strokes).size(), 3);
}

TEST_P(Separation, ALabelThatFillsAnImageOfAnyShapeStaysWhole) {
    for (const Size size : awkwardSizes) {
        const LabelMap labels(size, 1, 2);
        const Objects objects = separated(labels);
        ASSERT_EQ(objects.size(), 1) << describe(size);
        EXPECT_EQ(areaOf(objects[0].runs), size.area());
    }
}

} // namespace

} // namespace daub::test
