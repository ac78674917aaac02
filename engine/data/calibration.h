#pragma once

#include <string>

namespace daub {

/// The size of a pixel of the upright image.
struct Calibration {
    double pixelWidth = 1;
    double pixelHeight = 1;
    std::string unit; ///< "inch", "cm" or any that ImageJ wrote, in UTF-8.

    bool operator==(const Calibration&) const = default;
};

} // namespace daub
