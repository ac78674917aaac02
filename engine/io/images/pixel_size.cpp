#include "engine/io/images/pixel_size.h"

#include "engine/base/wording.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <array>

namespace daub::io {

std::span<const std::string_view> lengthUnits() {
    static constexpr std::array<std::string_view, 7> units{"Å", "nm", "µm", "mm", "cm", "m", "inch"};
    return units;
}

Calibration parsePixelSize(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789.eE+-"), text.size());
    const double length = parseNumber<double>(text.substr(0, end)).value_or(0);
    std::string_view unit = text.substr(std::min(text.find_first_not_of(' ', end), text.size()));
    // The second has the Greek letter, which looks like the micro sign.
    unit = unit == "um" || unit == "\u03bcm" || unit == "micron" ? "µm" : unit;
    if (length <= 0 || std::ranges::count(lengthUnits(), unit) == 0) {
        throw Error("a pixel's size is a length such as 0.25um, in " + listOfChoices(lengthUnits()) +
                    ", not " + excerpt(text));
    }
    return {length, length, std::string(unit)};
}

} // namespace daub::io
