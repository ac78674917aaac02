#include "engine/matting/matte.h"

#include "engine/compute/host_distance.h"
#include "engine/matting/laplacian.h"
#include "engine/matting/local_colour.h"

#include <algorithm>
#include <cmath>

namespace daub::matting {
namespace {

/// How often the band is solved. It grows in between.
constexpr int rounds = 6;
/// It grows round the opacities that are further than this from both 0 and 1.
constexpr float mixed = 0.07F;
/// Opacities this near to either are noise.
constexpr float snap = 0.02F;
/// Where the layers' colours differ by less, the image shows no edge, and the mask's stands. From twice this,
/// it is not used.
constexpr float leastContrast = 0.03F;
/// How strongly the mask draws an opacity, and how strongly where the user has widened the band.
constexpr float maskWeight = 0.03F;
constexpr float widenedWeight = 1e-5F;

/// From each pixel to the nearest one on the other side of the mask's edge.
Raster<float> distancesToEdge(const Raster<std::uint8_t>& mask) {
    LabelMap sides(mask.size());
    std::ranges::transform(mask.values(), sides.values().begin(),
                           [](std::uint8_t inside) { return inside + 1; });
    Raster<float> outwards(mask.size());
    Raster<float> inwards(mask.size());
    distancesOnHost(sides.view(), 1, inwards.view());
    distancesOnHost(sides.view(), 2, outwards.view());
    std::ranges::transform(outwards.values(), inwards.values(), outwards.values().begin(), std::plus());
    return outwards;
}

/// With all pixels that lie within `reach` of one that is partly transparent.
Runs grownBand(const Runs& band, const Raster<float>& opacity, float reach) {
    const Size size = opacity.size();
    LabelMap partial(size);
    forEachPixel(band, [&](int x, int y) {
        partial(x, y) = opacity(x, y) > mixed && opacity(x, y) < 1 - mixed ? 1 : 0;
    });
    Raster<float> distances(size);
    distancesOnHost(partial.view(), 1, distances.view());
    return united(band, runsWhere({0, 0, size.width, size.height},
                                  [&](int x, int y) { return distances(x, y) <= reach; }));
}

/// The colour of one layer, from the pixels that are most purely of it.
template <typename Purity>
LocalColour layerColour(const Raster<Colour>& colours, const Raster<float>& opacity, Purity purityOf) {
    Raster<float> weights(opacity.size());
    std::ranges::transform(opacity.values(), weights.values().begin(), [&](float share) {
        const float square = purityOf(share) * purityOf(share);
        const float eighth = square * square * square * square;
        return eighth * eighth;
    });
    return {colours, weights};
}

/// Each pixel's foreground is the local one, changed as little as explains its colour.
std::vector<MattePixel> unmixed(const Raster<Colour>& colours, const Raster<std::uint8_t>& mask,
                                const Raster<float>& opacity, const Runs& band) {
    const LocalColour fronts = layerColour(colours, opacity, [](float share) { return share; });
    const LocalColour backs = layerColour(colours, opacity, [](float share) { return 1 - share; });
    std::vector<MattePixel> matte;
    forEachPixel(band, [&](int x, int y) {
        const Colour front = fronts.at({x, y});
        const Colour back = backs.at({x, y});
        const Colour contrast = difference(front, back);
        const float trust =
            std::clamp(std::hypot(contrast[0], contrast[1], contrast[2]) / leastContrast - 1, 0.0F, 1.0F);
        const float solved = std::lerp(static_cast<float>(mask(x, y)), opacity(x, y), trust);
        const float shown = std::clamp((solved - snap) / (1 - 2 * snap), 0.0F, 1.0F);
        const Colour misfit = difference(colours(x, y), plusTimes(back, shown, contrast));
        matte.push_back(
            {{x, y}, shown, plusTimes(front, shown / (shown * shown + (1 - shown) * (1 - shown)), misfit)});
    });
    return matte;
}

} // namespace

std::vector<MattePixel> solveMatte(const Raster<Colour>& colours, const Raster<std::uint8_t>& mask,
                                   const Runs& widened, const Monitor& monitor) {
    const Size size = mask.size();
    const float reach = std::clamp(static_cast<float>(std::max(size.width, size.height)) / 150, 2.5F, 8.0F);
    const Raster<float> distances = distancesToEdge(mask);
    Runs band = united(widened, runsWhere({0, 0, size.width, size.height},
                                          [&](int x, int y) { return distances(x, y) <= reach; }));
    Raster<float> opacity(size);
    std::ranges::copy(mask.values(), opacity.values().begin());
    for (int round = 0; round < rounds; ++round) {
        band = round == 0 ? band : grownBand(band, opacity, reach);
        std::vector<Point> unknown;
        std::vector<Prior> priors;
        forEachPixel(band, [&](int x, int y) {
            unknown.push_back({x, y});
            priors.push_back(
                {static_cast<float>(mask(x, y)), contains(widened, {x, y}) ? widenedWeight : maskWeight});
        });
        Laplacian(colours, unknown)
            .solve(priors, opacity, partOf(monitor, 1.0 * round / rounds, (round + 1.0) / rounds));
    }
    return unmixed(colours, mask, opacity, band);
}

} // namespace daub::matting
