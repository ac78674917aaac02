// Curvilinear structures. Coordinates are those of pixel centres: (0, 0) is the middle of the first pixel.
#pragma once

#include <vector>

namespace daub {

/// Also the order of the planes that `stegerMaps` returns.
enum class StegerMap { Strength, Rx, Ry, Rxx, Rxy, Ryy };

struct StegerSettings {
    double sigma = 1.5;
    bool dark = false;
    double low = 0.012;
    double high = 0.031;
    double minLength = 0;
    bool unblur = false;
    StegerMap map = StegerMap::Strength;
    bool asFeature = false;

    bool operator==(const StegerSettings&) const = default;
};

struct LinePoint {
    double x = 0;
    double y = 0;
    double normalX = 0; ///< The unit normal, which points to the right of the line's direction on screen.
    double normalY = 0;
    double strength = 0;
    double left = 0; ///< The distance to the edge, against the normal.
    double right = 0;
    double width = 0; ///< Their sum, or the unblurred width if that was asked for.
};

struct Line {
    std::vector<LinePoint> points; ///< At least two.
    bool closed = false;           ///< The last point then repeats the first.
};

struct Junction {
    double x = 0;
    double y = 0;
    std::vector<int> lines; ///< Those that end here, as ascending indices.
};

struct LineSet {
    std::vector<Line> lines;
    std::vector<Junction> junctions;
};

double distanceBetween(const LinePoint& a, const LinePoint& b);
double lengthOf(const Line& line);

} // namespace daub
