#include "engine/stages/boundary_refiner.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

namespace daub::test {
namespace {

using RefinementTest = BackendTest;

Parameters withDetail(double megapixels) {
    Parameters parameters;
    parameters.features.detail = megapixels;
    return parameters;
}

TEST_P(RefinementTest, BoundariesEndUpWithinAPixelWhateverTheCell) {
    const Scene scene = discScene({907, 529});
    for (const double detail : {0.1, 0.05, 0.01}) {
        EXPECT_TRUE(sameRegions(segment(choice(), scene, withDetail(detail)), scene.truth)) << detail;
    }
}

TEST_P(RefinementTest, EveryPaintedPixelKeepsItsLabel) {
    Scene scene = discScene({601, 403});
    scene.scribbles.paint({5, 390}, {595, 300}, 1, 7);
    // Outvoted in its cell, this label never reaches the working grid.
    scene.scribbles.paint({300, 32}, {300, 32}, 1, 99);
    const LabelMap strokes = scene.scribbles.toMap();
    EXPECT_TRUE(std::ranges::equal(
        strokes.values(), segment(choice(), scene, withDetail(0.01)).values(),
        [](LabelId painted, LabelId result) { return painted == unpainted || painted == result; }));
}

TEST_P(RefinementTest, ManyPatchesAndCrowdedTilesAreCarriedThrough) {
    // Stripes fill more than one atlas, and the thin ones have too many labels to refine.
    LabelMap working({420, 400});
    LabelMap truth({840, 800});
    for (int y = 0; y < 800; ++y) {
        for (int x = 0; x < 840; ++x) {
            truth(x, y) = static_cast<LabelId>(x < 24 ? 10 + x / 2 : 1 + x / 20 % 2);
            working(x / 2, y / 2) = truth(x, y);
        }
    }
    const Scene scene = sceneOf(truth, 0);
    FeatureSource source(backend(), *scene.image);
    BoundaryRefiner refiner(backend(), source, ColourSpace::Lab, 2);
    const DeviceRaster<LabelId> labels = upload(backend(), working);
    const DeviceRaster<LabelId> strokes = upload(backend(), LabelMap(truth.size()));
    refiner.start(labels.view(), strokes.view(), 0.85);
    while (!refiner.done()) {
        refiner.advance();
    }
    // The boundaries are straight and on their edges already.
    EXPECT_TRUE(sameRegions(download(backend(), refiner.labels()), truth, 0));
}

DAUB_TEST_ON_BOTH_BACKENDS(RefinementTest);

} // namespace
} // namespace daub::test
