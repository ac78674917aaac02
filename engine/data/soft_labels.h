#pragma once

#include "engine/data/objects.h"
#include "engine/data/raster.h"

#include <optional>

namespace daub {

enum class SoftKind {
    Membership, ///< The solver's soft solution. Its greatest share is always that of the pixel's label.
    Likelihood  ///< Each label's probability before the solver.
};

/// Shares that sum to 1 at each pixel of the image.
struct SoftLabels {
    std::vector<LabelId> ids; ///< The label of each plane, ascending.
    Raster<float> shares;
};

struct Result {
    LabelMap labels;
    SoftLabels soft = {};                ///< Only if they were asked for.
    std::optional<Objects> objects = {}; ///< Likewise.
};

} // namespace daub
