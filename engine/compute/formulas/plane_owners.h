#pragma once

#include "engine/compute/formulas/problem.h"

namespace daub {

/// The label that each of the solver's planes stands for at a working pixel.
struct PlaneOwners {
    PlaneLabels everywhere;
    ConstLabelPlane byCell; ///< Null unless labels share planes.
    int cell;

    DAUB_HOST_DEVICE LabelId operator()(int x, int y, int plane) const {
        return byCell.data != nullptr ? byCell(x / cell, y / cell, plane) : everywhere.ids[plane];
    }
};

} // namespace daub
