#include "engine/data/solids.h"

#include "engine/base/parallel.h"

#include <cmath>
#include <numeric>

namespace daub {
namespace {

/// The runs of every row, joined into regions by union and find.
class SolidForest {
public:
    struct Node {
        int begin;
        int end;
        LabelId label;
        std::size_t parent; ///< A region's root is its first run.
    };

    SolidForest(const LabelMap& labels, int depth, LabelId background) {
        const auto [width, height] = labels.size();
        for (int slice = 0; slice < labels.count(); ++slice) {
            for (int y = 0; y < height; ++y) {
                addRow({labels.view().row(y, slice), static_cast<std::size_t>(width)}, background);
                const int row = slice * height + y;
                if (y > 0) {
                    joinRows(row, row - 1);
                }
                for (int near = std::max(y - 1, 0); near < std::min(y + 2, height) && slice % depth > 0;
                     ++near) {
                    joinRows(row, (slice - 1) * height + near);
                }
            }
        }
    }

    std::size_t rootOf(std::size_t index) {
        while (nodes[index].parent != index) {
            index = nodes[index].parent = nodes[nodes[index].parent].parent;
        }
        return index;
    }

    std::vector<Node> nodes;
    std::vector<std::size_t> rowStarts{0};

private:
    void addRow(std::span<const LabelId> row, LabelId background) {
        for (int x = 0, end = 0; x < std::ssize(row); x = end) {
            for (end = x; end < std::ssize(row) && row[end] == row[x];) {
                ++end;
            }
            if (row[x] != background && row[x] != unpainted) {
                nodes.push_back({x, end, row[x], nodes.size()});
            }
        }
        rowStarts.push_back(nodes.size());
    }

    void joinRows(int row, int earlier) {
        std::size_t first = rowStarts[earlier];
        for (std::size_t own = rowStarts[row]; own < rowStarts[row + 1]; ++own) {
            while (first < rowStarts[earlier + 1] && nodes[first].end < nodes[own].begin) {
                ++first;
            }
            for (std::size_t other = first;
                 other < rowStarts[earlier + 1] && nodes[other].begin <= nodes[own].end; ++other) {
                if (nodes[other].label == nodes[own].label) {
                    const std::size_t a = rootOf(own);
                    const std::size_t b = rootOf(other);
                    nodes[std::max(a, b)].parent = std::min(a, b);
                }
            }
        }
    }
};

struct NormalTap {
    Voxel offset; ///< From the voxel before a face.
    std::array<double, 3> slope;
};

/// The gradient of a Gaussian at a face across that axis. It is about round in space, so that it sees past
/// the terraces of slices that lie far apart.
std::vector<NormalTap> normalTaps(const std::array<double, 3>& sides, int across) {
    std::array<double, 3> deviations{};
    Cuboid reach;
    for (int axis = 0; axis < 3; ++axis) {
        deviations[axis] = std::clamp(0.7 * std::ranges::max(sides) / sides[axis], 0.9, 2.2);
        reach.end[axis] = 1 + static_cast<int>(2.5 * deviations[axis]);
        reach.begin[axis] = (axis == across ? 2 : 1) - reach.end[axis];
    }
    std::vector<NormalTap> taps;
    forEachVoxel(reach, [&](Voxel offset) {
        NormalTap& tap = taps.emplace_back(NormalTap{offset, {}});
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double away = (offset[axis] - (axis == across ? 0.5 : 0)) / deviations[axis];
            weight *= std::exp(-away * away / 2);
            tap.slope[axis] = away / (deviations[axis] * sides[axis]);
        }
        std::ranges::for_each(tap.slope, [weight](double& slope) { slope *= weight; });
    });
    return taps;
}

/// Counting the faces of voxels would make a ball half again too large. Each face counts for the cosine
/// between it and the surface there, whose normal is the gradient of the smoothed object.
double surfaceOf(const Solid& solid, const Raster<ObjectId>& ids, const ImageLayout& layout,
                 const std::array<std::vector<NormalTap>, 3>& taps) {
    const std::array<double, 3> sides = layout.spacing.value_or(Spacing()).sides;
    const auto isOwn = [&](Voxel at) {
        return solid.box.contains(Cuboid::of(at)) &&
               ids(at.x, at.y, solid.frame * layout.extent.z + at.z) == solid.id;
    };
    const auto cosineAt = [&](Voxel before, int axis) {
        std::array<double, 3> normal{};
        for (const auto& [offset, slope] : taps[axis]) {
            if (isOwn(before + offset)) {
                normal = {normal[0] + slope[0], normal[1] + slope[1], normal[2] + slope[2]};
            }
        }
        const double length = std::hypot(normal[0], normal[1], normal[2]);
        return length > 0 ? std::abs(normal[axis]) / length : 1;
    };
    double surface = 0;
    forEachVoxel({solid.box.begin - Voxel{1, 1, 1}, solid.box.end}, [&](Voxel at) {
        const bool isInside = isOwn(at);
        for (int axis = 0; axis < 3; ++axis) {
            Voxel next = at;
            ++next[axis];
            surface += isInside == isOwn(next)
                           ? 0
                           : cosineAt(at, axis) * sides[(axis + 1) % 3] * sides[(axis + 2) % 3];
        }
    });
    return surface;
}

} // namespace

Solids findSolids(const LabelMap& labels, const ImageLayout& layout, LabelId background,
                  const ObjectFilter& filter) {
    const Extent extent = layout.extent;
    SolidForest forest(labels, extent.z, background);
    const auto forEachNode = [&](auto visit) {
        for (int row = 0; row + 1 < std::ssize(forest.rowStarts); ++row) {
            for (std::size_t index = forest.rowStarts[row]; index < forest.rowStarts[row + 1]; ++index) {
                visit(index, forest.nodes[index], row % extent.y, row / extent.y);
            }
        }
    };
    std::vector<Solid> all;
    std::vector<std::size_t> solidOf(forest.nodes.size());
    forEachNode([&](std::size_t index, const SolidForest::Node& run, int y, int slice) {
        if (forest.rootOf(index) == index) {
            solidOf[index] = all.size();
            all.push_back({.label = run.label, .frame = slice / extent.z});
        }
        Solid& solid = all[solidOf[index] = solidOf[forest.rootOf(index)]];
        const int length = run.end - run.begin;
        const int z = slice % extent.z;
        solid.box = solid.box.joinedWith(Cuboid::of({run.begin, y, length, 1}, z));
        solid.voxels += length;
        solid.centroid = {solid.centroid[0] + length * (run.begin + run.end - 1) / 2.0,
                          solid.centroid[1] + 1.0 * length * y, solid.centroid[2] + 1.0 * length * z};
    });

    Solids solids{Raster<ObjectId>(labels.size(), labels.count()), {}};
    for (Solid& solid : all) {
        std::ranges::for_each(solid.centroid, [&](double& sum) { sum /= static_cast<double>(solid.voxels); });
        solid.touchesEdge = !Cuboid{{}, extent}.contains(solid.box.withMargin({1, 1, extent.z > 1 ? 1 : 0}));
        const auto voxels = static_cast<std::int64_t>(solid.voxels);
        if (voxels >= filter.minArea && (filter.maxArea == 0 || voxels <= filter.maxArea) &&
            !(filter.withoutEdge && solid.touchesEdge)) {
            solid.id = static_cast<ObjectId>(solids.list.size() + 1);
            solids.list.push_back(solid);
        }
    }
    forEachNode([&](std::size_t index, const SolidForest::Node& run, int y, int slice) {
        std::fill_n(&solids.ids(run.begin, y, slice), run.end - run.begin, all[solidOf[index]].id);
    });
    return solids;
}

void measureSolids(Solids& solids, const Volume& volume) {
    const ImageLayout& layout = volume.layout();
    const std::array<double, 3> sides = layout.spacing.value_or(Spacing()).sides;
    const std::array taps{normalTaps(sides, 0), normalTaps(sides, 1), normalTaps(sides, 2)};
    forEachIndex(static_cast<int>(solids.list.size()), [&](int index) {
        solids.list[index].surface = surfaceOf(solids.list[index], solids.ids, layout, taps);
        solids.list[index].means.assign(layout.channels, 0);
    });
    const Rect area = volume.whole().cuboid.area();
    for (int slice = 0; slice < layout.slices(); ++slice) {
        const Raster<float> samples =
            volume.read({0, slice / layout.extent.z, Cuboid::of(area, slice % layout.extent.z)});
        forEachPixel(area, [&](int x, int y) {
            if (const ObjectId id = solids.ids(x, y, slice); id != 0) {
                Solid& solid = solids.list[id - 1];
                for (int channel = 0; channel < layout.channels; ++channel) {
                    solid.means[channel] +=
                        samples(x, y, channel) * layout.fullScale / static_cast<double>(solid.voxels);
                }
            }
        });
    }
}

} // namespace daub
