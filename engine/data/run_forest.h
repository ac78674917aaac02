// Connected regions, found from the runs of their rows.
#pragma once

#include "engine/base/geometry.h"
#include "engine/data/planes.h"

#include <vector>

namespace daub {

/// Pixels `begin` to `end` - 1 of a row.
struct PixelRun {
    int y = 0;
    int begin = 0;
    int end = 0;

    bool operator==(const PixelRun&) const = default;
};

/// Joins runs of one label that touch into regions, by union and find.
class RunForest {
public:
    explicit RunForest(Touching touching) : mOverlap(touching == Touching::AtSides ? 1 : 0) {}

    /// Runs must come in reading order.
    void add(PixelRun run, LabelId label);

    /// Calls `visit(run, label, region)` in reading order. Regions count from 0, in the order of their first
    /// runs.
    template <typename Visit>
    void forEachRun(Visit visit) {
        std::vector<std::size_t> regionOfRoot(mNodes.size());
        std::size_t regions = 0;
        for (std::size_t index = 0; index < mNodes.size(); ++index) {
            const std::size_t root = rootOf(index);
            if (root == index) {
                regionOfRoot[root] = regions++;
            }
            visit(mNodes[index].run, mNodes[index].label, regionOfRoot[root]);
        }
    }

private:
    struct Node {
        PixelRun run;
        LabelId label;
        std::size_t parent; ///< A region's root is its first run.
    };

    std::size_t rootOf(std::size_t index);

    int mOverlap; ///< How many columns two runs must share.
    std::vector<Node> mNodes;
    std::size_t mAbove = 0; ///< The first run that the next one could touch.
};

} // namespace daub
