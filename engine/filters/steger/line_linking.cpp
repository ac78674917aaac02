#include "engine/filters/steger/line_linking.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numbers>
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
    std::swap(point.left, point.right);
}

LinePoint pointOf(const Candidate& candidate) {
    return {.x = candidate.x(),
            .y = candidate.y(),
            .normalX = candidate.normalX,
            .normalY = candidate.normalY,
            .strength = candidate.strength,
            .left = candidate.edges[0],
            .right = candidate.edges[1]};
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
    Tracer(const Candidates& candidates, double minLength)
        : mCandidates(candidates), mMinLength(minLength), mOwners(candidates.all().size(), nobody) {}

    void startAt(const Candidate& candidate) {
        if (owner(candidate) != nobody) {
            return;
        }
        owner(candidate) = static_cast<int>(mTraces.size());
        LinePoint start = pointOf(candidate);
        if (start.normalX > 0 || (start.normalX == 0 && start.normalY < 0)) {
            flipNormal(start);
        }
        Line line{{start}};
        follow(candidate, line);
        if (!line.closed) {
            turnRound(line);
            follow(candidate, line);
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
    int& owner(const Candidate& candidate) { return mOwners[&candidate - mCandidates.all().data()]; }

    static void turnRound(Line& line) {
        std::ranges::reverse(line.points);
        std::ranges::for_each(line.points, flipNormal);
    }

    /// A line between two pixels shows in both.
    void claimDuplicates(const Candidate& here, const LinePoint& point) {
        for (const int turn : {-2, 2}) {
            const Candidate* beside = mCandidates.at(neighbour(here.pixel, point, turn));
            if (beside != nullptr && owner(*beside) == nobody &&
                angleBetween(point, pointOf(*beside)) < std::numbers::pi / 6) {
                owner(*beside) = owner(here);
            }
        }
    }

    const Candidate* bestAhead(const Candidate& here, const LinePoint& point) const {
        const Candidate* best = nullptr;
        double leastCost = std::numeric_limits<double>::infinity();
        for (const int turn : {0, -1, 1}) {
            const Candidate* ahead = mCandidates.at(neighbour(here.pixel, point, turn));
            if (ahead == nullptr) {
                continue;
            }
            const LinePoint next = pointOf(*ahead);
            if (const double cost = distanceBetween(point, next) + angleBetween(point, next);
                cost < leastCost) {
                leastCost = cost;
                best = ahead;
            }
        }
        return best;
    }

    /// Extends the line from its last point, which is that of `start`.
    void follow(const Candidate& start, Line& line) {
        const bool mayClose = line.points.size() == 1;
        for (const Candidate* here = &start;;) {
            const LinePoint point = line.points.back();
            claimDuplicates(*here, point);
            here = bestAhead(*here, point);
            if (here == nullptr) {
                return;
            }
            const LinePoint next = orientedLike(pointOf(*here), point);
            int& claimant = owner(*here);
            if (claimant == owner(start)) {
                line.closed = mayClose && line.points.size() > 2 && nearestIndex(line.points, next) == 0;
                line.points.push_back(line.closed ? line.points.front() : next);
                return;
            }
            if (claimant != nobody) {
                line.points.push_back(joined(claimant, next));
                return;
            }
            claimant = owner(start);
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

    const Candidates& mCandidates;
    double mMinLength;
    std::vector<int> mOwners; ///< The trace that has claimed each candidate.
    std::vector<Trace> mTraces;
    std::vector<std::pair<int, std::size_t>>
        mJoins; ///< The traces that the current line ran into, and where.
};

std::vector<const Candidate*> startsByStrength(std::span<const Candidate> candidates, float least) {
    std::vector<const Candidate*> starts;
    for (const Candidate& candidate : candidates) {
        if (candidate.strength > 0 && candidate.strength >= least) {
            starts.push_back(&candidate);
        }
    }
    std::ranges::stable_sort(starts, std::greater{}, &Candidate::strength);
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

LineSet linkCandidates(const Candidates& candidates, const StegerSettings& settings, const Monitor& monitor) {
    constexpr std::size_t startsPerReport = 1024;
    const std::vector<const Candidate*> starts =
        startsByStrength(candidates.all(), static_cast<float>(settings.high));
    Tracer tracer(candidates, settings.minLength);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        if (index % startsPerReport == 0) {
            monitor(static_cast<double>(index) / static_cast<double>(starts.size()));
        }
        tracer.startAt(*starts[index]);
    }
    return splitAtJunctions(tracer.traces());
}

} // namespace daub
