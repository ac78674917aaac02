#pragma once

#include "engine/base/geometry.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace daub {

/// The points that a round brush passes over on a straight move.
class Sweep {
public:
    Sweep(Position from, Position to, double diameter)
        : mFrom(placed(from, diameter)), mAlong{placed(to, diameter).x - mFrom.x,
                                                placed(to, diameter).y - mFrom.y},
          mRadius(std::max(diameter / 2, 0.5)) {}

    bool covers(Position point, double margin = 0) const {
        const Position offset{point.x - mFrom.x, point.y - mFrom.y};
        const double length2 = mAlong.x * mAlong.x + mAlong.y * mAlong.y;
        const double share =
            length2 > 0 ? std::clamp((offset.x * mAlong.x + offset.y * mAlong.y) / length2, 0.0, 1.0) : 0;
        const double dx = offset.x - share * mAlong.x;
        const double dy = offset.y - share * mAlong.y;
        return dx * dx + dy * dy <= (mRadius + margin) * (mRadius + margin);
    }

    Rect bounds(Size image) const {
        const auto span = [&](double start, double along, int limit) {
            const auto pixel = [&](double value) {
                return static_cast<int>(std::clamp<double>(value, 0, limit));
            };
            return std::pair{pixel(std::min(start, start + along) - mRadius),
                             pixel(std::max(start, start + along) + mRadius + 1)};
        };
        const auto [left, right] = span(mFrom.x, mAlong.x, image.width);
        const auto [top, bottom] = span(mFrom.y, mAlong.y, image.height);
        return {left, top, right - left, bottom - top};
    }

private:
    /// A thin brush could pass between pixel centres and leave no mark, so it moves from centre to centre.
    static Position placed(Position position, double diameter) {
        return diameter < 1.5 ? Position{std::floor(position.x) + 0.5, std::floor(position.y) + 0.5}
                              : position;
    }

    Position mFrom;
    Position mAlong;
    double mRadius;
};

} // namespace daub
