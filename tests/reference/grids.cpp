#include "tests/reference/grids.h"

#include <cmath>

namespace daub::reference {

int mirror(int index, int length) {
    if (length == 1) {
        return 0;
    }
    while (index < 0 || index >= length) {
        index = index < 0 ? -index : 2 * (length - 1) - index;
    }
    return index;
}

Grid block(const Grid& grid, Rect area) {
    return tabulate(area.size(), grid.count(), [&](int x, int y, int plane) {
        return grid(mirror(area.x + x, grid.size().width), mirror(area.y + y, grid.size().height), plane);
    });
}

void paste(const Grid& part, Point corner, Grid& whole) {
    for (int plane = 0; plane < part.count(); ++plane) {
        for (int y = 0; y < part.size().height; ++y) {
            for (int x = 0; x < part.size().width; ++x) {
                whole(corner.x + x, corner.y + y, plane) = part(x, y, plane);
            }
        }
    }
}

double bilinear(const Grid& grid, double x, double y) {
    const auto left = static_cast<int>(std::floor(x));
    const auto top = static_cast<int>(std::floor(y));
    const auto inRow = [&](int row) {
        const auto at = [&](int column) {
            return grid(mirror(column, grid.size().width), mirror(row, grid.size().height));
        };
        return std::lerp(at(left), at(left + 1), x - left);
    };
    return std::lerp(inRow(top), inRow(top + 1), y - top);
}

Grid alongAxis(const Grid& grid, Axis axis, const std::function<Signal(const Signal&)>& change) {
    const auto along = static_cast<int>(axis);
    const int across = (along + 1) % 3;
    const int beyond = (along + 2) % 3;
    const std::array extent{grid.size().width, grid.size().height, grid.count()};
    Grid result;
    std::array<int, 3> at{};
    for (at[beyond] = 0; at[beyond] < extent[beyond]; ++at[beyond]) {
        for (at[across] = 0; at[across] < extent[across]; ++at[across]) {
            Signal line(extent[along]);
            for (at[along] = 0; at[along] < extent[along]; ++at[along]) {
                line[at[along]] = grid(at[0], at[1], at[2]);
            }
            line = change(line);
            std::array changed = extent;
            changed[along] = static_cast<int>(line.size());
            if (result.empty()) {
                result = Grid({changed[0], changed[1]}, changed[2]);
            }
            for (at[along] = 0; at[along] < changed[along]; ++at[along]) {
                result(at[0], at[1], at[2]) = line[at[along]];
            }
        }
    }
    return result;
}

} // namespace daub::reference
