#pragma once

#include "engine/data/objects.h"
#include "engine/data/raster.h"

#include <functional>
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

/// Gives an area of a slice of some labels that need not fit in memory, at a level that is halved so often.
using LabelSampler = std::function<LabelMap(int level, Rect area, int slice)>;

/// Which pixel along an axis of that length stands for one of a level that is halved so often.
constexpr int middleOfCell(int cell, int halvings, int length) {
    return lesser((cell << halvings) + (1 << halvings) / 2, length - 1);
}

/// Labels that wait in files to be written out.
struct TiledLabels {
    LabelSampler sample;           ///< Empty while other shards have tiles left to solve.
    std::function<void()> discard; ///< Deletes those files.
};

struct Result {
    LabelMap labels;                       ///< A plane for each slice.
    SoftLabels soft = {};                  ///< Only if they were asked for.
    std::optional<Objects> objects = {};   ///< Likewise.
    std::optional<TiledLabels> tiles = {}; ///< In place of `labels`, if that was asked for.
};

} // namespace daub
