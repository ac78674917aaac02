// Iterating only the labels that have a chance in each tile.
#pragma once

#include "engine/compute/formulas/constants.h"
#include "engine/compute/formulas/problem.h"

namespace daub {

/// How a back end wants its tiles.
struct Tiling {
    int side;
    int margin; ///< A label that contends so near to a tile counts for it too.
    int mostLabels;
    float overhead; ///< What a label's pixel costs in a tile, against one of the whole grid.
};

struct Shortlist {
    Point corner;
    int first; ///< Among the batch's planes, where this tile's begin; ascending.
    int count;
};

/// Tiles with similar numbers of labels, in the back end's memory.
struct TileBatch {
    const Shortlist* tiles;
    int count;
    int mostLabels;
    const std::uint8_t* planes;
};

/// A label contends at a pixel if it has more than that share, or costs less than the present mixture by that
/// part of the edge weight. A smaller lead pays for a boundary only over a wide area, which a coarser level
/// has seen to.
constexpr float contendingShare = 0.1F;
constexpr float contendingLead = 0.5F;
/// Only paint gives such a lead. It counts like a share, so that no crowd can keep the label out.
constexpr float bindingLead = model::forbiddenCost / 10;

enum TileMark : std::uint8_t { Outsider, Contender, SoleContender };

/// Takes their shares from the labels that do not contend. It runs over the tiles' columns and the grid's
/// rows.
struct DropOutsidersJob {
    Planes<const std::uint8_t> marks;
    int side;
    FloatPlanes shares;

    DAUB_HOST_DEVICE void operator()(int column, int y, int label) const {
        drop(marks(column, y / side, label), {column * side, y, side, 1}, label);
    }

    DAUB_HOST_DEVICE void drop(std::uint8_t mark, Rect part, int label) const {
        const Rect area = part.clippedTo(shares.size);
        for (int y = area.y; mark != Contender && y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                shares(x, y, label) = mark == SoleContender ? 1.0F : 0.0F;
            }
        }
    }
};

/// Marks each tile within the margin of that area.
DAUB_HOST_DEVICE inline void markTiles(const Planes<std::uint8_t>& marks, const Tiling& tiling, Rect area,
                                       int label) {
    const int right = lesser((area.right() - 1 + tiling.margin) / tiling.side, marks.size.width - 1);
    const int bottom = lesser((area.bottom() - 1 + tiling.margin) / tiling.side, marks.size.height - 1);
    for (int y = greater(area.y - tiling.margin, 0) / tiling.side; y <= bottom; ++y) {
        for (int x = greater(area.x - tiling.margin, 0) / tiling.side; x <= right; ++x) {
            if (marks(x, y, label) == Outsider) {
                marks(x, y, label) = Contender;
            }
        }
    }
}

} // namespace daub
