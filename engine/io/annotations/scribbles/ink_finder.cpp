#include "engine/io/annotations/scribbles/ink_finder.h"

#include <map>
#include <utility>

namespace daub::io {
namespace {

/// A stroke thinner than three pixels peaks short of its ink, or beyond it. At the first share of an ink's
/// strength, a peak is that ink; below the second, it is not.
constexpr double sameInkShare = 0.85;
constexpr double otherInkShare = 0.72;
/// Along one stroke the peaks differ more, as its corners are stronger.
constexpr double crossingInkShare = 0.6;

class InkFinder {
public:
    InkFinder(const PaintLayer& layer, bool allGrey) : mLayer(layer), mAllGrey(allGrey) {
        std::vector<Point> peaks;
        std::map<std::uint32_t, std::vector<Point>> flats;
        layer.forEachPainted([&](Point pixel) {
            const int strength = layer.strengthAt(pixel);
            const auto isSame = [&](Point other) { return layer.colourAt(other) == layer.colourAt(pixel); };
            const auto isNoStronger = [&](Point other) { return layer.strengthAt(other) <= strength; };
            if (strength <= inkTolerance || !PaintLayer::allAround(pixel, isNoStronger) ||
                layer.isOnRamp(pixel)) {
                return;
            }
            peaks.push_back(pixel);
            if (PaintLayer::allAround(pixel, isSame)) {
                flats[colourKey(layer.colourAt(pixel))].push_back(pixel);
            }
        });
        takeWideStrokes(flats);
        exact = inks.size();
        std::ranges::stable_sort(peaks, std::greater{}, [&](Point pixel) { return layer.strengthAt(pixel); });
        takePeaks(peaks);
        layer.forEachPainted([&](Point pixel) {
            const std::uint8_t ink = inkOf(layer.colourAt(pixel));
            if (ink != 0 && 2 * colourDistance(layer.colourAt(pixel), inks[ink - 1]) <= inkTolerance &&
                layer.strengthAt(pixel) >= sameInkShare * mFullest[ink] && layer.isMiddleOfBand(pixel) &&
                !isBesideStronger(pixel)) {
                cores.push_back({pixel, ink});
            }
        });
    }

    std::vector<Rgba> inks;
    std::vector<InkCore> cores;
    std::size_t exact = 0;

private:
    /// The nearest ink, from 1, of which the colour is a fade or nearly the same; 0 if there is none.
    std::uint8_t inkOf(Rgba colour, int tolerance = inkTolerance) const {
        std::uint8_t best = 0;
        for (std::size_t ink = 0; ink < inks.size(); ++ink) {
            const bool fits = mLayer.isFadeOf(colour, inks[ink], tolerance) ||
                              mLayer.isFadeOf(inks[ink], colour, tolerance);
            if (fits &&
                (best == 0 || colourDistance(colour, inks[ink]) < colourDistance(colour, inks[best - 1]))) {
                best = static_cast<std::uint8_t>(ink + 1);
            }
        }
        return best;
    }

    std::uint8_t addInk(Rgba colour) {
        if (inks.size() + 1 >= labelIdCount) {
            throw tooManyColours();
        }
        inks.push_back(colour);
        return static_cast<std::uint8_t>(inks.size());
    }

    /// A stroke that is three pixels wide shows its ink exactly.
    void takeWideStrokes(const std::map<std::uint32_t, std::vector<Point>>& flats) {
        std::multimap<std::size_t, Rgba, std::greater<>> byArea;
        for (const auto& [key, pixels] : flats) {
            byArea.emplace(pixels.size(), mLayer.colourAt(pixels.front()));
        }
        for (const auto& [area, colour] : byArea) {
            const std::uint8_t near = inkOf(colour);
            if (area >= 4 &&
                (near == 0 || colourDistance(colour, inks[near - 1]) > (mAllGrey ? 4 : inkTolerance))) {
                addInk(colour);
            }
        }
    }

    bool isBesideStronger(Point pixel) const {
        return !PaintLayer::allAround(pixel, [&](Point other) {
            return mLayer.strengthAt(other) <= mLayer.strengthAt(pixel) + inkTolerance;
        });
    }

    /// Marks all the paint that the pixel is joined to, and counts it; 0 if that has been done before.
    std::size_t reachStroke(Point pixel) {
        std::size_t area = 0;
        std::vector<Point> open;
        const auto reach = [&](Point at) {
            if (mLayer.isPaint(at) && std::exchange(mReached(at.x, at.y), 1) == 0) {
                open.push_back(at);
            }
            return true;
        };
        for (reach(pixel); !open.empty(); ++area) {
            const Point at = open.back();
            open.pop_back();
            PaintLayer::allAround(at, reach);
        }
        return area;
    }

    /// Whether the pixel is part of a square of four alike, which a brush must have covered in full.
    bool isCovered(Point pixel) const {
        const auto same = [&](int dx, int dy) {
            return mLayer.colourAt({pixel.x + dx, pixel.y + dy}) == mLayer.colourAt(pixel);
        };
        return std::ranges::any_of(
            std::array<Point, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
            [&](Point corner) { return same(corner.x, 0) && same(0, corner.y) && same(corner.x, corner.y); });
    }

    /// Whether it lies on the rim of a wide stroke, where resampling overshoots, and is no ink itself.
    bool isRinging(Point pixel, std::span<const Rgba> wide) const {
        constexpr int rim = 4;
        const auto isWideInk = [&](Point at) { return std::ranges::count(wide, mLayer.colourAt(at)) > 0; };
        return !isWideInk(pixel) && std::ranges::any_of(lineSteps, [&](Point step) {
            return std::ranges::any_of(std::array{-rim, rim}, [&](int far) {
                const Point at{pixel.x + far * step.x, pixel.y + far * step.y};
                return isWideInk(at) &&
                       PaintLayer::allAround(at, [&](Point other) { return mLayer.isPaint(other); });
            });
        });
    }

    /// From the strongest down.
    void takePeaks(std::span<const Point> peaks) {
        const std::vector<Rgba> wide = inks;
        for (const Point pixel : peaks) {
            const Rgba colour = mLayer.colourAt(pixel);
            const std::size_t area = reachStroke(pixel);
            const bool first = area > 0;
            if (isRinging(pixel, wide)) {
                continue;
            }
            // A thin stroke takes a tinge from resampling, and more from the strokes that it touches.
            std::uint8_t ink = inkOf(colour, (first ? 2 : 3) * inkTolerance);
            const int own = mLayer.strengthAt(pixel);
            const int full = ink == 0                 ? own
                             : mLayer.isTransparent() ? mFullest[ink]
                                                      : mLayer.strengthOf(inks[ink - 1]);
            const double share = static_cast<double>(std::min(own, full)) / std::max({own, full, 1});
            // On black or white, nothing but their strength tells greys apart.
            const bool otherGrey = mAllGrey && !mLayer.isTransparent() && share < sameInkShare;
            // A whole stroke that stays this weak is no fade, but a darker or paler colour.
            const bool otherShade = !mLayer.isTransparent() && area >= 24 && share < crossingInkShare;
            if (ink == 0 ? mLayer.isAlone(pixel)
                         : otherShade || (otherGrey && (share < (first ? otherInkShare : crossingInkShare) ||
                                                        isCovered(pixel)))) {
                ink = addInk(colour);
            } else if (otherGrey && first) {
                throw Error("its strokes are too thin and soft to tell whether the greys " +
                            std::to_string(colour.red) + " and " + std::to_string(inks[ink - 1].red) +
                            " are one label; paint with a pencil, wider or in colours");
            } else if (ink == 0 || (!first && full > 0 && share < otherInkShare)) {
                continue;
            }
            mFullest[ink] = std::max(mFullest[ink], own);
            cores.push_back({pixel, ink});
        }
    }

    const PaintLayer& mLayer;
    bool mAllGrey;
    Raster<std::uint8_t> mReached{mLayer.size()};
    std::array<int, labelIdCount> mFullest{}; ///< The strength of each ink's strongest core.
};

} // namespace

Inks findInks(const PaintLayer& layer, bool allGrey) {
    InkFinder found(layer, allGrey);
    return {std::move(found.inks), std::move(found.cores), found.exact};
}

Error tooManyColours() {
    return Error(
        "it has too many colours to be labels or their soft edges; paint each label in one plain colour "
        "on an empty layer, and export only that");
}

} // namespace daub::io
