#pragma once

#include "engine/data/image.h"
#include "engine/data/objects.h"

namespace daub {

/// In the unit of the pixels' size.
struct Shape {
    double area = 0;
    double perimeter = 0; ///< By Crofton's formula, in four directions.
    double diameter = 0;  ///< Of the disc with that area.
    double majorAxis = 0; ///< Of the ellipse with the same second moments.
    double minorAxis = 0;
    double orientation =
        0; ///< Of the major axis, in radians anticlockwise from the vertical, within a right angle.
    double circularity = 0; ///< 4 pi area / perimeter squared.
};

struct Measurements {
    Position centroid; ///< In pixel indices.
    Rect box;
    bool touchesEdge = false;
    Shape inPixels;
    Shape calibrated;          ///< The same as in pixels if their size is not known.
    std::vector<double> means; ///< For each channel, as its values are stored.
};

/// For each object, as scikit-image's regionprops defines them.
std::vector<Measurements> measure(const Objects& objects, const Image& image,
                                  const std::optional<Calibration>& pixelSize);

double perimeterOf(const Runs& runs);

} // namespace daub
