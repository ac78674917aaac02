#include "engine/io/annotations/geometry/soft_edge.h"

#include "engine/base/parallel.h"
#include "engine/io/annotations/pictures.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

constexpr int softTileSide = 96;
/// Colour variances well below this count as noise, which the edge does not follow.
constexpr float colourNoise = 1e-3F;
/// The filter leaves this much of a plain edge at the band's limits; cutting it off avoids a step there.
constexpr float filterTail = 0.125F;

/// Numbers that are averaged over windows together.
template <std::size_t Count>
using Terms = std::array<float, Count>;
using Colour = Terms<3>;
/// Colour, mask, colour times mask, and the colour's products rr, rg, rb, gg, gb and bb.
using Moments = Terms<13>;
/// Opacity as a function of colour: three slopes and an offset.
using LinearFit = Terms<4>;

/// Replaces each of `length` entries with the mean of those within the radius.
template <std::size_t Count>
void averageLine(Terms<Count>* first, int length, int stride, int radius,
                 std::vector<std::array<double, Count>>& sums) {
    sums.resize(length + 1);
    for (int index = 0; index < length; ++index) {
        for (std::size_t term = 0; term < Count; ++term) {
            sums[index + 1][term] = sums[index][term] + first[index * stride][term];
        }
    }
    for (int index = 0; index < length; ++index) {
        const int begin = std::max(index - radius, 0);
        const int end = std::min(index + radius + 1, length);
        const double weight = 1.0 / (end - begin);
        for (std::size_t term = 0; term < Count; ++term) {
            first[index * stride][term] = static_cast<float>((sums[end][term] - sums[begin][term]) * weight);
        }
    }
}

template <std::size_t Count>
void averageWindows(Raster<Terms<Count>>& terms, int radius) {
    const auto [width, height] = terms.size();
    std::vector<std::array<double, Count>> sums;
    for (int y = 0; y < height; ++y) {
        averageLine(&terms(0, y), width, 1, radius, sums);
    }
    for (int x = 0; x < width; ++x) {
        averageLine(&terms(x, 0), height, width, radius, sums);
    }
}

Colour guideColour(const Image& image, int x, int y) {
    Colour colour;
    for (int component = 0; component < 3; ++component) {
        const int channel = shownChannel(image, component);
        const auto [low, high] = image.range(channel);
        colour[component] = std::clamp((image.samples()(x, y, channel) - low) / (high - low), 0.0F, 1.0F);
    }
    return colour;
}

Moments momentsOf(Colour colour, float mask) {
    const auto [r, g, b] = colour;
    return {r, g, b, mask, r * mask, g * mask, b * mask, r * r, r * g, r * b, g * g, g * b, b * b};
}

/// Whether the window has both sides of the mask.
bool isMixed(const Moments& means) {
    constexpr float rounding = 1e-4F;
    return means[3] > rounding && means[3] < 1 - rounding;
}

/// Ridge regression of the mask on the colour, by Cramer's rule.
LinearFit fitOf(const Moments& means) {
    if (!isMixed(means)) {
        return {0, 0, 0, means[3]};
    }
    const double r = means[0], g = means[1], b = means[2], mask = means[3];
    const double rm = means[4] - r * mask, gm = means[5] - g * mask, bm = means[6] - b * mask;
    const double rr = means[7] - r * r + colourNoise, rg = means[8] - r * g, rb = means[9] - r * b;
    const double gg = means[10] - g * g + colourNoise, gb = means[11] - g * b,
                 bb = means[12] - b * b + colourNoise;
    const double crr = gg * bb - gb * gb, crg = gb * rb - rg * bb, crb = rg * gb - gg * rb;
    const double cgg = rr * bb - rb * rb, cgb = rg * rb - rr * gb, cbb = rr * gg - rg * rg;
    const double determinant = rr * crr + rg * crg + rb * crb;
    const auto red = static_cast<float>((crr * rm + crg * gm + crb * bm) / determinant);
    const auto green = static_cast<float>((crg * rm + cgg * gm + cgb * bm) / determinant);
    const auto blue = static_cast<float>((crb * rm + cgb * gm + cbb * bm) / determinant);
    return {red, green, blue, static_cast<float>(mask - red * r - green * g - blue * b)};
}

Rect withMargin(Rect area, int margin, Size bounds) {
    return Rect{area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin}
        .clippedTo(bounds);
}

bool isUniform(Planes<const std::uint8_t> mask) {
    for (int y = 0; y < mask.size.height; ++y) {
        if (std::count(mask.row(y), mask.row(y) + mask.size.width, mask(0, 0)) != mask.size.width) {
            return false;
        }
    }
    return true;
}

/// How far from a mask's edge it is changed, in pixels.
int softEdgeRadius(Size size) {
    return std::clamp(std::max(size.width, size.height) / 400, 2, 12);
}

void softenTile(const Raster<std::uint8_t>& mask, const Image& image, Rect tile, Raster<float>& opacity) {
    const int radius = softEdgeRadius(mask.size());
    if (isUniform(mask.view().crop(withMargin(tile, radius, mask.size())))) {
        return;
    }
    const Rect area = withMargin(tile, 2 * radius, mask.size());
    Raster<Moments> moments(area.size());
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            moments(x - area.x, y - area.y) = momentsOf(guideColour(image, x, y), mask(x, y));
        }
    }
    averageWindows(moments, radius);
    Raster<LinearFit> fits(area.size());
    std::ranges::transform(moments.values(), fits.values().begin(), fitOf);
    averageWindows(fits, radius);
    for (int y = tile.y; y < tile.bottom(); ++y) {
        for (int x = tile.x; x < tile.right(); ++x) {
            if (isMixed(moments(x - area.x, y - area.y))) {
                const LinearFit& fit = fits(x - area.x, y - area.y);
                const auto [r, g, b] = guideColour(image, x, y);
                const float filtered = fit[0] * r + fit[1] * g + fit[2] * b + fit[3];
                opacity(x, y) = std::clamp((filtered - filterTail) / (1 - 2 * filterTail), 0.0F, 1.0F);
            }
        }
    }
}

} // namespace

Raster<float> softened(const Raster<std::uint8_t>& mask, const Image& image) {
    Raster<float> opacity(mask.size());
    std::ranges::copy(mask.values(), opacity.values().begin());
    const Size tiles = mask.size().coarsened(softTileSide);
    forEachIndex(static_cast<int>(tiles.area()), [&](int index) {
        const Rect tile{index % tiles.width * softTileSide, index / tiles.width * softTileSide, softTileSide,
                        softTileSide};
        softenTile(mask, image, tile.clippedTo(mask.size()), opacity);
    });
    return opacity;
}

} // namespace daub::io::exports
