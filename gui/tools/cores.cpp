#include "gui/tools/cores.h"

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

using Depths = Raster<std::uint8_t>;

/// Each pixel's city-block distance from another value, up to `limit`.
Depths depthsIn(const LabelMap& map, std::uint8_t limit) {
    const int width = map.size().width;
    const int height = map.size().height;
    Depths depths(map.size(), 1, limit);
    const auto reach = [](std::uint8_t& depth, bool sameValue, std::uint8_t neighbour) {
        depth = std::min<std::uint8_t>(depth, sameValue ? neighbour + 1 : 1);
    };
    const auto spreadToRow = [&](int y, int from) {
        const LabelId* values = map.view().row(y);
        const LabelId* otherValues = map.view().row(from);
        std::uint8_t* row = depths.view().row(y);
        const std::uint8_t* otherRow = depths.view().row(from);
        for (int x = 0, end = width; x < end; ++x) {
            reach(row[x], values[x] == otherValues[x], otherRow[x]);
        }
    };
    for (int y = 0; y < height; ++y) {
        const LabelId* values = map.view().row(y);
        std::uint8_t* row = depths.view().row(y);
        for (int x = 1; x < width; ++x) {
            reach(row[x], values[x] == values[x - 1], row[x - 1]);
        }
        for (int x = width - 2; x >= 0; --x) {
            reach(row[x], values[x] == values[x + 1], row[x + 1]);
        }
        if (y > 0) {
            spreadToRow(y, y - 1);
        }
    }
    for (int y = height - 2; y >= 0; --y) {
        spreadToRow(y, y + 1);
    }
    return depths;
}

bool hasDeeperNeighbour(ConstLabelPlane map, Planes<const std::uint8_t> depths, Point pixel) {
    const Rect around = Rect{pixel.x - 1, pixel.y - 1, 3, 3}.clippedTo(map.size);
    for (int y = around.y; y < around.bottom(); ++y) {
        for (int x = around.x; x < around.right(); ++x) {
            if (depths(x, y) > depths(pixel.x, pixel.y) && map(x, y) == map(pixel.x, pixel.y)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

int freeMarginFor(Size size) {
    return std::clamp(static_cast<int>(std::sqrt(static_cast<double>(size.area())) / 500), 3, 12);
}

LabelMap coresOf(const LabelMap& map, int margin) {
    const Depths depths = depthsIn(map, static_cast<std::uint8_t>(margin + 1));
    const auto [width, height] = map.size();
    LabelMap cores = map;
    for (int y = 0; y < height; ++y) {
        const std::uint8_t* row = depths.view().row(y);
        for (int x = 0; x < width; ++x) {
            if (row[x] <= margin && hasDeeperNeighbour(map.view(), depths.view(), {x, y})) {
                cores(x, y) = unpainted;
            }
        }
    }
    return cores;
}

} // namespace daub::gui
