#include "engine/io/export/regions.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

/// Runs in reading order, as disjoint sets whose roots are their first runs.
class RunForest {
public:
    RunForest(const LabelMap& labels, LabelId background) {
        const auto [width, height] = labels.size();
        int above = 0;
        for (int y = 0; y < height; ++y) {
            const LabelId* row = labels.view().row(y);
            const int rowStart = count();
            for (int begin = 0, end = 0; begin < width; begin = end) {
                const LabelId label = row[begin];
                end = static_cast<int>(
                    std::find_if(row + begin, row + width, [=](LabelId id) { return id != label; }) - row);
                if (label == unpainted || label == background) {
                    continue;
                }
                mNodes.push_back({{y, begin, end}, count(), label});
                while (above < rowStart && run(above).end < begin) {
                    ++above;
                }
                for (int other = above; other < rowStart && run(other).begin <= end; ++other) {
                    if (mNodes[other].label == label) {
                        join(other, count() - 1);
                    }
                }
            }
            above = rowStart;
        }
    }

    int count() const { return static_cast<int>(mNodes.size()); }
    const Run& run(int index) const { return mNodes[index].run; }
    LabelId label(int index) const { return mNodes[index].label; }

    int root(int index) {
        while (mNodes[index].parent != index) {
            index = mNodes[index].parent = mNodes[mNodes[index].parent].parent;
        }
        return index;
    }

private:
    struct Node {
        Run run;
        int parent;
        LabelId label;
    };

    void join(int first, int second) {
        const int one = root(first);
        const int other = root(second);
        mNodes[std::max(one, other)].parent = std::min(one, other);
    }

    std::vector<Node> mNodes;
};

void extendRegion(Region& region, const Run& run) {
    const int left = std::min(region.box.x, run.begin);
    const int right = std::max(region.box.right(), run.end);
    region.box = {left, region.box.y, right - left, run.y + 1 - region.box.y};
    region.area += run.end - run.begin;
    region.runs.push_back(run);
}

} // namespace

std::vector<Region> findRegions(const LabelMap& labels, LabelId background, int minArea) {
    RunForest forest(labels, background);
    std::vector<Region> regions;
    std::vector<int> regionOfRoot(forest.count());
    for (int index = 0; index < forest.count(); ++index) {
        const Run& run = forest.run(index);
        const int root = forest.root(index);
        if (root == index) {
            regionOfRoot[root] = static_cast<int>(regions.size());
            regions.push_back({forest.label(index), 0, {run.begin, run.y, 0, 0}, {}});
        }
        extendRegion(regions[regionOfRoot[root]], run);
    }
    std::erase_if(regions, [&](const Region& region) { return region.area < minArea; });
    return regions;
}

} // namespace daub::io::exports
