#include "engine/cues/density/densities.h"
#include "tests/support/backend_test.h"

#include <random>

namespace daub::test {
namespace {

constexpr int colourCount = 3;

/// Scatters about `each` pixels of labels 10, 20 and so on; a tiny image has room for only some.
LabelMap scatteredStrokes(Size size, int labels, int each) {
    std::mt19937 random(11);
    LabelMap map(size);
    for (int i = 0; i < labels * each; ++i) {
        map.values()[random() % size.area()] = static_cast<LabelId>(10 + 10 * (i % labels));
    }
    return map;
}

class DensityTest : public BackendTest {
protected:
    struct Result {
        std::vector<LabelId> labels;
        Grid logDensities;
    };

    Result densitiesOf(const Grid& values, const LabelMap& strokes, Parameters parameters) {
        const Features features{toDevice(values), colourCount, false, {}, {}};
        StrokeGrid grid(backend(), strokes.size(), 1);
        Densities densities(backend(), features, grid);
        grid.update(LabelStore(strokes));
        parameters.scaleWithSize = false;
        densities.update({.parameters = parameters}, {});
        while (!densities.done()) {
            densities.advance();
        }
        return {densities.labels(), fromDevice(densities.evidence().logOdds)};
    }

    void expectReferenceDensities(const Grid& features, const LabelMap& strokes, const Parameters& parameters,
                                  std::array<double, 3> metric = {1, 0, 1}) {
        const Result result = densitiesOf(features, strokes, parameters);
        const DensitySettings& shared = parameters.density;
        ASSERT_EQ(result.labels, LabelStore(strokes).labels());
        for (int plane = 0; plane < result.logDensities.count(); ++plane) {
            const LabelId id = result.labels[plane];
            const LabelBandwidths own =
                parameters.perLabel.contains(id) ? parameters.perLabel.at(id) : LabelBandwidths{};
            const Grid distance =
                reference::distance(strokes, shared.distanceTo == DistanceTo::AnyLabel ? 0 : id);
            const reference::Kernel kernel{shared.alpha,
                                           own.sigma.value_or(shared.sigma),
                                           own.beta.value_or(shared.beta),
                                           4,
                                           colourCount,
                                           metric};
            EXPECT_TRUE(near(planesOf(result.logDensities, plane),
                             reference::logDensity(features, strokes, id, distance, kernel), 2e-3, 1e-5));
        }
    }
};

TEST_P(DensityTest, DistancesAreExact) {
    for (const Size size : awkwardSizes) {
        for (const int each : {1, 7, 150}) {
            const LabelMap strokes = scatteredStrokes(size, 2, each);
            const DeviceRaster<LabelId> onDevice = upload(backend(), strokes);
            for (const LabelId label : {LabelStore(strokes).labels().back(), unpainted}) {
                DeviceRaster<float> distance = poisoned(size);
                backend().distanceToStrokes(onDevice.view(), label, distance.view());
                EXPECT_TRUE(near(fromDevice(distance.view()), reference::distance(strokes, label), 0, 2e-7));
            }
        }
    }
}

TEST_P(DensityTest, DensitiesMatchTheReference) {
    for (const Size size : awkwardSizes) {
        for (const int labels : labelCounts) {
            expectReferenceDensities(randomGrid(size, 9, 0, 0.2, 1),
                                     scatteredStrokes(size, labels, 40 / labels), {});
        }
    }
}

TEST_P(DensityTest, EachTermCanBeDropped) {
    const Size size{41, 23};
    for (int dropped = 1; dropped < 8; ++dropped) {
        Parameters parameters;
        parameters.density.alpha *= (dropped & 1) == 0 ? 1 : 0;
        parameters.density.sigma *= (dropped & 2) == 0 ? 1 : 0;
        parameters.density.beta *= (dropped & 4) == 0 ? 1 : 0;
        expectReferenceDensities(randomGrid(size, 9, 0, 0.2, 2), scatteredStrokes(size, 3, 20), parameters);
    }
}

TEST_P(DensityTest, ExactModeUsesEveryPixelWithOwnWidthsAndAnyDistance) {
    const Size size{53, 31};
    Parameters parameters;
    parameters.density.exact = true;
    parameters.density.distanceTo = DistanceTo::AnyLabel;
    parameters.perLabel = {{10, {.sigma = 0.05, .beta = {}}}, {20, {.sigma = {}, .beta = 0.4}}};
    expectReferenceDensities(randomGrid(size, 15, 0, 0.1, 3), scatteredStrokes(size, 2, 400), parameters);
}

TEST_P(DensityTest, ABandOfRowsEqualsThoseRowsOfTheWhole) {
    const DeviceRaster<float> features = toDevice(randomGrid({21, 30}, 1, 0, 1, 7));
    const DeviceRaster<float> distance = toDevice(Grid({21, 30}, 1, 3));
    const KernelDensity model({{{4, 9}}, {Metric{}}, Raster<float>({1, 1}), 1},
                              {.sigma = 0.5, .alpha = 2, .leastReach = 4});
    DeviceRaster<float> whole = poisoned({21, 30});
    DeviceRaster<float> banded = poisoned({21, 30});
    backend().logDensity(features.view(), distance.view(), model.table(0), whole.view());
    for (const Rect band : {Rect{0, 13, 21, 17}, Rect{0, 0, 21, 13}}) {
        backend().logDensity(features.view().crop(band), distance.view().crop(band), model.table(band.y),
                             banded.view().crop(band));
    }
    EXPECT_TRUE(near(fromDevice(banded.view()), fromDevice(whole.view()), 1e-6));
}

TEST_P(DensityTest, AStrokeReachesFurtherAlongItself) {
    LabelMap diagonal({40, 40});
    for (int i = 10; i < 30; ++i) {
        diagonal(i, i) = 1;
    }
    for (const SpatialKernel shape : {SpatialKernel::Stroke, SpatialKernel::Label}) {
        Parameters parameters;
        parameters.density.spatialKernel = shape;
        // Eigenvalues 1/3 along the diagonal and 3 across it.
        expectReferenceDensities(randomGrid({40, 40}, 9, 0, 0.1, 4), diagonal, parameters,
                                 {5.0 / 3, -4.0 / 3, 5.0 / 3});
    }
}

TEST_P(DensityTest, SurvivesUnderflow) {
    const Size size{19, 7};
    const Grid features = randomGrid(size, 9, 0, 5, 5);
    const Result result = densitiesOf(features, scatteredStrokes(size, 2, 1), {});
    EXPECT_LT(std::ranges::min(result.logDensities.values()), -1e4);
    expectReferenceDensities(features, scatteredStrokes(size, 2, 1), {});
}

TEST_P(DensityTest, CostMatchesTheReferenceAndForbidsOtherLabelsOnStrokes) {
    for (const Size size : awkwardSizes) {
        for (const int labels : labelCounts) {
            const Grid logDensities = randomGrid(size, labels, -3150, -3000, 6);
            const LabelMap strokes = size.area() > 1 ? scatteredStrokes(size, labels, 1) : LabelMap(size);
            PlaneLabels planes{};
            Grid expected = reference::cost(logDensities, 430);
            for (int plane = 0; plane < labels; ++plane) {
                planes.ids[plane] = static_cast<LabelId>(10 + 10 * plane);
                for (std::size_t i = 0; i < size.area(); ++i) {
                    if (const LabelId painted = strokes.values()[i]; painted != unpainted) {
                        expected.values()[plane * size.area() + i] = painted == planes.ids[plane] ? 0 : 100;
                    }
                }
            }
            DeviceRaster<float> cost = poisoned(size, labels);
            backend().cost(toDevice(logDensities).view(), upload(backend(), strokes).view(), planes, 430,
                           cost.view());
            EXPECT_TRUE(near(fromDevice(cost.view()), expected, 1e-8, 1e-5));
        }
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(DensityTest);

TEST(AutomaticWidths, BlendTheSpacingOfSamplesWithTheSharedValue) {
    // One colour feature spaced by 0.1, and one texture feature spaced by 1.
    LabelSamples samples{std::vector<Point>(5), std::vector<Metric>(5), Raster<float>({5, 1}, 2), 1};
    for (int i = 0; i < 5; ++i) {
        samples.features(i, 0, 0) = 0.1F * static_cast<float>(i);
        samples.features(i, 0, 1) = static_cast<float>(i);
    }
    const DensitySettings settings{.sigma = 0.7, .beta = 7, .autoSigma = true, .autoBeta = true};
    const Bandwidths widths = chooseBandwidths(samples, settings, {}, 1);
    EXPECT_NEAR(widths.sigma, 0.5, 1e-6);
    EXPECT_NEAR(widths.beta, 5, 1e-6);
    EXPECT_EQ(chooseBandwidths(samples, settings, {.sigma = 0.25, .beta = {}}, 1).sigma, 0.25);
}

} // namespace
} // namespace daub::test
