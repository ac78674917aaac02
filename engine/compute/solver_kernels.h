#pragma once

#include "engine/compute/formulas/problem.h"

#include <algorithm>
#include <vector>

namespace daub {

inline PlaneLabels planeLabelsOf(const std::vector<LabelId>& ids) {
    PlaneLabels planes{};
    std::copy(ids.begin(), ids.end(), planes.ids);
    return planes;
}

/// From evidence to labels.
class SolverKernels {
public:
    virtual ~SolverKernels() = default;

    /// The scores are log densities, or log odds from the context stage.
    virtual void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes,
                      float lambda, FloatPlanes target) = 0;

    /// The most iterations that one call of `iterate` can do; at least 1.
    virtual int iterationsPerPass(const Problem& problem) const = 0;
    /// The result does not depend on how a number of iterations is split between calls.
    virtual void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) = 0;
    virtual Energies measure(const Problem& problem, ConstState state) = 0;

    virtual LabelAreas countLabels(ConstLabelPlane labels) = 0;
};

} // namespace daub
