// The convex Potts problem on one grid, and the solver's variables.
#pragma once

#include "engine/data/planes.h"

namespace daub {

/// The convex set that bounds the dual variables, which decides how boundary length is measured.
enum class Relaxation { Zach, Lellmann, Chambolle };

/// The label that each of the solver's planes stands for.
struct PlaneLabels {
    LabelId ids[labelIdCount - 1];
};

struct Problem {
    ConstFloatPlanes cost;   ///< f, a plane for each label.
    ConstFloatPlanes weight; ///< g.
    Relaxation relaxation;

    DAUB_HOST_DEVICE Size size() const { return cost.size; }
    DAUB_HOST_DEVICE int labels() const { return cost.count; }
};

/// The solver's variables: u for each label, then the x parts of the duals, then the y parts.
/// Taking the primal step first keeps the over-relaxed u inside an iteration, so it is never stored.
/// The duals are zero across the far edges.
template <typename T>
struct StatePlanes {
    static constexpr int planesPerLabel = 3;
    Planes<T> all;

    DAUB_HOST_DEVICE int labels() const { return all.count / planesPerLabel; }
    DAUB_HOST_DEVICE Planes<T> primal() const { return all.slice(0, labels()); }
    DAUB_HOST_DEVICE Planes<T> dualX() const { return all.slice(labels(), labels()); }
    DAUB_HOST_DEVICE Planes<T> dualY() const { return all.slice(2 * labels(), labels()); }
};

using State = StatePlanes<float>;
using ConstState = StatePlanes<const float>;

struct Energies {
    double primal = 0;
    double gap = 0;

    DAUB_HOST_DEVICE Energies& operator+=(const Energies& other) {
        primal += other.primal;
        gap += other.gap;
        return *this;
    }
};

/// Added to a dual's squared length, so that the inverse length of zero stays finite.
constexpr float tinySquare = 1e-30F;

/// The step sizes multiply to 1/8, the inverse squared norm of the gradient, so any tau is stable.
DAUB_HOST_DEVICE inline float dualStepFor(float tau) {
    return 1 / (8 * tau);
}

/// The bound on a dual's norm, as a share of the edge weight.
DAUB_HOST_DEVICE inline float dualRadius(Relaxation relaxation) {
    return relaxation == Relaxation::Lellmann ? 0.70710678F : 0.5F;
}

} // namespace daub
