#include "engine/workspace/section_strokes.h"

#include "engine/volumes/resampling.h"

namespace daub {

void refreshSection(LabelStore& inSection, const Region& section, int slice, const LabelStore& whole,
                    std::span<const Cuboid> changed) {
    const Cuboid visible = Cuboid::of(section.cuboid.area(), slice);
    Cuboid bounds;
    for (const Cuboid& part : changed) {
        const Cuboid cells =
            Cuboid::of(coarseAreaFor(part.area(), section.level, sliceOf(visible.end)), part.begin.z)
                .clippedTo(visible);
        bounds = cells.empty() ? bounds : bounds.joinedWith(cells);
    }
    if (!bounds.empty()) {
        LabelMap ids(bounds.area().size());
        whole.readCoarse(bounds.area(), section.level, ids.view(), slice);
        inSection.write(bounds.relativeTo(visible.begin).area(), ids.view());
    }
}

LabelStore withSectionEdit(LabelStore whole, const Region& section, int slice, const LabelStore& before,
                           const LabelStore& after) {
    const Voxel corner = section.cuboid.begin;
    const int cell = 1 << section.level;
    for (const Rect area : after.changesSince(before)) {
        LabelMap now(area.size());
        after.read(area, now.view());
        if (cell == 1) {
            whole.write({corner.x + area.x, corner.y + area.y, area.width, area.height}, now.view(), slice);
            continue;
        }
        LabelMap then(area.size());
        before.read(area, then.view());
        for (int y = 0; y < area.height; ++y) {
            for (int x = 0, end = 0; x < area.width; x = std::max(end, x + 1)) {
                for (end = x; end < area.width && now(end, y) == now(x, y) && now(end, y) != then(end, y);) {
                    ++end;
                }
                whole.fill(
                    {(corner.x + area.x + x) * cell, (corner.y + area.y + y) * cell, (end - x) * cell, cell},
                    now(x, y), slice);
            }
        }
    }
    return whole;
}

} // namespace daub
