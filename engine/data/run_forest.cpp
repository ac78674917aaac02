#include "engine/data/run_forest.h"

#include <algorithm>

namespace daub {

void RunForest::add(PixelRun run, LabelId label) {
    const std::size_t added = mNodes.size();
    mNodes.push_back({run, label, added});

    const auto isPassed = [&](const PixelRun& other) {
        return other.y < run.y - 1 || (other.y < run.y && other.end < run.begin + mOverlap);
    };
    while (isPassed(mNodes[mAbove].run)) {
        ++mAbove;
    }
    for (std::size_t other = mAbove;
         mNodes[other].run.y < run.y && mNodes[other].run.begin <= run.end - mOverlap; ++other) {
        if (mNodes[other].label == label) {
            const std::size_t first = rootOf(other);
            const std::size_t second = rootOf(added);
            mNodes[std::max(first, second)].parent = std::min(first, second);
        }
    }
}

std::size_t RunForest::rootOf(std::size_t index) {
    while (mNodes[index].parent != index) {
        index = mNodes[index].parent = mNodes[mNodes[index].parent].parent;
    }
    return index;
}

} // namespace daub
