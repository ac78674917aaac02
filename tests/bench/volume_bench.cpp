// A volume, as the window drives it: the slice in sight, and then all of it with its labels on the host.
#include "engine/volumes/section_solver.h"
#include "tests/bench/benchmarks.h"
#include "tests/volumes/phantoms.h"

namespace daub::bench {
namespace {

/// A settled cube of noisy balls, with three labels painted on two slices.
class VolumeSession {
public:
    static constexpr int side = 256;

    explicit VolumeSession(const Subject& subject)
        : mInputs{test::phantomOf({.extent = {side, side, side}}, test::latticeLabel, 0.12F),
                  test::latticeStrokes({side, side, side}, 84), presets().front().parameters},
          mSolver({subject.backend, nullptr, {}}) {
        LabelMap painted({side, side});
        mInputs.strokes.read({0, 0, side, side}, painted.view(), 84);
        mInputs.strokes.write({0, 0, side, side}, painted.view(), slice);
        strokeToSettled();
    }

    void strokeToSight() {
        // The rows between the balls are all of label 1.
        const int row = 24 * (2 + mStrokes % 8);
        const int column = 10 + 40 * (mStrokes++ / 8);
        mInputs.strokes.paint({1.0 * column, 1.0 * row}, {column + 30.0, 1.0 * row}, 4, 1, slice);
        mSolver.setInputs(mInputs, {0, 0, Cuboid::of({0, 0, side, side}, slice)});
        while (!mSolver.hasResult()) {
            mSolver.advance(1);
        }
        mSolver.frame({});
    }

    void strokeToSettled() {
        strokeToSight();
        mSolver.labels();
    }

private:
    static constexpr int slice = 132;

    VolumeInputs mInputs;
    SectionSolver mSolver;
    int mStrokes = 0;
};

} // namespace

void addVolumeBenchmarks(const Subject& subject) {
    const auto add = [&](const std::string& what, int runs, void (VolumeSession::*action)()) {
        addMedian(subject.name(what + "/slices:256", {VolumeSession::side, VolumeSession::side}, 3), runs,
                  [=](benchmark::State& /*state*/) {
                      return [session = std::make_shared<VolumeSession>(subject), action] {
                          ((*session).*action)();
                      };
                  });
    };
    add("volume_stroke_to_sight", 21, &VolumeSession::strokeToSight);
    add("volume_stroke_to_settled", subject.backend->kind() == BackendKind::Cpu ? 3 : 21,
        &VolumeSession::strokeToSettled);
}

} // namespace daub::bench
