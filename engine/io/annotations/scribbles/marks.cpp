#include "engine/io/annotations/scribbles/marks.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/io/annotations/scribbles/ink_finder.h"
#include "engine/io/annotations/scribbles/scribble_pixels.h"
#include "engine/io/annotations/scribbles/soft_strokes.h"

#include <numeric>
#include <unordered_map>

namespace daub::io {
namespace {

/// Nobody paints in greys that look black, so these can only be ids.
constexpr LabelId greatestSmallId = 15;

/// A brush's soft edge puts lower ids between a stroke and the ground, on both sides but only here and there.
bool hasSoftIds(const LabelMap& ids) {
    std::array<std::size_t, greatestSmallId + 1> onEdge{};
    std::array<std::size_t, 2> steps{};
    std::array<bool, greatestSmallId + 1> behindStep{};
    for (int y = 1; y + 1 < ids.size().height; ++y) {
        for (int x = 1; x + 1 < ids.size().width; ++x) {
            for (int side = 0; side < 4 && ids(x, y) != unpainted; ++side) {
                const int sign = side % 2 * 2 - 1;
                const Point out = side < 2 ? Point{sign, 0} : Point{0, sign};
                if (ids(x + out.x, y + out.y) != unpainted) {
                    continue;
                }
                ++onEdge[ids(x, y)];
                if (const LabelId inner = ids(x - out.x, y - out.y); inner > ids(x, y)) {
                    ++steps[side % 2];
                    behindStep[inner] = true;
                }
            }
        }
    }
    const std::size_t fewer = std::ranges::min(steps);
    const std::size_t bare =
        std::inner_product(onEdge.begin(), onEdge.end(), behindStep.begin(), std::size_t{0});
    return fewer > 8 && 8 * fewer > bare && 3 * bare > fewer &&
           2 * std::ranges::count(ids.values(), unpainted) > std::ssize(ids.values());
}

Marks marksOfSmallIds(LabelMap ids) {
    if (hasSoftIds(ids)) {
        throw Error(
            "its strokes have soft edges, whose greys are other ids; paint ids with a pencil, without "
            "anti-aliasing, or paint in colours");
    }
    std::array<bool, labelIdCount> used{};
    std::ranges::for_each(ids.values(), [&](LabelId id) { used[id] = true; });
    Marks marks{std::move(ids)};
    for (LabelId id = 1; id <= greatestSmallId; ++id) {
        if (used[id]) {
            marks.list[id] = {.id = id};
        }
    }
    return marks;
}

/// The usual file, read without the detour through colours.
std::optional<LabelMap> smallIdsIn(const StoredImage& stored) {
    if (stored.samples.count() != 1 || !stored.palette.empty() || !stored.details.alpha.empty() ||
        stored.details.fullScale != 255 || stored.lossy) {
        return std::nullopt;
    }
    LabelMap ids(stored.size());
    std::ranges::transform(stored.samples.values(), ids.values().begin(),
                           [](float value) { return nearestByte(value * 255); });
    return std::ranges::max(ids.values()) <= greatestSmallId ? std::optional(std::move(ids)) : std::nullopt;
}

/// The off-white that covers most of the pixels, or else white.
Rgba paperOf(std::span<const Rgba> pixels) {
    // Boyer and Moore's vote leaves a majority standing.
    Rgba leader{};
    std::ptrdiff_t lead = 0;
    for (const Rgba pixel : pixels) {
        leader = lead == 0 ? pixel : leader;
        lead += pixel == leader ? 1 : -1;
    }
    return isOffWhite(leader) && 2 * std::ranges::count(pixels, leader) > std::ssize(pixels) ? leader
                                                                                             : opaqueWhite;
}

Rgba groundOf(std::span<const Rgba> pixels, bool allGrey, bool mayBeWhite) {
    const Rgba paper = allGrey ? opaqueWhite : paperOf(pixels);
    const auto clear = std::ranges::count(pixels, 0, &Rgba::alpha);
    const auto black = std::ranges::count(pixels, opaqueBlack);
    const auto white = std::ranges::count(pixels, paper);
    const auto pale = std::ranges::count_if(
        pixels, [](Rgba pixel) { return pixel.alpha == 255 && colourDistance(pixel, opaqueWhite) < 64; });
    if (mayBeWhite && 2 * pale > std::ssize(pixels) && white > 4 * (black + clear)) {
        return paper;
    }
    const bool anyClear = std::ranges::any_of(pixels, [](Rgba pixel) { return pixel.alpha < 255; });
    return anyClear && clear >= black ? Rgba{} : opaqueBlack;
}

/// A grey is its id. Black is none, and has to be given one like a colour.
Mark markOfColour(Rgba colour, bool allGrey) {
    return allGrey && colour.red > 0 ? Mark{.id = colour.red} : Mark{.colour = madeOpaque(colour)};
}

/// One for each value of `keyAt(pixel)` that is not empty, as `describe(pixel)` gives it.
template <typename KeyAt, typename Describe>
Marks collectMarks(Size size, KeyAt keyAt, Describe describe) {
    Marks marks{Raster<std::uint8_t>(size)};
    std::unordered_map<std::uint32_t, std::uint8_t> values;
    for (std::size_t pixel = 0; pixel < size.area(); ++pixel) {
        if (const std::optional<std::uint32_t> key = keyAt(pixel)) {
            const auto [entry, isNew] = values.try_emplace(*key, values.size() + 1);
            if (isNew && values.size() >= labelIdCount) {
                throw tooManyColours();
            }
            if (isNew) {
                marks.list[entry->second] = describe(pixel);
            }
            marks.pixels.values()[pixel] = entry->second;
        }
    }
    return marks;
}

Marks marksOfPalette(const StoredImage& stored, std::span<const Rgba> colours, Rgba ground) {
    const std::span<const std::uint8_t> indices = stored.indices.values();
    const bool muchGround = 5 * std::ranges::count(colours, ground) > std::ssize(colours);
    const bool zeroIsGround = stored.palette[0] == ground || (ground == opaqueBlack && !muchGround);
    // With paint at index 0, the indices are just the order in which some program met the colours.
    const bool ordered = zeroIsGround || ground.alpha == 0 || std::ranges::count(indices, 0) == 0;
    return collectMarks(
        stored.size(),
        [&](std::size_t pixel) {
            const bool isGround =
                colours[pixel].alpha == 0 ||
                (zeroIsGround && ground.alpha > 0 ? indices[pixel] == 0 : colours[pixel] == ground);
            return isGround ? std::nullopt : std::optional<std::uint32_t>(indices[pixel]);
        },
        [&](std::size_t pixel) {
            return Mark{.colour = madeOpaque(colours[pixel]),
                        .wishedId = ordered ? indices[pixel] : unpainted};
        });
}

Marks marksOfSoftStrokes(const Raster<Rgba>& colours, Rgba ground, bool allGrey) {
    const PaintLayer layer(colours, ground);
    const Inks inks = findInks(layer, allGrey);
    Marks marks{softStrokes(layer, inks),
                {},
                "soft edges count as paint where they are half as strong as their stroke"};
    for (std::size_t ink = 0; ink < inks.colours.size(); ++ink) {
        Mark& mark = marks.list[ink + 1] = markOfColour(inks.colours[ink], allGrey);
        // A thin stroke peaks at another grey in every file.
        if (ink >= inks.exact && mark.id != unpainted && ground.alpha > 0) {
            mark = {.wishedId = mark.id, .idTolerance = 15 * colourDistance(inks.colours[ink], ground) / 100};
        }
    }
    return marks;
}

} // namespace

Marks marksIn(StoredImage stored) {
    if (std::optional<LabelMap> ids = smallIdsIn(stored)) {
        return marksOfSmallIds(std::move(*ids));
    }
    // Nobody paints in infrared, so this is alpha that the writer did not declare.
    if (stored.isColour && stored.samples.count() == 4) {
        takeLastPlaneAsAlpha(stored);
    }
    const ScribblePixels pixels = scribblePixelsOf(stored);
    const std::span<const Rgba> colours = pixels.colours.values();
    const auto idOf = [](Rgba colour) { return colour.alpha == 0 ? unpainted : colour.red; };
    const LabelId brightest = idOf(std::ranges::max(colours, {}, idOf));
    if (pixels.isGrey && brightest > 0 && brightest <= greatestSmallId && pixels.strayValue.empty()) {
        LabelMap ids(stored.size());
        std::ranges::transform(colours, ids.values().begin(), idOf);
        return marksOfSmallIds(std::move(ids));
    }

    Rgba ground = groundOf(colours, pixels.isGrey, !stored.whiteIsAnId);
    // Among ids that are too dark to be seen, 0 is no paint even on a transparent ground.
    if (pixels.isGrey && ground.alpha == 0 &&
        std::ranges::any_of(colours,
                            [&](Rgba colour) {
                                return colour.alpha == 255 && colour.red > 0 && colour.red <= greatestSmallId;
                            }) &&
        std::ranges::all_of(colours, [](Rgba colour) { return colour.alpha % 255 == 0; })) {
        ground = opaqueBlack;
    }
    Marks marks;
    if (hasSoftEdges(pixels.colours, ground, pixels.isGrey || pixels.isIndexed)) {
        marks = marksOfSoftStrokes(pixels.colours, ground, pixels.isGrey);
    } else if (!pixels.strayValue.empty()) {
        throw Error(pixels.strayValue);
    } else if (pixels.isIndexed) {
        marks = marksOfPalette(stored, colours, ground);
    } else {
        marks = collectMarks(
            stored.size(),
            [&](std::size_t pixel) {
                const Rgba colour = colours[pixel];
                return colour.alpha == 0 || madeOpaque(colour) == ground ? std::nullopt
                                                                         : std::optional(colourKey(colour));
            },
            [&](std::size_t pixel) { return markOfColour(colours[pixel], pixels.isGrey); });
    }
    marks.note = joinNotes({pixels.note, isOffWhite(ground) ? "white is unpainted" : "", marks.note});
    return marks;
}

} // namespace daub::io
