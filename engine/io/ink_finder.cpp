#include "engine/io/ink_finder.h"

#include "engine/io/colour_mixture.h"

#include <algorithm>
#include <functional>

namespace daub::io {
namespace {

class InkFinder {
public:
    InkFinder(const PaintLayer& layer, int tolerance) : mLayer(layer), mTolerance(tolerance) {
        std::ranges::copy_if(layer.colours(), std::back_inserter(mCandidates), [&](const ColourUse& use) {
            return use.core > 0 && contrastOf(use) > tolerance;
        });
    }

    std::vector<Rgba> find() {
        std::ranges::stable_sort(mCandidates, std::greater{}, &ColourUse::firm);
        std::vector<Rgba> unsteady;
        for (const ColourUse& use : mCandidates) {
            if (mInks.size() < labelIdCount && use.firm > 1 && !isNearAny(use.colour, mInks, mTolerance) &&
                !isNearAny(use.colour, unsteady, mTolerance / 6)) {
                if (isSteady(use)) {
                    mInks.push_back(fullestLike(use));
                } else {
                    unsteady.push_back(use.colour);
                }
            }
        }
        // Strokes too thin or small to be steady are known by their strongest colours.
        const std::size_t steady = mInks.size();
        std::ranges::stable_sort(mCandidates, std::greater{},
                                 [&](const ColourUse& use) { return std::pair(contrastOf(use), use.core); });
        for (const ColourUse& use : mCandidates) {
            if (mInks.size() < labelIdCount &&
                !isMixture(use.colour, use.alone > 0 ? mInks : withBuildUp(mInks))) {
                mInks.push_back(use.colour);
            }
        }
        for (std::size_t index = mInks.size(); index-- > steady;) {
            std::vector<Rgba> others = mInks;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
            if (isMixture(mInks[index], others)) {
                mInks = others;
            }
        }
        return mInks;
    }

private:
    int contrastOf(const ColourUse& use) const { return colourDistance(use.colour, mLayer.ground()); }

    static bool isNearAny(Rgba colour, std::span<const Rgba> others, int distance) {
        return std::ranges::any_of(others,
                                   [&](Rgba other) { return colourDistance(other, colour) <= distance; });
    }

    std::size_t firmPixelsNear(Rgba colour, int distance) const {
        std::size_t count = 0;
        for (auto use = mCandidates.begin(); use != mCandidates.end() && use->firm > 0; ++use) {
            count += colourDistance(use->colour, colour) <= distance ? use->firm : 0;
        }
        return count;
    }

    /// A stroke keeps to its colour, whereas the peaks of blends and of uneven pressure have all shades.
    bool isSteady(const ColourUse& use) const {
        const std::size_t alike = firmPixelsNear(use.colour, mTolerance / 6);
        return alike >= 12 && 2 * alike > firmPixelsNear(use.colour, mTolerance);
    }

    /// Much of a very soft stroke's crest falls just short of the brush's colour.
    Rgba fullestLike(const ColourUse& commonest) const {
        const ColourUse* fullest = &commonest;
        for (auto use = mCandidates.begin(); use != mCandidates.end() && 4 * use->firm >= commonest.firm;
             ++use) {
            if (colourDistance(use->colour, commonest.colour) <= mTolerance / 6 &&
                contrastOf(*use) > contrastOf(*fullest)) {
                fullest = &*use;
            }
        }
        return fullest->colour;
    }

    /// Where strokes that are not quite opaque cross, they build up beyond their own strength.
    std::vector<Rgba> withBuildUp(std::vector<Rgba> inks) const {
        const Rgba ground = mLayer.ground();
        for (std::size_t index = inks.size(); index-- > 0;) {
            const Rgba ink = inks[index];
            const auto full = [&](auto part) {
                return static_cast<std::uint8_t>(ground.*part + (ink.*part - ground.*part) * 255 /
                                                                    colourDistance(ink, ground));
            };
            inks.push_back({full(&Rgba::red), full(&Rgba::green), full(&Rgba::blue), 255});
        }
        return inks;
    }

    bool isMixture(Rgba colour, std::vector<Rgba> ingredients) const {
        if (!mLayer.isTransparent()) {
            ingredients.push_back(mLayer.ground());
        }
        return !ingredients.empty() && unmix(colour, ingredients).error <= static_cast<float>(mTolerance);
    }

    const PaintLayer& mLayer;
    int mTolerance;
    std::vector<ColourUse> mCandidates;
    std::vector<Rgba> mInks;
};

} // namespace

int inkTolerance(const PaintLayer& layer) {
    constexpr int usual = 24;
    const std::vector<ColourUse>& uses = layer.colours();
    if (uses.empty() || layer.ground() == opaqueWhite ||
        !std::ranges::all_of(uses, isGreyColour, &ColourUse::colour)) {
        return usual;
    }
    return std::min(usual, uses.back().colour.red / 10);
}

std::vector<Rgba> findInks(const PaintLayer& layer) {
    return InkFinder(layer, inkTolerance(layer)).find();
}

} // namespace daub::io
