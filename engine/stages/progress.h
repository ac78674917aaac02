#pragma once

#include <vector>

namespace daub {

/// What the pipeline does next.
enum class Phase {
    Waiting, ///< Nothing, until there is an image with a painted label.
    Features,
    Density,
    Solving,
    Refining, ///< Moving boundaries from the working grid to the image's own pixels.
    Settled
};

constexpr bool isBusy(Phase phase) {
    return phase != Phase::Waiting && phase != Phase::Settled;
}

enum class StopReason { None, GapClosed, LabelsStill, IterationLimit };

/// One measurement of the solver, in the units of the working grid at every level.
struct EnergySample {
    int iteration = 0;
    int level = 0;
    double energy = 0;
    double gap = 0;
};

struct Progress {
    Phase phase = Phase::Waiting;
    int iterations = 0; ///< Over all levels, since the solver last started afresh.
    int level = 0;      ///< How many halvings below the working grid the solver is.
    StopReason stopReason = StopReason::None;
    std::vector<EnergySample> history;

    bool busy() const { return isBusy(phase); }
};

} // namespace daub
