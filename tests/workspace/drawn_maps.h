#pragma once

#include "engine/data/raster.h"

#include <algorithm>

namespace daub::test {

struct Block {
    Rect area;
    LabelId label;
};

/// Later blocks cover earlier ones.
inline LabelMap drawnMap(Size size, LabelId ground, std::initializer_list<Block> blocks = {}) {
    LabelMap map(size, 1, ground);
    for (const auto& [area, label] : blocks) {
        for (int y = area.y; y < area.bottom(); ++y) {
            std::fill_n(&map(area.x, y), area.width, label);
        }
    }
    return map;
}

} // namespace daub::test
