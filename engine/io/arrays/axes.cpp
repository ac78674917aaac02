#include "engine/io/arrays/axes.h"

#include "engine/io/files/text.h"

#include <algorithm>

namespace daub::io {
namespace {

using AxisPlaces = std::vector<std::size_t>;

AxisPlaces placesOfAxes(const ArrayDescription& description, bool withShort, bool withSamples) {
    AxisPlaces places;
    for (std::size_t place = 0; place < description.axes.size(); ++place) {
        const char axis = description.axes[place];
        if ((withShort || description.shapes.front()[place] > 1 || axis == 'X' || axis == 'Y') &&
            (withSamples || axis != 'S')) {
            places.push_back(place);
        }
    }
    return places;
}

} // namespace

std::string likelyAxes(const ArrayDescription& description) {
    const Indices& shape = description.shapes.front();
    std::string axes = description.axes;
    if (axes.size() > 2 && axes.back() == 'Q' && shape.back() <= 4) {
        axes.back() = 'C';
    }
    for (std::size_t place = axes.size(); place-- > 0;) {
        if (axes[place] == 'Q') {
            const std::string_view choices = shape[place] > 1 ? "XYZT" : "XY";
            const std::size_t free = choices.find_first_not_of(axes);
            // An axis of length 1 can be anything, and of channels there may be several.
            axes[place] = free == std::string_view::npos ? 'C' : choices[free];
        }
    }
    return axes;
}

int unnamedAxes(const ArrayDescription& description) {
    const std::string likely = likelyAxes(description);
    const std::size_t y = likely.find('Y');
    return static_cast<int>(
        std::ranges::count_if(placesOfAxes(description, false, true), [&](std::size_t place) {
            return place < y && description.axes[place] == 'Q';
        }));
}

std::string axesFrom(std::string given, const ArrayDescription& description) {
    std::ranges::for_each(given, [](char& axis) {
        axis = axis >= 'a' && axis <= 'z' ? static_cast<char>(axis - 'a' + 'A') : axis;
    });
    const auto count = [&](char axis) { return std::ranges::count(given, axis); };
    if (given.find_first_not_of("TZCSYX") != std::string::npos || count('X') != 1 || count('Y') != 1 ||
        count('Z') > 1 || count('T') > 1) {
        throw Error("axes are Y and X with any of T, Z and C, such as ZYX, not " + excerpt(given));
    }
    for (const AxisPlaces& places :
         {placesOfAxes(description, true, true), placesOfAxes(description, false, true),
          placesOfAxes(description, false, false)}) {
        if (places.size() == given.size()) {
            std::string axes(description.axes.size(), 'C');
            for (std::size_t index = 0; index < places.size(); ++index) {
                axes[places[index]] = given[index];
            }
            return axes;
        }
    }
    throw Error("the axes " + given + " do not suit its shape, " + describeShape(description));
}

std::string describeShape(const ArrayDescription& description) {
    std::vector<std::size_t> lengths;
    for (const std::size_t place : placesOfAxes(description, false, false)) {
        lengths.push_back(description.shapes.front()[place]);
    }
    return describeTuple(lengths);
}

std::string whyAxesAreNeeded(const std::filesystem::path& path, const ArrayDescription& description) {
    return path.string() + " does not say what the axes of its shape " + describeShape(description) +
           " are; give them, as in --axes " + shortAxes(likelyAxes(description), description);
}

std::string shortAxes(const std::string& axes, const ArrayDescription& description) {
    return joined(placesOfAxes(description, false, false), "",
                  [&](std::size_t place) { return std::string(1, axes[place]); });
}

} // namespace daub::io
