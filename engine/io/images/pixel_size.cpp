#include "engine/io/images/pixel_size.h"

#include "engine/base/wording.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <array>

namespace daub::io {
namespace {

struct LengthUnit {
    std::string_view symbol;
    std::string_view word;
    double metres;
    std::vector<std::string_view> aliases = {};
};

// The Greek letter looks like the micro sign, and the Ångström sign like the Swedish letter.
const std::array<LengthUnit, 7> knownUnits{
    {{"Å", "angstrom", 1e-10, {"\u212b", "A", "Angstrom"}},
     {"nm", "nanometer", 1e-9, {"nanometre"}},
     {"µm", "micrometer", 1e-6, {"um", "\u03bcm", "micron", "microns", "micrometre"}},
     {"mm", "millimeter", 1e-3, {"millimetre"}},
     {"cm", "centimeter", 1e-2, {"centimetre"}},
     {"m", "meter", 1, {"metre"}},
     {"inch", "inch", 0.0254, {"in"}}}};

const LengthUnit& findUnit(std::string_view name) {
    static const LengthUnit none{{}, {}, 0};
    const auto* found = std::ranges::find_if(knownUnits, [name](const LengthUnit& unit) {
        return unit.symbol == name || unit.word == name || std::ranges::count(unit.aliases, name) > 0;
    });
    return found == knownUnits.end() ? none : *found;
}

/// The length at the start, or 0, and what follows it.
std::pair<double, std::string_view> leadingLength(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789.eE+-"), text.size());
    return {std::max(parseNumber<double>(text.substr(0, end)).value_or(0), 0.0),
            text.substr(std::min(text.find_first_not_of(' ', end), text.size()))};
}

} // namespace

std::span<const std::string_view> lengthUnits() {
    static const auto symbols = [] {
        std::array<std::string_view, knownUnits.size()> all;
        std::ranges::transform(knownUnits, all.begin(), &LengthUnit::symbol);
        return all;
    }();
    return symbols;
}

std::string unitNamed(std::string_view name) {
    return std::string(findUnit(name).symbol);
}

std::string_view wordForUnit(std::string_view unit) {
    return findUnit(unit).word;
}

double metresIn(std::string_view unit) {
    return findUnit(unit).metres;
}

std::optional<Spacing> spacingFrom(const std::array<double, 3>& lengths,
                                   const std::array<std::string, 3>& units) {
    Spacing spacing{.unit = unitNamed(units[0])};
    for (int axis = 0; axis < 3; ++axis) {
        const double side =
            lengths[axis] *
            (unitNamed(units[axis]) == spacing.unit ? 1 : metresIn(units[axis]) / metresIn(units[0]));
        spacing.sides[axis] = side > 1e-15 && side < 1e15 ? side : 0;
    }
    return spacing.sides[0] > 0 && spacing.sides[1] > 0 ? std::optional(spacing) : std::nullopt;
}

Spacing parseSpacing(std::string_view text) {
    std::vector<double> lengths;
    std::string_view rest = text;
    do {
        const auto [length, after] = leadingLength(rest.substr(lengths.empty() ? 0 : 1));
        lengths.push_back(length);
        rest = after;
    } while (rest.starts_with(','));
    std::ranges::reverse(lengths);
    const std::string unit = unitNamed(rest);
    const auto spacing =
        lengths.size() == 2 || lengths.size() == 3
            ? spacingFrom({lengths[0], lengths[1], lengths[lengths.size() == 3 ? 2 : 0]}, {unit, unit, unit})
            : std::nullopt;
    if (!spacing || spacing->sides[2] == 0 || unit.empty() != rest.empty()) {
        throw Error("a spacing is Z,Y,X, such as 2,0.5,0.5um, in " + listOfChoices(lengthUnits()) +
                    " or no unit, not " + excerpt(text));
    }
    return *spacing;
}

Calibration parsePixelSize(std::string_view text) {
    const auto [length, unit] = leadingLength(text);
    if (length <= 0 || unitNamed(unit).empty()) {
        throw Error("a pixel's size is a length such as 0.25um, in " + listOfChoices(lengthUnits()) +
                    ", not " + excerpt(text));
    }
    return {length, length, unitNamed(unit)};
}

} // namespace daub::io
