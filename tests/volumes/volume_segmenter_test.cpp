#include "engine/base/error.h"
#include "engine/volumes/section_solver.h"
#include "engine/volumes/volume_sweep.h"
#include "tests/support/backend_test.h"
#include "tests/volumes/phantoms.h"

namespace daub::test {
namespace {

class VolumeSegmenterTest : public BackendTest {
protected:
    static VolumeInputs lattice(Extent extent = {96, 72, 48}) {
        return {phantomOf({.extent = extent}, latticeLabel, 0.12F), latticeStrokes(extent, 12),
                presets().front().parameters};
    }

    LabelMap labelsOf(const VolumeInputs& inputs) {
        VolumeSegmenter segmenter(choice());
        segmenter.setInputs(inputs);
        return VolumeSweep(segmenter).finish().labels;
    }

    static double shareWhere(const LabelMap& labels, const std::function<int(Voxel)>& expected) {
        double count = 0;
        forEachVoxel({{}, {labels.size().width, labels.size().height, labels.count()}},
                     [&](Voxel at) { count += labels(at.x, at.y, at.z) == expected(at) ? 1 : 0; });
        return count / static_cast<double>(labels.values().size());
    }

    static double shareRight(const LabelMap& labels) {
        return shareWhere(labels, [](Voxel at) { return latticeLabel(at); });
    }

    static double shareAlike(const LabelMap& labels, const LabelMap& other) {
        return shareWhere(labels, [&](Voxel at) { return other(at.x, at.y, at.z); });
    }
};

TEST_P(VolumeSegmenterTest, StrokesOnOneSliceSegmentAllAndBeatSlicesThatStandAlone) {
    VolumeInputs inputs = lattice();
    const LabelMap labels = labelsOf(inputs);
    // All in label 1 would be 0.82.
    EXPECT_GT(shareRight(labels), 0.95);
    forEachPixel(Rect{0, 0, 96, 72}, [&](int x, int y) {
        const LabelId painted = inputs.strokes.at({x, y}, 12);
        ASSERT_TRUE(painted == unpainted || labels(x, y, 12) == painted);
    });
    inputs.volume = std::make_shared<const Volume>(inputs.volume->withSpacing(Spacing{{1, 1, 1e5}}));
    EXPECT_GT(shareRight(labels), shareRight(labelsOf(inputs)));
}

TEST_P(VolumeSegmenterTest, TilesLeaveNoSeams) {
    VolumeInputs inputs = lattice();
    const LabelMap whole = labelsOf(inputs);
    inputs.tile = 40;
    ASSERT_EQ(tilesOf(inputs, inputs.volume->whole()).size(), 12);
    EXPECT_GE(shareAlike(labelsOf(inputs), whole), 0.999);
}

TEST_P(VolumeSegmenterTest, AnEditGivesWhatAFreshStartWould) {
    VolumeInputs inputs = lattice();
    VolumeSegmenter segmenter(choice());
    segmenter.setInputs(inputs);
    const LabelMap before = VolumeSweep(segmenter).finish().labels;
    inputs.strokes.paint({5, 60}, {40, 60}, 4, 7, 30);
    inputs.strokes.paint({0, 23}, {20, 23}, 3, unpainted, 12);
    segmenter.setInputs(inputs);
    const LabelMap after = VolumeSweep(segmenter).finish().labels;
    EXPECT_FALSE(after == before);
    EXPECT_TRUE(after == labelsOf(inputs));
}

TEST_P(VolumeSegmenterTest, TwinsKeepTheirLabelsAsTheyMove) {
    const auto twinAt = [](Voxel at, int frame) {
        return distanceBetween(at, {20 + 5 * frame, 24, 0}) < 9   ? 2
               : distanceBetween(at, {80 - 5 * frame, 56, 0}) < 9 ? 3
                                                                  : 1;
    };
    const auto looksOf = [&](Voxel at, int frame) { return std::min(twinAt(at, frame), 2); };
    VolumeInputs inputs{phantomOf({.extent = {100, 80, 1}, .frames = 12}, looksOf, 0.02F),
                        LabelStore({100, 80}, 12), presets().front().parameters};
    inputs.strokes.paint({17, 24}, {23, 24}, 4, 2);
    inputs.strokes.paint({77, 56}, {83, 56}, 4, 3);
    inputs.strokes.paint({5, 75}, {95, 5}, 3, 1);
    const LabelMap labels = labelsOf(inputs);
    // By the end each lies nearer to the other's stroke than to its own.
    EXPECT_EQ(labels(75, 24, 11), 2);
    EXPECT_EQ(labels(25, 56, 11), 3);
    EXPECT_GT(shareWhere(labels, [&](Voxel at) { return twinAt({at.x, at.y, 0}, at.z); }), 0.99);
}

TEST_P(VolumeSegmenterTest, TheSliceInSightComesFirstAndNearlyAsItWillStay) {
    const VolumeInputs inputs = lattice();
    SectionSolver solver(choice());
    solver.setInputs(inputs, {0, 0, Cuboid::of({0, 0, 96, 72}, 33)});
    while (!solver.hasResult()) {
        solver.advance(1);
    }
    EXPECT_EQ(solver.whole(), nullptr);
    const LabelMap first = solver.frame({}).labels.value_or(decltype(Frame::labels)::value_type()).host;
    const LabelMap settled = solver.labels();
    const LabelMap whole = labelsOf(inputs);
    EXPECT_EQ(shareWhere(settled, [&](Voxel at) { return whole(at.x, at.y, 33); }), 1);
    EXPECT_GT(shareAlike(first, settled), 0.99);
}

TEST_P(VolumeSegmenterTest, StrokesOfAnotherShapeAreRefused) {
    VolumeInputs inputs = lattice({40, 40, 14});
    inputs.strokes = LabelStore({40, 40}, 13);
    EXPECT_THROW(labelsOf(inputs), Error);
}

DAUB_TEST_ON_BOTH_BACKENDS(VolumeSegmenterTest);

} // namespace

} // namespace daub::test
