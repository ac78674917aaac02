#pragma once

#include "engine/compute/formulas/shortlist.h"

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

    virtual Tiling tiling() const = 0;
    /// Marks a tile if a label contends in or near it: in a plane for each label by its share or its paint,
    /// and in as many more by its cost. The marks begin as zeros.
    virtual void markContenders(const Problem& problem, ConstFloatPlanes shares,
                                Planes<std::uint8_t> marks) = 0;
    /// As `iterate` for two labels allows, without Chambolle's relaxation. It writes only the tiles' own
    /// labels.
    virtual void iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                              ConstState from, State to) = 0;

    virtual LabelAreas countLabels(ConstLabelPlane labels) = 0;
};

} // namespace daub
