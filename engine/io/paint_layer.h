// Tells the colours that were painted from those that a soft brush left around them.
#pragma once

#include "engine/raster.h"

#include <algorithm>
#include <cstdlib>

namespace daub::io {

constexpr Rgba opaqueBlack{0, 0, 0, 255};
constexpr Rgba opaqueWhite{255, 255, 255, 255};

/// The greatest difference in any component.
inline int colourDistance(Rgba first, Rgba second) {
    return std::max({std::abs(first.red - second.red), std::abs(first.green - second.green),
                     std::abs(first.blue - second.blue), std::abs(first.alpha - second.alpha)});
}

inline bool isGreyColour(Rgba colour) {
    return colour.red == colour.green && colour.red == colour.blue;
}

/// How many pixels have one colour, and where they lie.
struct ColourUse {
    Rgba colour;
    std::size_t pixels = 0;
    std::size_t thin = 0;  ///< In a narrow band between two colours, of which this one is a blend.
    std::size_t core = 0;  ///< On no ramp that leads to a stronger or purer colour.
    std::size_t alone = 0; ///< Of the core, those on a line across which nothing else was painted.
    std::size_t firm = 0;  ///< Of those, the ones in a stroke wide enough to show its brush's colour.
};

/// A picture of strokes on a transparent, black or white ground.
class PaintLayer {
public:
    /// Throws Error if it is a photo instead.
    explicit PaintLayer(Raster<Rgba> pixels);

    Size size() const { return mColours.size(); }
    Rgba ground() const { return mGround; }
    bool isTransparent() const { return mGround.alpha == 0; }

    /// An opaque colour, or the ground.
    Rgba colourAt(Point pixel) const { return mColours(pixel.x, pixel.y); }
    int opacityAt(Point pixel) const { return mOpacities(pixel.x, pixel.y); }
    bool isCore(Point pixel) const { return mMarks(pixel.x, pixel.y) == Mark::Core; }

    /// All but the ground, in a fixed order.
    const std::vector<ColourUse>& colours() const { return mUses; }

    /// Whether anything may be the work of a soft brush.
    bool hasFringes() const;
    /// Whether fringes make up most of the colours, as they do not in a map of ids.
    bool isMostlyFringes() const;

private:
    enum class Mark : std::uint8_t { Core, Ramp, Thin };
    struct Run;

    void flatten();
    void markRuns();
    void mark(const Run& run);
    /// Whether all that lies near in that direction is a weaker form of the pixel's colour.
    bool fadesAway(Point pixel, Point step) const;
    bool isAlone(Point pixel) const;
    bool isWide(Point pixel) const;
    void countColours();
    std::size_t fringeColours() const;

    Raster<Rgba> mColours;
    Raster<std::uint8_t> mOpacities;
    Raster<Mark> mMarks;
    Rgba mGround{};
    bool mPartlyOpaque = false;
    std::vector<ColourUse> mUses;
    std::size_t mEdges = 0; ///< Places where a row or column enters or leaves paint.
    std::size_t mFadesIn = 0;
    std::size_t mFadesOut = 0;
};

} // namespace daub::io
