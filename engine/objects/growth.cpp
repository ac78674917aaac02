#include "engine/objects/growth.h"

#include <array>

namespace daub {

Runs growInto(const Runs& free, std::span<Runs> seeds) {
    if (free.empty()) {
        return {};
    }
    constexpr int unclaimed = -1;
    constexpr std::array<Point, 8> steps{
        {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    const Rect box = boxOf(free).withMargin(1);
    Raster<int> owners(box.size());
    const auto ownerOf = [&](int x, int y) -> int& { return owners(x - box.x, y - box.y); };
    const Runs all = runsOf(box);
    for (int seed = 0; seed < std::ssize(seeds); ++seed) {
        fill(owners, intersection(seeds[seed], all), seed + 1, {box.x, box.y});
    }
    fill(owners, free, unclaimed, {box.x, box.y});

    std::vector<std::pair<Point, int>> front;
    forEachPixel(free, [&](int x, int y) {
        for (const Point step : steps) {
            if (const int owner = ownerOf(x + step.x, y + step.y); owner > 0) {
                front.emplace_back(Point{x, y}, owner);
                return;
            }
        }
    });
    for (const auto& [pixel, owner] : front) {
        ownerOf(pixel.x, pixel.y) = owner;
    }
    for (std::size_t next = 0; next < front.size(); ++next) {
        const auto [pixel, owner] = front[next];
        for (const Point step : steps) {
            if (const Point beside{pixel.x + step.x, pixel.y + step.y};
                ownerOf(beside.x, beside.y) == unclaimed) {
                ownerOf(beside.x, beside.y) = owner;
                front.emplace_back(beside, owner);
            }
        }
    }

    std::vector<Runs> gains(seeds.size());
    Runs unreached;
    forEachPixel(free, [&](int x, int y) {
        append(ownerOf(x, y) == unclaimed ? unreached : gains[ownerOf(x, y) - 1], {y, x, x + 1});
    });
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
        if (!gains[seed].empty()) {
            seeds[seed] = united(seeds[seed], gains[seed]);
        }
    }
    return unreached;
}

} // namespace daub
