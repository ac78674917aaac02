#include "engine/io/colour_mixture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace daub::io {
namespace {

using Triple = std::array<float, 3>;
/// What is mixed for each of a component's levels; it rises with them.
using MixingScale = std::array<float, 256>;

MixingScale scaleWithGamma(bool asLight) {
    MixingScale scale{};
    for (std::size_t level = 0; level < scale.size(); ++level) {
        const double value = static_cast<double>(level) / 255;
        const double light = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        scale[level] = static_cast<float>(asLight ? light : value);
    }
    return scale;
}

float dotOf(const Triple& first, const Triple& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0F);
}

Triple movedBy(const Triple& start, float amount, const Triple& direction) {
    return {start[0] + amount * direction[0], start[1] + amount * direction[1],
            start[2] + amount * direction[2]};
}

/// Pairwise Frank-Wolfe: each step moves a share from the worst ingredient in use to the best one.
ColourMixture unmixOn(const MixingScale& scale, Rgba colour, std::span<const Rgba> ingredients) {
    const auto place = [&](Rgba any) { return Triple{scale[any.red], scale[any.green], scale[any.blue]}; };
    ColourMixture mixture{std::vector<float>(ingredients.size())};
    mixture.shares.front() = 1;
    Triple mixed = place(ingredients.front());
    for (int step = 0; step < 64; ++step) {
        const Triple excess = movedBy(mixed, -1, place(colour));
        const auto harm = [&](std::size_t index) {
            return dotOf(excess, movedBy(place(ingredients[index]), -1, mixed));
        };
        std::size_t best = 0;
        std::size_t worst = std::ranges::max_element(mixture.shares) - mixture.shares.begin();
        float least = harm(best);
        float most = harm(worst);
        for (std::size_t index = 0; index < ingredients.size(); ++index) {
            const float done = harm(index);
            if (done < least) {
                least = done;
                best = index;
            }
            if (done > most && mixture.shares[index] > 0) {
                most = done;
                worst = index;
            }
        }
        const float gain = most - least;
        if (gain < 1e-5F) {
            break;
        }
        const Triple direction = movedBy(place(ingredients[best]), -1, place(ingredients[worst]));
        const float moved = std::min(gain / dotOf(direction, direction), mixture.shares[worst]);
        mixture.shares[worst] -= moved;
        mixture.shares[best] += moved;
        mixed = movedBy(mixed, moved, direction);
    }
    const std::array wanted{colour.red, colour.green, colour.blue};
    for (std::size_t part = 0; part < wanted.size(); ++part) {
        const auto level = std::ranges::lower_bound(scale, mixed[part] - 1e-5F) - scale.begin();
        mixture.error = std::max(mixture.error, static_cast<float>(std::abs(level - wanted[part])));
    }
    return mixture;
}

} // namespace

ColourMixture unmix(Rgba colour, std::span<const Rgba> ingredients) {
    static const MixingScale values = scaleWithGamma(false);
    static const MixingScale light = scaleWithGamma(true);
    constexpr float rounding = 3;
    ColourMixture plain = unmixOn(values, colour, ingredients);
    if (plain.error <= rounding) {
        return plain;
    }
    ColourMixture lit = unmixOn(light, colour, ingredients);
    return lit.error < plain.error ? std::move(lit) : std::move(plain);
}

} // namespace daub::io
