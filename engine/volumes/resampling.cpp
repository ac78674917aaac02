#include "engine/volumes/resampling.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace daub {

Rect coarseAreaFor(Rect area, int halvings, Size coarse) {
    const Point first{area.x >> halvings, area.y >> halvings};
    const Rect cells{first.x, first.y, ((area.right() - 1) >> halvings) + 1 - first.x,
                     ((area.bottom() - 1) >> halvings) + 1 - first.y};
    return cells.withMargin(halvings > 0 ? 1 : 0).clippedTo(coarse);
}

void enlargeLabels(ConstLabelPlane coarse, Point coarseCorner, int halvings, Point corner,
                   LabelPlane target) {
    if (halvings == 0) {
        copyPixels(coarse.crop({corner.x - coarseCorner.x, corner.y - coarseCorner.y, target.size.width,
                                target.size.height}),
                   target);
        return;
    }
    const int cell = 1 << halvings;
    // The cell whose centre comes last before a pixel's, and how far on that is.
    const auto placeOf = [&](int pixel) {
        const int from = pixel - cell / 2;
        return std::pair(from >> halvings,
                         (static_cast<float>(from & (cell - 1)) + 0.5F) / static_cast<float>(cell));
    };
    forEachIndex(target.size.height, [&](int y) {
        const auto [top, down] = placeOf(corner.y + y);
        for (int x = 0, end = 0; x < target.size.width; x = end) {
            const int left = placeOf(corner.x + x).first;
            end = std::min((left + 1) * cell + cell / 2 - corner.x, target.size.width);
            std::array<LabelId, 4> ids{};
            for (int index = 0; index < 4; ++index) {
                ids[index] = coarse(clamped(left + index % 2 - coarseCorner.x, 0, coarse.size.width - 1),
                                    clamped(top + index / 2 - coarseCorner.y, 0, coarse.size.height - 1));
            }
            const bool isPlain = std::ranges::count(ids, ids[0]) == 4;
            std::fill(&target(x, y), &target(end, y), ids[0]);
            for (int column = x; column < end && !isPlain; ++column) {
                const float across = placeOf(corner.x + column).second;
                const std::array weights{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                                         across * down};
                target(column, y) = std::ranges::max(ids, {}, [&](LabelId id) {
                    return std::inner_product(
                        ids.begin(), ids.end(), weights.begin(), 0.0F, std::plus(),
                        [id](LabelId other, float weight) { return other == id ? weight : 0; });
                });
            }
        }
    });
}

void overlayStrokes(const LabelStore& strokes, int level, Point corner, int slice, LabelPlane target) {
    LabelMap painted(target.size);
    strokes.readCoarse({corner.x, corner.y, target.size.width, target.size.height}, level, painted.view(),
                       slice);
    for (int y = 0; y < target.size.height; ++y) {
        const LabelId* row = painted.view().row(y);
        std::transform(row, row + target.size.width, target.row(y), target.row(y),
                       [](LabelId stroke, LabelId label) { return stroke == unpainted ? label : stroke; });
    }
}

} // namespace daub
