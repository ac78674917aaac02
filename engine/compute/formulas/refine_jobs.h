// Per-pixel steps that carry labels to a finer grid and re-solve a narrow band around their boundaries.
// Tiles on a boundary are copied, with a margin, into an atlas that the ordinary solver treats as one image.
#pragma once

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"

namespace daub {

constexpr int patchSide = 32;
constexpr int patchMargin = 4;
constexpr int patchCore = patchSide - 2 * patchMargin;

/// Labels on a coarser grid, seen from a finer one.
struct ParentLabels {
    ConstLabelPlane labels;
    float ratio; ///< The finer grid's cell over theirs.

    DAUB_HOST_DEVICE float position(int child) const { return (static_cast<float>(child) + 0.5F) * ratio; }
    DAUB_HOST_DEVICE int column(int x) const {
        return clamped(static_cast<int>(position(x)), 0, labels.size.width - 1);
    }
    DAUB_HOST_DEVICE int row(int y) const {
        return clamped(static_cast<int>(position(y)), 0, labels.size.height - 1);
    }
};

/// The image's strokes, seen from a grid with the given cell.
struct GridStrokes {
    ConstLabelPlane strokes;
    int cell;

    DAUB_HOST_DEVICE LabelId at(int x, int y) const {
        return strokes(lesser(x * cell + cell / 2, strokes.size.width - 1),
                       lesser(y * cell + cell / 2, strokes.size.height - 1));
    }
};

struct EnlargeLabelsJob {
    ParentLabels parent;
    GridStrokes strokes;
    LabelPlane target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const LabelId painted = strokes.at(x, y);
        const LabelId inherited = parent.labels(parent.column(x), parent.row(y));
        target(x, y) = painted != unpainted ? painted : inherited;
    }
};

/// The labels that a tile's patch touches. A count above `capacity` means too many to refine.
struct alignas(8) TileLabels {
    static constexpr int capacity = 7;
    std::uint8_t count;
    LabelId ids[capacity];

    /// `count` if it is not there.
    DAUB_HOST_DEVICE int find(LabelId id) const {
        int index = 0;
        while (index < count && ids[index] != id) {
            ++index;
        }
        return index;
    }
};

/// Run once for each tile.
struct SurveyTilesJob {
    ParentLabels parent;
    Planes<TileLabels> target;

    DAUB_HOST_DEVICE void operator()(int tileX, int tileY, int /*plane*/) const {
        const Point corner{tileX * patchCore - patchMargin, tileY * patchCore - patchMargin};
        const int left = parent.column(corner.x);
        const int right = parent.column(corner.x + patchSide - 1);
        const int bottom = parent.row(corner.y + patchSide - 1);
        TileLabels found{};
        LabelId previous = unpainted;
        for (int y = parent.row(corner.y); y <= bottom; ++y) {
            const LabelId* row = parent.labels.row(y);
            int differences = 0;
            for (int x = left; x <= right; ++x) {
                differences |= row[x] ^ previous;
            }
            for (int x = left; differences != 0 && x <= right; ++x) {
                previous = row[x];
                if (found.count <= TileLabels::capacity && found.find(previous) == found.count) {
                    found.ids[lesser<int>(found.count++, TileLabels::capacity - 1)] = previous;
                }
            }
        }
        target(tileX, tileY) = found;
    }
};

struct Patch {
    Point corner; ///< Of its margin, on the finer grid.
    TileLabels labels;
};

/// Patches with equally many labels, side by side.
struct Atlas {
    static constexpr int columns = 16;
    const Patch* patches;
    int patchCount;

    DAUB_HOST_DEVICE Size size() const {
        return {columns * patchSide, ceilDiv(patchCount, columns) * patchSide};
    }
    DAUB_HOST_DEVICE static int indexAt(int x, int y) { return y / patchSide * columns + x / patchSide; }
};

/// Fills the atlas with its problem and starting state. A label may claim a pixel only if it holds one
/// of the nine nearest parent pixels, and pays more the less of them it holds; edges decide the rest.
struct GatherPatchesJob {
    Atlas atlas;
    ParentLabels parent;
    GridStrokes strokes;
    ConstFloatPlanes gradient;
    float sharpness;
    float driftCost;
    FloatPlanes cost;
    FloatPlanes weight;
    State state;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const int index = Atlas::indexAt(x, y);
        const Patch& patch = atlas.patches[lesser(index, atlas.patchCount - 1)];
        const Point local{x % patchSide, y % patchSide};
        const Point pixel{patch.corner.x + local.x, patch.corner.y + local.y};
        const bool real = index < atlas.patchCount && gradient.size.contains(pixel);
        // No weight along its far sides cuts a patch off from its neighbours in the atlas.
        const bool coupled = real && local.x + 1 < patchSide && local.y + 1 < patchSide;
        weight(x, y) = coupled ? edgeWeight(gradient(pixel.x, pixel.y), sharpness) : 0;

        const LabelId painted = real ? strokes.at(pixel.x, pixel.y) : unpainted;
        const bool pinned = painted != unpainted && patch.labels.find(painted) < patch.labels.count;
        const Neighbours near = neighboursOf(pixel);
        for (int plane = 0; plane < cost.count; ++plane) {
            const LabelId id = patch.labels.ids[plane];
            const float share = pinned ? static_cast<float>(id == painted) : near.shareOf(id);
            cost(x, y, plane) = !real ? 0 : share > 0 ? driftCost * (1 - share) : model::forbiddenCost;
            state.primal()(x, y, plane) = share;
            state.dualX()(x, y, plane) = 0;
            state.dualY()(x, y, plane) = 0;
        }
    }

    struct Neighbours {
        LabelId labels[9];
        float weights[9];

        DAUB_HOST_DEVICE float shareOf(LabelId id) const {
            float share = 0;
            for (int i = 0; i < 9; ++i) {
                share += labels[i] == id ? weights[i] : 0;
            }
            return share;
        }
    };

    /// The nearest parent pixels, weighted by a quadratic B-spline.
    DAUB_HOST_DEVICE Neighbours neighboursOf(Point pixel) const {
        const Point centre{parent.column(pixel.x), parent.row(pixel.y)};
        const float s = clamped(parent.position(pixel.x) - static_cast<float>(centre.x), 0.0F, 1.0F);
        const float t = clamped(parent.position(pixel.y) - static_cast<float>(centre.y), 0.0F, 1.0F);
        const float alongX[3] = {(1 - s) * (1 - s) / 2, 0.5F + s * (1 - s), s * s / 2};
        const float alongY[3] = {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
        Neighbours near{};
        for (int j = 0; j < 3; ++j) {
            const LabelId* row =
                parent.labels.row(clamped(centre.y + j - 1, 0, parent.labels.size.height - 1));
            for (int i = 0; i < 3; ++i) {
                near.labels[3 * j + i] = row[clamped(centre.x + i - 1, 0, parent.labels.size.width - 1)];
                near.weights[3 * j + i] = alongX[i] * alongY[j];
            }
        }
        return near;
    }
};

/// Writes the labels of the solved patches' cores back, except on painted pixels.
struct ScatterPatchesJob {
    Atlas atlas;
    ConstFloatPlanes solution;
    GridStrokes strokes;
    LabelPlane target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const int index = Atlas::indexAt(x, y);
        const Point inCore{x % patchSide - patchMargin, y % patchSide - patchMargin};
        if (index >= atlas.patchCount || !Size{patchCore, patchCore}.contains(inCore)) {
            return;
        }
        const Patch& patch = atlas.patches[index];
        const Point pixel{patch.corner.x + patchMargin + inCore.x, patch.corner.y + patchMargin + inCore.y};
        if (target.size.contains(pixel) && strokes.at(pixel.x, pixel.y) == unpainted) {
            target(pixel.x, pixel.y) = patch.labels.ids[bestPlane(solution, x, y)];
        }
    }
};

} // namespace daub
