#include "engine/filters/line_linking.h"

#include "engine/formulas/ridge.h"
#include "engine/raster.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numbers>
#include <optional>
#include <set>
#include <utility>

namespace daub {
namespace {

constexpr int nobody = -1;

/// The angle between two undirected normals.
double angleBetween(const LinePoint& a, const LinePoint& b) {
    return std::atan2(std::abs(a.normalX * b.normalY - a.normalY * b.normalX),
                      std::abs(a.normalX * b.normalX + a.normalY * b.normalY));
}

void flipNormal(LinePoint& point) {
    point.normalX = -point.normalX;
    point.normalY = -point.normalY;
}

/// Points the normal the same way as another's, and with it the tangent (normalY, -normalX).
LinePoint orientedLike(LinePoint point, const LinePoint& other) {
    if (point.normalX * other.normalX + point.normalY * other.normalY < 0) {
        flipNormal(point);
    }
    return point;
}

/// The neighbour that lies so many eighths of a turn from the point's tangent.
Point neighbour(Point pixel, const LinePoint& point, int turn) {
    constexpr std::array<Point, 8> steps{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    const long octant = std::lround(std::atan2(-point.normalX, point.normalY) / (std::numbers::pi / 4));
    const Point step = steps[(octant + turn + 16) % 8];
    return {pixel.x + step.x, pixel.y + step.y};
}

std::size_t nearestIndex(std::span<const LinePoint> points, const LinePoint& to) {
    return std::ranges::min_element(points, {}, [&](const LinePoint& p) { return distanceBetween(p, to); }) -
           points.begin();
}

/// A line as it was followed, with the points at which later ones ran into it. Empty if it was dropped.
struct Trace {
    Line line;
    std::set<std::size_t> cuts;
};

class Tracer {
public:
    Tracer(ConstFloatPlanes points, double minLength)
        : mPoints(points), mMinLength(minLength), mOwners(points.size, 1, nobody) {}

    void startAt(Point pixel) {
        if (owner(pixel) != nobody) {
            return;
        }
        owner(pixel) = static_cast<int>(mTraces.size());
        LinePoint start = pointAt(pixel);
        if (start.normalX > 0 || (start.normalX == 0 && start.normalY < 0)) {
            flipNormal(start);
        }
        Line line{{start}};
        follow(pixel, line);
        if (!line.closed) {
            turnRound(line);
            follow(pixel, line);
            turnRound(line);
        }
        // Judged before any cutting, so a long line keeps its short pieces and a dropped spur cuts nothing.
        const bool kept = line.points.size() > 1 && lengthOf(line) >= mMinLength;
        for (const auto& [other, index] : std::exchange(mJoins, {})) {
            if (kept) {
                mTraces[other].cuts.insert(index);
            }
        }
        mTraces.push_back({kept ? std::move(line) : Line{}, {}});
    }

    std::vector<Trace>& traces() { return mTraces; }

private:
    int& owner(Point pixel) { return mOwners(pixel.x, pixel.y); }
    bool isCandidate(Point pixel) const {
        return mPoints.size.contains(pixel) && mPoints(pixel.x, pixel.y, PointStrength) > 0;
    }

    LinePoint pointAt(Point pixel) const {
        const auto value = [&](PointPlane plane) -> double { return mPoints(pixel.x, pixel.y, plane); };
        return {.x = pixel.x + value(PointOffset) * value(PointNormalX),
                .y = pixel.y + value(PointOffset) * value(PointNormalY),
                .normalX = value(PointNormalX),
                .normalY = value(PointNormalY),
                .strength = value(PointStrength)};
    }

    static void turnRound(Line& line) {
        std::ranges::reverse(line.points);
        std::ranges::for_each(line.points, flipNormal);
    }

    /// A line between two pixels shows in both.
    void claimDuplicates(Point pixel, const LinePoint& point) {
        for (const int turn : {-2, 2}) {
            const Point beside = neighbour(pixel, point, turn);
            if (isCandidate(beside) && owner(beside) == nobody &&
                angleBetween(point, pointAt(beside)) < std::numbers::pi / 6) {
                owner(beside) = owner(pixel);
            }
        }
    }

    std::optional<Point> bestAhead(Point pixel, const LinePoint& point) const {
        std::optional<Point> best;
        double leastCost = std::numeric_limits<double>::infinity();
        for (const int turn : {0, -1, 1}) {
            const Point ahead = neighbour(pixel, point, turn);
            if (!isCandidate(ahead)) {
                continue;
            }
            const LinePoint next = pointAt(ahead);
            if (const double cost = distanceBetween(point, next) + angleBetween(point, next);
                cost < leastCost) {
                leastCost = cost;
                best = ahead;
            }
        }
        return best;
    }

    /// Extends the line from its last point, which is that of `pixel`.
    void follow(Point pixel, Line& line) {
        const int self = owner(pixel);
        const std::size_t startIndex = line.points.size() - 1;
        for (;;) {
            const LinePoint point = line.points.back();
            claimDuplicates(pixel, point);
            const std::optional<Point> ahead = bestAhead(pixel, point);
            if (!ahead) {
                return;
            }
            pixel = *ahead;
            const LinePoint next = orientedLike(pointAt(pixel), point);
            if (owner(pixel) != nobody) {
                line.closed = owner(pixel) == self && startIndex == 0 && line.points.size() > 2 &&
                              nearestIndex(line.points, next) == 0;
                line.points.push_back(line.closed            ? line.points.front()
                                      : owner(pixel) == self ? next
                                                             : joined(owner(pixel), next));
                return;
            }
            owner(pixel) = self;
            line.points.push_back(next);
        }
    }

    /// Moves a line's end onto the other line, which is to be cut there.
    LinePoint joined(int other, LinePoint end) {
        if (const std::vector<LinePoint>& points = mTraces[other].line.points; !points.empty()) {
            const std::size_t index = nearestIndex(points, end);
            mJoins.emplace_back(other, index);
            end.x = points[index].x;
            end.y = points[index].y;
        }
        return end;
    }

    ConstFloatPlanes mPoints;
    double mMinLength;
    Raster<int> mOwners;
    std::vector<Trace> mTraces;
    std::vector<std::pair<int, std::size_t>>
        mJoins; ///< The traces that the current line ran into, and where.
};

std::vector<Point> startsByStrength(ConstFloatPlanes strength, float least) {
    std::vector<std::pair<float, Point>> strong;
    for (int y = 0; y < strength.size.height; ++y) {
        for (int x = 0; x < strength.size.width; ++x) {
            if (const float value = strength(x, y); value > 0 && value >= least) {
                strong.push_back({value, {x, y}});
            }
        }
    }
    std::ranges::stable_sort(strong, std::greater{}, &std::pair<float, Point>::first);
    std::vector<Point> starts(strong.size());
    std::ranges::transform(strong, starts.begin(), &std::pair<float, Point>::second);
    return starts;
}

std::vector<Line> piecesOf(Trace trace) {
    std::vector<LinePoint>& points = trace.line.points;
    const std::size_t last = points.size() - 1;
    // A ring has no ends of its own, so it is made to begin at a junction.
    const std::size_t shift = trace.line.closed && !trace.cuts.empty() ? *trace.cuts.begin() : 0;
    if (shift > 0) {
        std::rotate(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(shift), points.end() - 1);
        points.back() = points.front();
    }
    trace.cuts.insert(last + shift);
    std::vector<Line> pieces;
    std::size_t from = 0;
    for (const std::size_t cut : trace.cuts) {
        if (const std::size_t to = cut - shift; to > from) {
            const std::span piece = std::span(points).subspan(from, to - from + 1);
            pieces.push_back(
                {{piece.begin(), piece.end()}, trace.line.closed && piece.size() == points.size()});
            from = to;
        }
    }
    return pieces;
}

LineSet splitAtJunctions(std::vector<Trace>& traces) {
    std::map<std::pair<double, double>, std::vector<int>> endsAtJunctions;
    LineSet found;
    for (Trace& trace : traces) {
        for (const std::size_t cut : trace.cuts) {
            endsAtJunctions[{trace.line.points[cut].y, trace.line.points[cut].x}];
        }
        if (!trace.line.points.empty()) {
            std::ranges::move(piecesOf(std::move(trace)), std::back_inserter(found.lines));
        }
    }
    for (int index = 0; index < std::ssize(found.lines); ++index) {
        for (const LinePoint& end : {found.lines[index].points.front(), found.lines[index].points.back()}) {
            const auto at = endsAtJunctions.find({end.y, end.x});
            if (at != endsAtJunctions.end() && (at->second.empty() || at->second.back() != index)) {
                at->second.push_back(index);
            }
        }
    }
    for (auto& [place, lines] : endsAtJunctions) {
        if (lines.size() > 1) {
            found.junctions.push_back({place.second, place.first, std::move(lines)});
        }
    }
    return found;
}

} // namespace

LineSet linkPoints(ConstFloatPlanes points, const StegerSettings& settings, const Monitor& monitor) {
    constexpr std::size_t startsPerReport = 1024;
    const std::vector<Point> starts =
        startsByStrength(points.slice(PointStrength), static_cast<float>(settings.high));
    Tracer tracer(points, settings.minLength);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        if (index % startsPerReport == 0) {
            monitor(static_cast<double>(index) / static_cast<double>(starts.size()));
        }
        tracer.startAt(starts[index]);
    }
    return splitAtJunctions(tracer.traces());
}

} // namespace daub
