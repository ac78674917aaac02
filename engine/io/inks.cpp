#include "engine/io/inks.h"

#include "engine/error.h"
#include "engine/io/colour_mixture.h"
#include "engine/io/ink_finder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <unordered_map>

namespace daub::io {
namespace {

Error tooManyColours(const PaintLayer& layer) {
    return Error("it has " + std::to_string(layer.colours().size()) +
                 " colours, too many to be labels or their soft edges; paint each label in one plain colour "
                 "on an empty layer, and export only that");
}

/// Shares out a layer's pixels among the inks that lie nearest to them, since a colour alone may be a blend
/// of several pairs, or a fade that looks like a darker ink.
class InkSpreader {
public:
    InkSpreader(const PaintLayer& layer, std::span<const Rgba> inks, int tolerance)
        : mLayer(layer), mInks(inks), mTolerance(tolerance), mNearest(layer.size()) {
        forEachPainted([&](Point pixel) { seed(pixel); });
        for (; !mFront.empty(); mFront.pop_front()) {
            const auto [pixel, ink] = mFront.front();
            const Rect around = Rect{pixel.x - 1, pixel.y - 1, 3, 3}.clippedTo(layer.size());
            for (int y = around.y; y < around.bottom(); ++y) {
                for (int x = around.x; x < around.right(); ++x) {
                    reach({x, y}, ink);
                }
            }
        }
    }

    Raster<std::uint8_t> strokes() const {
        Raster<std::uint8_t> result(mLayer.size());
        std::size_t painted = 0;
        std::size_t unexplained = 0;
        std::unordered_map<std::uint64_t, Share> remembered;
        forEachPainted([&](Point pixel) {
            const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(mLayer.colourAt(pixel))}
                                          << 16 |
                                      std::bit_cast<std::uint16_t>(mNearest(pixel.x, pixel.y));
            const auto [entry, isNew] = remembered.try_emplace(key);
            const Share share = isNew ? entry->second = mainShareAt(pixel) : entry->second;
            const float opacity = std::min(1.0F, static_cast<float>(mLayer.opacityAt(pixel)) /
                                                     std::max<float>(mFullest[share.ink], 1));
            // Half of 255 may have been rounded down.
            result(pixel.x, pixel.y) = share.amount * opacity >= 0.495F ? share.ink : 0;
            ++painted;
            unexplained += explains(share) ? 0 : 1;
        });
        if (5 * unexplained > painted) {
            throw tooManyColours(mLayer);
        }
        return result;
    }

private:
    /// Inks are numbered from 1.
    using InkPair = std::array<std::uint8_t, 2>;
    struct Share {
        std::uint8_t ink = 0;
        float amount = 0;
        float error = 255;
    };

    template <typename Visit>
    void forEachPainted(Visit visit) const {
        for (int y = 0; y < mLayer.size().height; ++y) {
            for (int x = 0; x < mLayer.size().width; ++x) {
                if (mLayer.colourAt({x, y}) != mLayer.ground()) {
                    visit(Point{x, y});
                }
            }
        }
    }

    void seed(Point pixel) {
        if (!mLayer.isCore(pixel)) {
            return;
        }
        const auto distance = [&](Rgba ink) { return colourDistance(ink, mLayer.colourAt(pixel)); };
        const auto closest = std::ranges::min_element(mInks, {}, distance);
        if (closest != mInks.end() && distance(*closest) <= mTolerance) {
            const auto ink = static_cast<std::uint8_t>(closest - mInks.begin() + 1);
            mFullest[ink] = std::max(mFullest[ink], mLayer.opacityAt(pixel));
            reach(pixel, ink);
        }
    }

    void reach(Point pixel, std::uint8_t ink) {
        auto& [first, second] = mNearest(pixel.x, pixel.y);
        if (first != ink && second == 0 && mLayer.colourAt(pixel) != mLayer.ground()) {
            (first == 0 ? first : second) = ink;
            mFront.emplace_back(pixel, ink);
        }
    }

    bool explains(const Share& share) const { return share.error <= static_cast<float>(mTolerance + 1); }

    Share mainShareOf(Rgba colour, InkPair pair) const {
        if (pair[0] == 0) {
            return {};
        }
        if (colour == mInks[pair[0] - 1]) {
            return {pair[0], 1, 0};
        }
        pair[1] = pair[1] == 0 ? pair[0] : pair[1];
        const std::array ingredients{mInks[pair[0] - 1], mInks[pair[1] - 1], mLayer.ground()};
        const auto [shares, error] =
            unmix(colour, std::span(ingredients).first(mLayer.isTransparent() ? 2 : 3));
        return shares[0] >= shares[1] ? Share{pair[0], shares[0], error} : Share{pair[1], shares[1], error};
    }

    Share mainShareAt(Point pixel) const {
        const Rgba colour = mLayer.colourAt(pixel);
        const InkPair nearest = mNearest(pixel.x, pixel.y);
        Share best = mainShareOf(colour, nearest);
        if (!explains(best)) {
            // A thin stroke may have no pixel of its own full colour.
            for (std::size_t ink = 1; ink <= mInks.size(); ++ink) {
                const Share other = mainShareOf(colour, {static_cast<std::uint8_t>(ink), nearest[0]});
                best = other.error < best.error ? other : best;
            }
        }
        return best;
    }

    const PaintLayer& mLayer;
    std::span<const Rgba> mInks;
    int mTolerance;
    Raster<InkPair> mNearest;
    std::deque<std::pair<Point, std::uint8_t>> mFront;
    std::array<int, labelIdCount> mFullest{}; ///< Each ink's greatest opacity.
};

} // namespace

Painting hardPainting(const PaintLayer& layer) {
    if (layer.colours().size() >= labelIdCount) {
        throw tooManyColours(layer);
    }
    Painting painting{std::vector<Rgba>(layer.colours().size()), Raster<std::uint8_t>(layer.size())};
    std::ranges::transform(layer.colours(), painting.inks.begin(), &ColourUse::colour);
    for (int y = 0; y < layer.size().height; ++y) {
        for (int x = 0; x < layer.size().width; ++x) {
            if (const Rgba colour = layer.colourAt({x, y}); colour != layer.ground()) {
                painting.strokes(x, y) = static_cast<std::uint8_t>(std::ranges::find(painting.inks, colour) -
                                                                   painting.inks.begin() + 1);
            }
        }
    }
    return painting;
}

Painting softPainting(const PaintLayer& layer) {
    std::vector<Rgba> inks = findInks(layer);
    if (inks.size() >= labelIdCount) {
        throw tooManyColours(layer);
    }
    Raster<std::uint8_t> strokes = InkSpreader(layer, inks, inkTolerance(layer)).strokes();
    return {std::move(inks), std::move(strokes)};
}

} // namespace daub::io
