#include "engine/stages/doubt.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace daub {
namespace {

/// Regions are looked for on a grid of about this many blocks, whatever the image's size.
constexpr double blockCount = 16'000;
/// In blocks. A stroke corrects little beyond the last.
constexpr std::array coreRadii{0, 1, 2, 3, 4, 6, 8, 11};
/// Every pixel has a little uncertainty, which over a wide area would outweigh a real mistake.
constexpr float negligibleChance = 0.1F;
constexpr float negligibleWeight = 1e-4F;
/// Smoothing is usually right to overrule a rival that holds nothing nearby. Its claim halves at this many
/// blocks from its regions, but keeps a small share, because it may be a whole object that was missed.
constexpr float rivalReach = 2;
constexpr float distantShare = 0.02F;
/// A region reaches as far as cores have this share of its best one's weight.
constexpr float regionShare = 0.25F;

/// A plane for each label: how much its claim counts in each block.
Raster<float> nearnessOf(const Raster<std::uint8_t>& contenders, int block) {
    const auto [width, height] = contenders.size().coarsened(block);
    Raster<float> planes({width, height}, std::ranges::max(contenders.values()) + 1, width + height);
    for (int y = 0; y < contenders.size().height; ++y) {
        for (int x = 0; x < contenders.size().width; ++x) {
            planes(x / block, y / block, contenders(x, y)) = 0;
        }
    }
    // Two sweeps give city-block distances. Reversing a plane turns it half round, ready for the next.
    for (int label = 0; label < planes.count(); ++label) {
        const FloatPlanes steps = planes.view().slice(label);
        for (int sweep = 0; sweep < 2; ++sweep) {
            for (int y = 0; y < height; ++y) {
                for (int x = 0; x < width; ++x) {
                    const float before = std::min(steps(std::max(x - 1, 0), y), steps(x, std::max(y - 1, 0)));
                    steps(x, y) = std::min(steps(x, y), before + 1);
                }
            }
            std::reverse(steps.data, steps.data + steps.size.area());
        }
    }
    std::ranges::transform(planes.values(), planes.values().begin(), [](float steps) {
        return distantShare + (1 - distantShare) / (1 + steps * steps / (rivalReach * rivalReach));
    });
    return planes;
}

/// A wrong pixel costs its own label and the right one, each in proportion to how small it is.
Raster<float> stakesOf(const Uncertainty& uncertainty, int block) {
    const auto& [image, cell, chance, contenders] = uncertainty;
    const Size size = chance.size();
    std::array<int, labelIdCount> areas{};
    for (const std::uint8_t label : contenders.values().first(size.area())) {
        ++areas[label];
    }
    std::array<float, labelIdCount> shares{};
    std::ranges::transform(areas, shares.begin(), [](int area) { return 1.0F / std::max(area, 1); });

    const Raster<float> nearness = nearnessOf(contenders, block);
    Raster<float> stakes(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (const float excess = chance(x, y) - negligibleChance; excess > 0) {
                const std::uint8_t rival = contenders(x, y, 1);
                stakes(x, y) = excess * nearness(x / block, y / block, rival) *
                               (shares[contenders(x, y)] + shares[rival]);
            }
        }
    }
    return stakes;
}

/// The square root of each block's stake.
Raster<float> blockRoots(const Raster<float>& stakes, int block) {
    Raster<float> roots(stakes.size().coarsened(block));
    for (int y = 0; y < stakes.size().height; ++y) {
        for (int x = 0; x < stakes.size().width; ++x) {
            roots(x / block, y / block) += stakes(x, y);
        }
    }
    std::ranges::transform(roots.values(), roots.values().begin(), [](float sum) { return std::sqrt(sum); });
    return roots;
}

/// Each entry sums what lies above and to the left of it.
Raster<double> summedAreas(const Raster<float>& values) {
    Raster<double> sums({values.size().width + 1, values.size().height + 1});
    for (int y = 0; y < values.size().height; ++y) {
        double row = 0;
        for (int x = 0; x < values.size().width; ++x) {
            row += values(x, y);
            sums(x + 1, y + 1) = sums(x + 1, y) + row;
        }
    }
    return sums;
}

Rect squareAbout(Point centre, int radius) {
    return {centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1};
}

/// The weight of the heaviest square about each block, which is its core.
/// A square weighs its area times the square of its mean root. That is its whole stake if the stake is
/// spread evenly, but a band that crosses it counts only as a patch of the band's width. No square may have
/// a higher mean than those inside it, so that a ring does not pass for a patch.
Raster<float> coreWeights(const Raster<float>& roots) {
    const Raster<double> sums = summedAreas(roots);
    Raster<float> cores(roots.size());
    for (int y = 0; y < roots.size().height; ++y) {
        for (int x = 0; x < roots.size().width; ++x) {
            double mean = roots(x, y);
            for (std::size_t index = 0; index < coreRadii.size() && mean > 0; ++index) {
                const Rect square = squareAbout({x, y}, coreRadii[index]);
                const Rect part = square.clippedTo(roots.size());
                const double sum = sums(part.right(), part.bottom()) - sums(part.x, part.bottom()) -
                                   sums(part.right(), part.y) + sums(part.x, part.y);
                const auto area = static_cast<double>(square.size().area());
                mean = std::min(mean, sum / area);
                cores(x, y) = std::max(cores(x, y), static_cast<float>(area * mean * mean));
            }
        }
    }
    return cores;
}

std::vector<Point> heaviestFirst(const Raster<float>& cores) {
    std::vector<Point> blocks;
    for (int y = 0; y < cores.size().height; ++y) {
        for (int x = 0; x < cores.size().width; ++x) {
            if (cores(x, y) > negligibleWeight) {
                blocks.push_back({x, y});
            }
        }
    }
    std::ranges::stable_sort(blocks, std::greater{}, [&](Point at) { return cores(at.x, at.y); });
    return blocks;
}

Rect boundsOfBoth(Rect a, Rect b) {
    const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {corner.x, corner.y, std::max(a.right(), b.right()) - corner.x,
            std::max(a.bottom(), b.bottom()) - corner.y};
}

/// Marks the blocks of the region about `seed` as `owner`'s, and returns its bounds. They are empty if it
/// runs into an earlier region, whose fringe it then is.
Rect claimRegion(const Raster<float>& cores, Point seed, int owner, Raster<int>& owners) {
    const float least = regionShare * cores(seed.x, seed.y);
    Rect bounds = squareAbout(seed, 0);
    bool separate = true;
    owners(seed.x, seed.y) = owner;
    for (std::vector<Point> open{seed}; !open.empty();) {
        const Point block = open.back();
        open.pop_back();
        bounds = boundsOfBoth(bounds, squareAbout(block, 0));
        const Rect around = squareAbout(block, 1).clippedTo(cores.size());
        for (int y = around.y; y < around.bottom(); ++y) {
            for (int x = around.x; x < around.right(); ++x) {
                separate = separate && (owners(x, y) == 0 || owners(x, y) == owner);
                if (owners(x, y) == 0 && cores(x, y) >= least) {
                    owners(x, y) = owner;
                    open.push_back({x, y});
                }
            }
        }
    }
    return separate ? bounds : Rect{};
}

Rect enlarged(Rect area, int factor, Size limit) {
    return Rect{area.x * factor, area.y * factor, area.width * factor, area.height * factor}.clippedTo(limit);
}

Point highestIn(const Raster<float>& stakes, Rect area) {
    Point best{area.x, area.y};
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            best = stakes(x, y) > stakes(best.x, best.y) ? Point{x, y} : best;
        }
    }
    return best;
}

} // namespace

std::vector<Doubt> findDoubts(const Uncertainty& uncertainty, int most) {
    const auto pixels = static_cast<double>(uncertainty.chance.size().area());
    const int block = std::max(1, static_cast<int>(std::lround(std::sqrt(pixels / blockCount))));
    const Raster<float> stakes = stakesOf(uncertainty, block);
    const Raster<float> cores = coreWeights(blockRoots(stakes, block));

    std::vector<Doubt> doubts;
    Raster<int> owners(cores.size());
    int owner = 0;
    for (const Point seed : heaviestFirst(cores)) {
        if (std::ssize(doubts) >= most) {
            break;
        }
        if (owners(seed.x, seed.y) != 0) {
            continue;
        }
        if (const Rect bounds = claimRegion(cores, seed, ++owner, owners); !bounds.empty()) {
            const Point heart = highestIn(stakes, enlarged(squareAbout(seed, 0), block, stakes.size()));
            const Rect cell = enlarged(squareAbout(heart, 0), uncertainty.cell, uncertainty.image);
            doubts.push_back({{cell.x + cell.width / 2, cell.y + cell.height / 2},
                              enlarged(bounds, block * uncertainty.cell, uncertainty.image)});
        }
    }
    return doubts;
}

} // namespace daub
