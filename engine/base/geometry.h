// Pixel coordinates. Kernels include this file, so it stays C++17.
#pragma once

#include <cmath>
#include <cstddef>
#include <string>

#ifdef __CUDACC__
#define DAUB_HOST_DEVICE __host__ __device__
#else
#define DAUB_HOST_DEVICE
#endif

namespace daub {

template <typename T>
DAUB_HOST_DEVICE constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}

template <typename T>
DAUB_HOST_DEVICE constexpr T greater(T a, T b) {
    return a < b ? b : a;
}

template <typename T>
DAUB_HOST_DEVICE constexpr T clamped(T value, T low, T high) {
    return lesser(greater(value, low), high);
}

DAUB_HOST_DEVICE constexpr int ceilDiv(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

DAUB_HOST_DEVICE constexpr int roundUp(int value, int multiple) {
    return ceilDiv(value, multiple) * multiple;
}

struct Point {
    int x = 0;
    int y = 0;

    constexpr bool operator==(const Point& other) const { return x == other.x && y == other.y; }
};

/// A position in image coordinates, where pixel (x, y) covers [x, x + 1) x [y, y + 1).
struct Position {
    double x = 0;
    double y = 0;

    constexpr bool operator==(const Position& other) const { return x == other.x && y == other.y; }
};

inline Point pixelAt(Position position) {
    return {static_cast<int>(std::floor(position.x)), static_cast<int>(std::floor(position.y))};
}

/// Which pixels count as connected.
enum class Touching { AtSides, AtSidesOrCorners };

struct Size {
    int width = 0;
    int height = 0;

    DAUB_HOST_DEVICE constexpr std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    DAUB_HOST_DEVICE constexpr bool contains(Point p) const {
        return p.x >= 0 && p.y >= 0 && p.x < width && p.y < height;
    }
    /// The grid whose pixels each cover `cell` x `cell` of these; the last ones may overhang.
    DAUB_HOST_DEVICE constexpr Size coarsened(int cell) const {
        return {ceilDiv(width, cell), ceilDiv(height, cell)};
    }
    constexpr bool operator==(const Size& other) const {
        return width == other.width && height == other.height;
    }
};

/// The size of image for which lengths are given, where they follow the size.
constexpr Size referenceSize{625, 391};

/// "640 x 480", for messages.
inline std::string describe(Size size) {
    return std::to_string(size.width) + " x " + std::to_string(size.height);
}

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    /// One past the last column.
    DAUB_HOST_DEVICE constexpr int right() const { return x + width; }
    /// One past the last row.
    DAUB_HOST_DEVICE constexpr int bottom() const { return y + height; }
    DAUB_HOST_DEVICE constexpr Size size() const { return {width, height}; }
    DAUB_HOST_DEVICE constexpr bool empty() const { return width <= 0 || height <= 0; }
    DAUB_HOST_DEVICE constexpr Rect withMargin(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    DAUB_HOST_DEVICE constexpr Rect clippedTo(Size bounds) const {
        const int left = greater(x, 0);
        const int top = greater(y, 0);
        return {left, top, lesser(right(), bounds.width) - left, lesser(bottom(), bounds.height) - top};
    }
};

} // namespace daub
