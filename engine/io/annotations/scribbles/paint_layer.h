#pragma once

#include "engine/data/raster.h"
#include "engine/io/annotations/scribbles/colours.h"

#include <array>

namespace daub::io {

/// Colours of a soft file that are no further apart are one ink, and no weaker ones are paint.
constexpr int inkTolerance = 24;

constexpr std::array<Point, 4> lineSteps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

/// Whether it could be a blend of the two, whatever gamma they were blended in.
inline bool liesBetween(Rgba colour, Rgba first, Rgba second) {
    const int span = colourDistance(first, second);
    const auto within = [&](auto part) {
        const auto [low, high] = std::minmax(first.*part, second.*part);
        // A palette's colours are only near the ones that they stand for.
        return colour.*part >= low - span / 10 && colour.*part <= high + span / 10;
    };
    return span > 0 && first.alpha == second.alpha && colour != first && colour != second &&
           std::max(colourDistance(colour, first), colourDistance(colour, second)) <= span &&
           within(&Rgba::red) && within(&Rgba::green) && within(&Rgba::blue);
}

/// Strokes on a black, white or transparent ground, and what lies around each of their pixels.
class PaintLayer {
public:
    PaintLayer(const Raster<Rgba>& colours, Rgba ground) : mColours(colours), mGround(ground) {}

    Size size() const { return mColours.size(); }
    bool isTransparent() const { return mGround.alpha == 0; }

    /// An opaque colour, or the ground. Programs that premultiply keep little of a faint pixel's colour.
    Rgba colourAt(Point pixel) const {
        const Rgba colour = size().contains(pixel) ? mColours(pixel.x, pixel.y) : mGround;
        return colour.alpha < (isTransparent() ? 16 : 128) ? mGround : madeOpaque(colour);
    }

    bool isPaint(Point pixel) const { return colourAt(pixel) != mGround; }
    int strengthOf(Rgba colour) const { return isTransparent() ? 255 : colourDistance(colour, mGround); }
    int strengthAt(Point pixel) const {
        return !isPaint(pixel)   ? 0
               : isTransparent() ? mColours(pixel.x, pixel.y).alpha
                                 : strengthOf(colourAt(pixel));
    }

    template <typename Visit>
    void forEachPainted(Visit visit) const {
        for (int y = 0; y < size().height; ++y) {
            for (int x = 0; x < size().width; ++x) {
                if (isPaint({x, y})) {
                    visit(Point{x, y});
                }
            }
        }
    }

    /// Whether it is the ink, or the ink thinned by the ground.
    bool isFadeOf(Rgba colour, Rgba ink, int tolerance = inkTolerance) const {
        const auto thinned = [&](auto part) {
            return static_cast<std::uint8_t>(
                mGround.*part + (ink.*part - mGround.*part) * std::min(strengthOf(colour), strengthOf(ink)) /
                                    std::max(strengthOf(ink), 1));
        };
        return colourDistance(colour, {thinned(&Rgba::red), thinned(&Rgba::green), thinned(&Rgba::blue),
                                       255}) <= tolerance;
    }

    /// The first other colours on both sides, within `reach`; else its own.
    std::array<Rgba, 2> beside(Point pixel, Point step, int reach) const {
        const Rgba own = colourAt(pixel);
        std::array found{own, own};
        for (const int side : {0, 1}) {
            for (int far = 1; far <= reach && found[side] == own; ++far) {
                const int offset = side == 0 ? -far : far;
                const Point other{pixel.x + offset * step.x, pixel.y + offset * step.y};
                found[side] = size().contains(other) ? colourAt(other) : own;
            }
        }
        return found;
    }

    /// Whether its colour is a step on the way to a stronger or a purer one.
    bool isOnRamp(Point pixel) const {
        constexpr int widestStep = 12;
        const Rgba own = colourAt(pixel);
        return std::ranges::any_of(lineSteps, [&](Point step) {
            const auto [before, after] = beside(pixel, step, widestStep);
            const auto leadsUpTo = [&](Rgba other) {
                return strengthOf(other) > strengthOf(own) && colourDistance(other, own) <= inkTolerance;
            };
            return liesBetween(own, before, after) || leadsUpTo(before) || leadsUpTo(after);
        });
    }

    /// Whether the shortest way across its colour leads between two of which it is no blend. Near a crossing,
    /// that still tells a stroke's middle from another's soft edge.
    bool isMiddleOfBand(Point pixel) const {
        constexpr int reach = 16;
        const Rgba own = colourAt(pixel);
        const auto leave = [&](int dx, int dy) {
            Point at = pixel;
            int far = 0;
            for (; far < reach && isPaint(at) && colourDistance(colourAt(at), own) <= inkTolerance; ++far) {
                at = {at.x + dx, at.y + dy};
            }
            return std::pair(far, colourAt(at));
        };
        int shortest = reach;
        bool isMiddle = false;
        for (const Point step : lineSteps) {
            const auto [ahead, after] = leave(step.x, step.y);
            const auto [behind, before] = leave(-step.x, -step.y);
            if (ahead + behind < shortest) {
                shortest = ahead + behind;
                isMiddle = !liesBetween(own, before, after);
            }
        }
        return isMiddle;
    }

    template <typename Test>
    static bool allAround(Point pixel, Test test) {
        return std::ranges::all_of(lineSteps, [&](Point step) {
            return test(Point{pixel.x - step.x, pixel.y - step.y}) &&
                   test(Point{pixel.x + step.x, pixel.y + step.y});
        });
    }

    /// Whether a row or column through it meets nothing but its own fades before the ground.
    bool isAlone(Point pixel) const {
        const auto fadesAway = [&](int dx, int dy) {
            Point at = pixel;
            for (int far = 0; far < 64 && isPaint(at); ++far, at = {at.x + dx, at.y + dy}) {
                if (!isFadeOf(colourAt(at), colourAt(pixel))) {
                    return false;
                }
            }
            return true;
        };
        return (fadesAway(1, 0) && fadesAway(-1, 0)) || (fadesAway(0, 1) && fadesAway(0, -1));
    }

private:
    const Raster<Rgba>& mColours;
    Rgba mGround;
};

} // namespace daub::io
