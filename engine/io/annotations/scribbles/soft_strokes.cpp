#include "engine/io/annotations/scribbles/soft_strokes.h"

#include <deque>
#include <unordered_map>
#include <utility>

namespace daub::io {
namespace {

/// A photo's brightness wavers by small steps all over. A stroke's rises and falls once, a map's regions
/// are flat, and ids at random differ by large steps.
bool looksLikePhoto(const PaintLayer& layer) {
    const auto brightnessOf = [](Rgba colour) { return colour.red + colour.green + colour.blue; };
    double painted = 0;
    double busy = 0;
    double wavers = 0;
    double steps = 0;
    int brightest = 0;
    int slope = 0;
    int turns = 0;
    layer.forEachPainted([&](Point pixel) {
        const Rgba here = layer.colourAt(pixel);
        const Point left{pixel.x - 1, pixel.y};
        if (!layer.isPaint(left) || (layer.isTransparent() && layer.strengthAt(pixel) < 255)) {
            slope = turns = 0;
            return;
        }
        const int step = brightnessOf(here) - brightnessOf(layer.colourAt(left));
        painted += 1;
        busy += here != layer.colourAt(left) && here != layer.colourAt({pixel.x, pixel.y - 1}) ? 1 : 0;
        steps += std::abs(step);
        brightest = std::max(brightest, brightnessOf(here));
        // Rounding makes smaller steps.
        if (std::abs(step) >= 3) {
            wavers += step * slope < 0 && ++turns > 1 ? 1 : 0;
            slope = step;
        }
    });
    const auto area = static_cast<double>(layer.size().area());
    return area >= 64 * 64 && painted > 0.1 * area && busy > 0.2 * painted &&
           wavers > (painted > 0.75 * area ? 0.03 : 0.2) * painted && steps < painted * brightest / 6;
}

} // namespace

bool hasSoftEdges(const Raster<Rgba>& colours, Rgba ground, bool mayHoldIds) {
    struct Use {
        std::size_t pixels = 0;
        std::size_t blends = 0;
    };
    const PaintLayer layer(colours, ground);
    std::unordered_map<std::uint32_t, Use> uses;
    std::array<bool, 256> opacities{};
    layer.forEachPainted([&](Point pixel) {
        const Rgba colour = layer.colourAt(pixel);
        const auto isBlend = [&](Point step) {
            const auto [before, after] = layer.beside(pixel, step, 3);
            return liesBetween(colour, before, after);
        };
        Use& use = uses[colourKey(colour)];
        ++use.pixels;
        use.blends += isBlend({1, 0}) || isBlend({0, 1}) ? 1 : 0;
        opacities[colours(pixel.x, pixel.y).alpha] = true;
    });
    if (uses.size() > 32 && looksLikePhoto(layer)) {
        throw Error("it looks like a photo, not like scribbles; if strokes were painted on the photo, put "
                    "them on a layer of their own and export only that");
    }
    const auto fringes = std::ranges::count_if(
        uses, [](const auto& use) { return 3 * use.second.blends > 2 * use.second.pixels; });
    return (layer.isTransparent() && std::ranges::count(opacities, true) > 1) ||
           (mayHoldIds ? fringes >= 3 && 2 * fringes > std::ssize(uses) : fringes > 0);
}

Raster<std::uint8_t> softStrokes(const PaintLayer& layer, const Inks& found) {
    Raster<std::uint8_t> strokes(layer.size());
    Raster<std::uint8_t> reached(layer.size());
    std::deque<std::pair<Point, const InkCore*>> front;
    const auto reach = [&](Point pixel, const InkCore* core) {
        if (layer.isPaint(pixel) && std::exchange(reached(pixel.x, pixel.y), 1) == 0) {
            front.emplace_back(pixel, core);
        }
        return true;
    };
    for (const InkCore& core : found.cores) {
        reach(core.pixel, &core);
    }
    // Up to a crossing, a wide stroke keeps the pixels of its very colour.
    constexpr int crossingWidth = 8;
    for (std::size_t next = 0, round = 0; round < crossingWidth; ++round) {
        for (const std::size_t end = front.size(); next < end; ++next) {
            const InkCore* core = front[next].second;
            PaintLayer::allAround(front[next].first, [&](Point pixel) {
                return layer.colourAt(pixel) != layer.colourAt(core->pixel) || reach(pixel, core);
            });
        }
    }
    for (; !front.empty(); front.pop_front()) {
        const Point pixel = front.front().first;
        const InkCore* core = front.front().second;
        const Rgba middle = layer.colourAt(core->pixel);
        const bool strong = 2 * layer.strengthAt(pixel) >= layer.strengthAt(core->pixel);
        const int distance = colourDistance(layer.colourAt(pixel), middle);
        strokes(pixel.x, pixel.y) = strong && 2 * distance <= layer.strengthOf(middle) ? core->ink : 0;
        PaintLayer::allAround(pixel, [&](Point next) { return reach(next, core); });
    }
    std::size_t strong = 0;
    layer.forEachPainted([&](Point pixel) { strong += layer.strengthAt(pixel) > 127 ? 1 : 0; });
    const std::size_t painted = layer.size().area() - std::ranges::count(strokes.values(), 0);
    if (2 * painted < strong || painted == 0) {
        throw tooManyColours();
    }
    return strokes;
}

} // namespace daub::io
