#include "engine/stages/shortlists.h"

#include <bit>

namespace daub {

std::optional<Shortlists> Shortlists::draw(Backend& backend, const Problem& problem, FloatPlanes shares) {
    // Drawing them up takes as long as several iterations, and a small problem's take next to nothing.
    const Tiling tiling = backend.tiling();
    const Size tiles = problem.size().coarsened(tiling.side);
    const int labels = problem.labels();
    constexpr std::size_t leastValues = 2'200'000;
    if (problem.size().area() * problem.labels() < leastValues ||
        problem.relaxation == Relaxation::Chambolle) {
        return std::nullopt;
    }
    DeviceRaster<std::uint8_t> found(backend, tiles, 2 * labels);
    backend.zeroBytes(asBytes(found.view()));
    backend.markContenders(problem, shares, found.view());
    Raster<std::uint8_t> marks = download(backend, found.view());

    std::vector<std::uint8_t> planes;
    std::array<std::vector<Shortlist>, 9> byPowerOfTwo;
    for (int y = 0; y < tiles.height; ++y) {
        for (int x = 0; x < tiles.width; ++x) {
            const auto first = static_cast<int>(planes.size());
            // In a crowded tile, those that have a share come first.
            for (int plane = 0; plane < 2 * labels; ++plane) {
                std::uint8_t& own = marks(x, y, plane < labels ? plane : plane - labels);
                const bool hasRoom = std::ssize(planes) - first < tiling.mostLabels;
                if (marks(x, y, plane) != Outsider && (plane < labels || (own == Outsider && hasRoom))) {
                    own = Contender;
                    planes.push_back(static_cast<std::uint8_t>(plane % labels));
                }
            }
            std::sort(planes.begin() + first, planes.end());
            const int count = static_cast<int>(planes.size()) - first;
            if (count == 0 || count > tiling.mostLabels) {
                return std::nullopt;
            }
            if (count == 1) {
                marks(x, y, planes.back()) = SoleContender;
                planes.pop_back();
            } else {
                byPowerOfTwo[std::bit_width(count - 1U)].push_back(
                    {{x * tiling.side, y * tiling.side}, first, count});
            }
        }
    }
    if (tiling.overhead * static_cast<float>(planes.size()) >
        0.8F * static_cast<float>(tiles.area() * labels)) {
        return std::nullopt;
    }
    copy(backend, marks.view().slice(0, labels), found.view());
    backend.run(DropOutsidersJob{found.view(), tiling.side, shares}, {tiles.width, problem.size().height},
                problem.labels());
    Shortlists lists;
    if (planes.empty()) {
        return lists;
    }
    std::vector<Shortlist> all;
    for (const std::vector<Shortlist>& some : byPowerOfTwo) {
        all.insert(all.end(), some.begin(), some.end());
    }
    lists.mTiles = uploadRow<Shortlist>(backend, all);
    lists.mPlanes = uploadRow<std::uint8_t>(backend, planes);
    const Shortlist* next = lists.mTiles.view().data;
    for (int power = 1; power < std::ssize(byPowerOfTwo); ++power) {
        if (const auto count = static_cast<int>(byPowerOfTwo[power].size()); count > 0) {
            lists.mBatches.push_back(
                {std::exchange(next, next + count), count, 1 << power, lists.mPlanes.view().data});
        }
    }
    return lists;
}

} // namespace daub
