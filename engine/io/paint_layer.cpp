#include "engine/io/paint_layer.h"

#include "engine/error.h"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

namespace daub::io {
namespace {

constexpr int widestRampStep = 16;

std::uint32_t keyOfColour(Rgba colour) {
    return std::bit_cast<std::uint32_t>(colour);
}

/// Whether it could be a blend of the two, whatever gamma they were blended in.
bool liesBetween(Rgba colour, Rgba first, Rgba second) {
    const int span = colourDistance(first, second);
    // A palette's colours are only near the ones that they stand for.
    const int slack = span / 10;
    const auto within = [&](auto part) {
        const auto [low, high] = std::minmax(first.*part, second.*part);
        return colour.*part >= low - slack && colour.*part <= high + slack;
    };
    return first.alpha == second.alpha && colour != first && colour != second &&
           std::max(colourDistance(colour, first), colourDistance(colour, second)) <= span &&
           within(&Rgba::red) && within(&Rgba::green) && within(&Rgba::blue);
}

Rgba groundOf(std::span<const Rgba> pixels) {
    const auto clear = std::ranges::count(pixels, 0, &Rgba::alpha);
    const auto black = std::ranges::count(pixels, opaqueBlack);
    const auto white = std::ranges::count(pixels, opaqueWhite);
    const auto pale =
        std::ranges::count_if(pixels, [](Rgba pixel) { return colourDistance(pixel, opaqueWhite) < 64; });
    if (pale > std::ssize(pixels) / 2 && white > 4 * (black + clear)) {
        return opaqueWhite;
    }
    const bool anyClear = std::ranges::any_of(pixels, [](Rgba pixel) { return pixel.alpha < 255; });
    return anyClear && clear >= black ? Rgba{} : opaqueBlack;
}

bool hasManyColours(std::span<const Rgba> pixels) {
    constexpr std::size_t many = 32;
    std::set<std::uint32_t> seen;
    for (std::size_t index = 0; index < pixels.size() && seen.size() <= many; ++index) {
        if (index == 0 || pixels[index] != pixels[index - 1]) {
            seen.insert(keyOfColour(pixels[index]));
        }
    }
    return seen.size() > many;
}

/// A photo's brightness wavers by small steps all over. A stroke's rises and falls once, a map's regions
/// are flat, and ids at random differ by large steps.
bool looksLikePhoto(const Raster<Rgba>& colours, Rgba ground) {
    const auto area = static_cast<double>(colours.size().area());
    if (area < 64 * 64 || !hasManyColours(colours.values())) {
        return false;
    }
    double painted = 0;
    double busy = 0;
    double wavers = 0;
    double steps = 0;
    int brightest = 0;
    for (int y = 1; y < colours.size().height; ++y) {
        for (int x = 1, slope = 0, turns = 0; x < colours.size().width; ++x) {
            const Rgba here = colours(x, y);
            const Rgba left = colours(x - 1, y);
            if (here == ground || left == ground || here.alpha < 255) {
                slope = turns = 0;
                continue;
            }
            const int brightness = here.red + here.green + here.blue;
            const int step = brightness - (left.red + left.green + left.blue);
            painted += 1;
            busy += here != left && here != colours(x, y - 1) ? 1 : 0;
            steps += std::abs(step);
            brightest = std::max(brightest, brightness);
            // Rounding makes smaller steps.
            if (std::abs(step) >= 3) {
                wavers += step * slope < 0 && ++turns > 1 ? 1 : 0;
                slope = step;
            }
        }
    }
    const double leastWavering = painted > 0.75 * area ? 0.03 : 0.2;
    return painted > 0.1 * area && busy > 0.2 * painted && wavers > leastWavering * painted &&
           steps < painted * brightest / 6;
}

} // namespace

/// Equal pixels along a row or a column.
struct PaintLayer::Run {
    Point first;
    Point step;
    int length;

    Point operator[](int index) const { return {first.x + index * step.x, first.y + index * step.y}; }
};

PaintLayer::PaintLayer(Raster<Rgba> pixels)
    : mColours(std::move(pixels)), mOpacities(size(), 1, 255), mMarks(size()),
      mGround(groundOf(mColours.values())) {
    if (looksLikePhoto(mColours, mGround)) {
        throw Error("it looks like a photo, not like scribbles; if strokes were painted on the photo, put "
                    "them on a layer of their own and export only that");
    }
    flatten();
    markRuns();
    countColours();
}

void PaintLayer::flatten() {
    const int fullest = std::ranges::max(mColours.values(), {}, &Rgba::alpha).alpha;
    // Programs that premultiply keep little of a faint pixel's colour.
    const int faint = isTransparent() ? fullest / 8 : 127;
    for (std::size_t index = 0; index < size().area(); ++index) {
        Rgba& colour = mColours.values()[index];
        if (isTransparent()) {
            mOpacities.values()[index] = colour.alpha;
            mPartlyOpaque = mPartlyOpaque || (colour.alpha > 0 && colour.alpha < fullest);
            mMarks.values()[index] = colour.alpha < fullest / 4 ? Mark::Ramp : Mark::Core;
        }
        colour = colour.alpha <= faint ? mGround : Rgba{colour.red, colour.green, colour.blue, 255};
    }
}

void PaintLayer::markRuns() {
    const auto [width, height] = size();
    std::vector<int> tops(width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0, left = 0; x < width; ++x) {
            if (x + 1 == width || mColours(x + 1, y) != mColours(x, y)) {
                mark({{left, y}, {1, 0}, x + 1 - left});
                left = x + 1;
            }
            if (y + 1 == height || mColours(x, y + 1) != mColours(x, y)) {
                mark({{x, tops[x]}, {0, 1}, y + 1 - tops[x]});
                tops[x] = y + 1;
            }
        }
    }
}

void PaintLayer::mark(const Run& run) {
    const Rgba colour = colourAt(run.first);
    if (colour == mGround) {
        return;
    }
    const auto beside = [&](int index) {
        return size().contains(run[index]) ? colourAt(run[index]) : colour;
    };
    const Rgba before = beside(-1);
    const Rgba after = beside(run.length);
    const bool blend = liesBetween(colour, before, after);
    mEdges += (before == mGround ? 1 : 0) + (after == mGround ? 1 : 0);
    mFadesIn += blend && before == mGround ? 1 : 0;
    mFadesOut += blend && after == mGround ? 1 : 0;

    const bool narrow = run.length <= 3;
    const bool fade = liesBetween(colour, mGround, before) || liesBetween(colour, mGround, after);
    if (run.length <= widestRampStep && (blend || fade)) {
        for (int index = 0; index < run.length; ++index) {
            Mark& marked = mMarks(run[index].x, run[index].y);
            marked = std::max(marked, blend && narrow ? Mark::Thin : Mark::Ramp);
        }
    }
}

bool PaintLayer::fadesAway(Point pixel, Point step) const {
    constexpr int slack = 8;
    const Rgba peak = colourAt(pixel);
    const int strength = colourDistance(peak, mGround);
    const Run ray{pixel, step, 2 * widestRampStep};
    for (int index = 1; index < ray.length && size().contains(ray[index]) && colourAt(ray[index]) != mGround;
         ++index) {
        const Rgba colour = colourAt(ray[index]);
        const int remaining = std::min(colourDistance(colour, mGround), strength);
        for (const auto part : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
            const int expected = mGround.*part + (peak.*part - mGround.*part) * remaining / strength;
            if (std::abs(colour.*part - expected) > slack) {
                return false;
            }
        }
    }
    return true;
}

bool PaintLayer::isAlone(Point pixel) const {
    return (fadesAway(pixel, {1, 0}) && fadesAway(pixel, {-1, 0})) ||
           (fadesAway(pixel, {0, 1}) && fadesAway(pixel, {0, -1}));
}

bool PaintLayer::isWide(Point pixel) const {
    const Rgba colour = colourAt(pixel);
    const auto isLike = [&](int x, int y) {
        return !size().contains({x, y}) ||
               2 * colourDistance(mColours(x, y), colour) < colourDistance(mGround, colour);
    };
    const auto [x, y] = pixel;
    return isTransparent() || (isLike(x - 1, y) && isLike(x + 1, y) && isLike(x, y - 1) && isLike(x, y + 1));
}

void PaintLayer::countColours() {
    std::unordered_map<std::uint32_t, ColourUse> uses;
    ColourUse* use = nullptr;
    bool alone = false;
    for (int y = 0; y < size().height; ++y) {
        for (int x = 0; x < size().width; ++x) {
            const Rgba colour = mColours(x, y);
            if (colour == mGround) {
                continue;
            }
            if (use == nullptr || use->colour != colour) {
                use = &uses.try_emplace(keyOfColour(colour), ColourUse{colour}).first->second;
            }
            ++use->pixels;
            use->thin += mMarks(x, y) == Mark::Thin ? 1 : 0;
            // Within a solid region, one look around serves a whole row.
            alone = isCore({x, y}) && ((alone && x > 0 && mColours(x - 1, y) == colour) || isAlone({x, y}));
            use->core += isCore({x, y}) ? 1 : 0;
            use->alone += alone ? 1 : 0;
            use->firm += alone && isWide({x, y}) ? 1 : 0;
        }
    }
    for (const auto& entry : uses) {
        mUses.push_back(entry.second);
    }
    std::ranges::sort(mUses, {}, [](const ColourUse& any) { return keyOfColour(any.colour); });
}

std::size_t PaintLayer::fringeColours() const {
    return std::ranges::count_if(mUses, [](const ColourUse& use) { return 3 * use.thin > 2 * use.pixels; });
}

bool PaintLayer::hasFringes() const {
    return mPartlyOpaque || fringeColours() > 0 || mUses.size() >= labelIdCount;
}

bool PaintLayer::isMostlyFringes() const {
    // A stroke fades on both sides, which ids that count up across the picture do not.
    const bool fades = isTransparent() || 20 * std::min(mFadesIn, mFadesOut) > mEdges;
    const std::size_t fringes = fringeColours();
    return fades && fringes >= 3 && 2 * fringes > mUses.size();
}

} // namespace daub::io
