#include "engine/data/label_info.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace daub {
namespace {

Rgba colourInSeries(std::size_t index) {
    // Okabe and Ito's set, which stays distinct under the common kinds of colour blindness.
    constexpr std::array<Rgba, 7> distinct{{{0x56, 0xb4, 0xe9, 255},
                                            {0xe6, 0x9f, 0x00, 255},
                                            {0x00, 0x9e, 0x73, 255},
                                            {0xf0, 0xe4, 0x42, 255},
                                            {0xcc, 0x79, 0xa7, 255},
                                            {0x00, 0x72, 0xb2, 255},
                                            {0xd5, 0x5e, 0x00, 255}}};
    if (index < distinct.size()) {
        return distinct[index];
    }
    // Beyond it, successive colours differ in lightness as well as in hue.
    constexpr double goldenTurn = 0.381966;
    constexpr double saturation = 0.7;
    const double lightness = std::array{0.56, 0.82, 0.32}[index % 3];
    const auto component = [&](int twelfths) {
        const double hue = std::fmod(twelfths + 12 * goldenTurn * static_cast<double>(index), 12);
        const double swing = saturation * std::min(lightness, 1 - lightness);
        return static_cast<std::uint8_t>(
            std::lround(255 * (lightness - swing * std::clamp(std::min(hue - 3, 9 - hue), -1.0, 1.0))));
    };
    return {component(0), component(8), component(4), 255};
}

} // namespace

Rgba stockColour(std::span<const Rgba> taken) {
    std::size_t index = 0;
    while (std::ranges::count(taken, colourInSeries(index)) > 0) {
        ++index;
    }
    return colourInSeries(index);
}

Rgba colourAfter(std::span<const LabelInfo> labels) {
    // Only so many of the stock colours are safe, but files depend on the rest, which therefore stay.
    constexpr int safeStock = 7;
    std::vector<Rgba> safe;
    while (safe.size() < safeStock) {
        safe.push_back(stockColour(safe));
    }
    // Each is as far as can be from those before it, for the eyes that see the least difference.
    for (const int hex : {0x771144, 0x444400, 0xbbddaa, 0x003399, 0x88ffee, 0x885544, 0x8877ff, 0x0000ff}) {
        safe.push_back({std::uint8_t(hex >> 16), std::uint8_t(hex >> 8), std::uint8_t(hex), 255});
    }
    std::vector<Rgba> taken(labels.size());
    std::ranges::transform(labels, taken.begin(), &LabelInfo::colour);
    const auto free =
        std::ranges::find_if(safe, [&](Rgba colour) { return std::ranges::count(taken, colour) == 0; });
    return free != safe.end() ? *free : stockColour(taken);
}

bool isStockColour(Rgba colour) {
    static const std::vector<Rgba> series = [] {
        std::vector<Rgba> colours;
        while (colours.size() < labelIdCount) {
            colours.push_back(colourInSeries(colours.size()));
        }
        return colours;
    }();
    return std::ranges::count(series, colour) > 0;
}

std::string stockName(LabelId id) {
    return "Label " + std::to_string(id);
}

std::vector<LabelInfo> withLabels(std::vector<LabelInfo> labels, std::span<const LabelId> ids) {
    std::vector<Rgba> taken(labels.size());
    std::ranges::transform(labels, taken.begin(), &LabelInfo::colour);
    for (const LabelId id : ids) {
        if (std::ranges::count(labels, id, &LabelInfo::id) == 0) {
            taken.push_back(stockColour(taken));
            labels.push_back({id, stockName(id), taken.back()});
        }
    }
    std::set<std::string> names;
    for (LabelInfo& label : labels) {
        while (!names.insert(label.name).second) {
            label.name += " (" + std::to_string(label.id) + ')';
        }
    }
    std::ranges::sort(labels, {}, &LabelInfo::id);
    return labels;
}

std::vector<LabelInfo> withMissing(std::vector<LabelInfo> labels, std::span<const LabelInfo> others) {
    for (const LabelInfo& other : others) {
        if (std::ranges::count(labels, other.id, &LabelInfo::id) == 0) {
            labels.push_back(other);
        }
    }
    return withLabels(std::move(labels), {});
}

std::vector<LabelInfo> withOffered(std::vector<LabelInfo> labels, std::span<const LabelInfo> offered) {
    std::set<LabelId> colourless;
    for (const LabelInfo& offer : offered) {
        auto label = std::ranges::find(labels, offer.id, &LabelInfo::id);
        if (label == labels.end() && offer.colour.alpha == 0) {
            colourless.insert(offer.id);
        } else if (label == labels.end()) {
            labels.push_back({offer.id, stockName(offer.id), offer.colour});
        } else if (offer.colour.alpha > 0 && isStockColour(label->colour)) {
            label->colour = offer.colour;
        }
    }
    labels = withLabels(std::move(labels), std::vector(colourless.begin(), colourless.end()));
    for (const LabelInfo& offer : offered) {
        LabelInfo& label = *std::ranges::find(labels, offer.id, &LabelInfo::id);
        label.name = offer.name.empty() || label.name != stockName(label.id) ? label.name : offer.name;
    }
    return withLabels(std::move(labels), {});
}

} // namespace daub
