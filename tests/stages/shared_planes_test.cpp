#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/cues/shared_planes.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>

namespace daub::test {
namespace {

constexpr int discSpacing = 24;
constexpr int discsAcross = 12;
constexpr LabelId groundId = 200;
constexpr LabelId oddId = 201;
constexpr Size tray{discsAcross * discSpacing, discsAcross* discSpacing};

Position discMiddle(int disc) {
    const auto [row, column] = std::div(disc, discsAcross);
    return {(column + 0.5) * discSpacing, (row + 0.5) * discSpacing};
}

/// Discs that look alike, with a label and a dab each, on a ground that is painted in one corner only. The
/// first and the last disc have a colour and a label of their own, but only the first is painted.
Scene lookAlikes() {
    LabelMap truth(tray, 1, groundId);
    LabelMap looks(tray, 1, 1);
    LabelStore strokes(tray);
    for (int disc = 0; disc < discsAcross * discsAcross; ++disc) {
        const Position middle = discMiddle(disc);
        const bool isLast = disc + 1 == discsAcross * discsAcross;
        const LabelId id = disc == 0 || isLast ? oddId : static_cast<LabelId>(disc);
        for (int y = 0; y < tray.height; ++y) {
            for (int x = 0; x < tray.width; ++x) {
                if (std::hypot(x + 0.5 - middle.x, y + 0.5 - middle.y) < 8) {
                    truth(x, y) = id;
                    looks(x, y) = id == oddId ? 3 : 2;
                }
            }
        }
        if (!isLast) {
            strokes.paint(middle, middle, 7, id);
        }
    }
    strokes.paint({discSpacing, 1}, {discSpacing, 2 * discSpacing}, 3, groundId);
    return {sceneOf(looks, 0.005).image, strokes, truth};
}

Parameters byColourAndPlace() {
    Parameters parameters;
    parameters.context = false;
    parameters.density.beta = 0;
    parameters.energy.lambda = 20;
    return parameters;
}

using SharedPlanesTest = BackendTest;

TEST_P(SharedPlanesTest, LabelsAreToldApartByPlaceAndStillReachWhatOnlyTheyExplain) {
    const Scene scene = lookAlikes();
    Segmenter segmenter(choice());
    load(segmenter, scene, byColourAndPlace());
    EXPECT_TRUE(sameRegions(segmenter.labels(), scene.truth));
    EXPECT_LT(segmenter.probe({0, 0}).value().labels.size(), SharedPlanes::mostUnshared);
}

TEST_P(SharedPlanesTest, AGroundThatIsHardlyDarkerThanItsDiscsStillReachesEverywhere) {
    Scene scene = lookAlikes();
    Raster<float> grey(tray);
    std::ranges::transform(scene.truth.values(), grey.values().begin(),
                           [](LabelId id) { return id == groundId ? 0.5F : 0.55F; });
    grey(0, 0) = 0;
    grey(tray.width - 1, 0) = 1;
    scene.image = std::make_shared<const Image>(std::move(grey), ColourModel::Channels);
    const LabelMap labels = segment(choice(), scene, byColourAndPlace());
    for (int corner = 1; corner < discsAcross; ++corner) {
        EXPECT_EQ(labels(corner * discSpacing, corner * discSpacing), groundId) << corner;
    }
}

TEST_P(SharedPlanesTest, EveryReadoutNamesTheLabelAndNotItsStandIn) {
    const Scene scene = lookAlikes();
    Segmenter segmenter(choice());
    load(segmenter, scene, byColourAndPlace());
    const SoftLabels soft = segmenter.softLabels(SoftKind::Likelihood);
    FrameRequest request;
    for (int id = 0; id < labelIdCount; ++id) {
        request.palette[id] = {static_cast<std::uint8_t>(id), 0, 0, 255};
    }
    request.field = Field::SoftSolution;
    const Raster<Rgba> mixed = segmenter.frame(request).field.value().host;
    request.field = Field::Likelihood;
    request.label = 130;
    const Raster<Rgba> likely = segmenter.frame(request).field.value().host;

    for (int disc = 1; disc + 1 < discsAcross * discsAcross; ++disc) {
        const Point pixel{static_cast<int>(discMiddle(disc).x), static_cast<int>(discMiddle(disc).y)};
        const Probe probe = segmenter.probe(pixel).value();
        EXPECT_EQ(std::ranges::max(probe.labels, {}, &Probe::Label::membership).id, disc);
        EXPECT_EQ(soft.ids[bestPlane(soft.shares.view(), pixel.x, pixel.y)], disc);
        EXPECT_EQ(mixed(pixel.x, pixel.y).red, disc);
        EXPECT_NEAR(likely(pixel.x, pixel.y).red, 255 * soft.shares(pixel.x, pixel.y, request.label - 1), 1)
            << disc;
    }
}

TEST_P(SharedPlanesTest, TheResultDoesNotDependOnTheEditsThatLedToIt) {
    const Scene scene = lookAlikes();
    Parameters parameters = builtInParameters();
    parameters.features.detail = 0.02;
    parameters.features.autoDetail = false;
    Segmenter segmenter(choice());
    Scene earlier = scene;
    // First too few labels to share, and then other neighbours.
    earlier.scribbles.paint({0, tray.height}, {tray.width, tray.height}, 1.5 * tray.height, unpainted);
    load(segmenter, earlier, parameters);
    segmenter.settle();
    earlier = scene;
    earlier.scribbles.paint(discMiddle(100), discMiddle(101), 7, 3);
    load(segmenter, earlier, parameters);
    segmenter.settle();
    load(segmenter, scene, parameters);
    EXPECT_EQ(segmenter.labels(), segment(choice(), scene, parameters));
}

TEST_P(SharedPlanesTest, ALabelWithItsOwnWidthsSharesWithNone) {
    const Scene scene = lookAlikes();
    Parameters parameters = byColourAndPlace();
    Segmenter segmenter(choice());
    const auto isEverywhere = [&](LabelId id) {
        load(segmenter, scene, parameters);
        segmenter.settle();
        return std::ranges::count(segmenter.probe({0, 0}).value().labels, id, &Probe::Label::id) == 1;
    };
    EXPECT_FALSE(isEverywhere(130));
    parameters.perLabel[130].sigma = 0.02;
    EXPECT_TRUE(isEverywhere(130));
}

DAUB_TEST_ON_BOTH_BACKENDS(SharedPlanesTest);

} // namespace
} // namespace daub::test
