#include "engine/io/annotations/geometry/outlines.h"

#include "engine/data/measurements.h"
#include "engine/io/annotations/geometry/simplification.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

namespace daub::io::exports {
namespace {

using Edge = OutlineTracer::Edge;

// By side.
constexpr std::array<Point, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<Point, 4> lastCorners{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};

Point moved(Point from, Point by) {
    return {from.x + by.x, from.y + by.y};
}

/// Paths run only along the axes and diagonals, so signs tell a direction.
Point directionOf(Point from, Point to) {
    return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

bool isStraight(Point first, Point middle, Point last) {
    return directionOf(first, middle) == directionOf(middle, last);
}

Point vertexOf(const Edge& edge, Vertices vertices) {
    return vertices == Vertices::Pixels ? edge.pixel : moved(edge.pixel, lastCorners[edge.side]);
}

/// Keeps only the vertices at which the path turns.
Ring ringAlong(std::span<const Edge> edges, Vertices vertices) {
    Ring ring;
    const auto reach = [&](const Edge& edge) {
        const Point point = vertexOf(edge, vertices);
        if (ring.size() >= 2 && isStraight(ring[ring.size() - 2], ring.back(), point)) {
            ring.back() = point;
        } else if (ring.empty() || ring.back() != point) {
            ring.push_back(point);
        }
    };
    // Borders start just after a turn.
    reach(edges.back());
    std::ranges::for_each(edges, reach);
    if (ring.size() > 1) {
        ring.pop_back();
    }
    return ring;
}

} // namespace

Edge OutlineTracer::after(Edge edge) const {
    const auto leftTurn = static_cast<Edge::Side>((edge.side + 3) % 4);
    const Point ahead = moved(edge.pixel, headings[edge.side]);
    if (const Point diagonal = moved(ahead, headings[leftTurn]); isInside(diagonal)) {
        return {diagonal, leftTurn};
    }
    return isInside(ahead) ? Edge{ahead, edge.side}
                           : Edge{edge.pixel, static_cast<Edge::Side>((edge.side + 1) % 4)};
}

std::size_t OutlineTracer::indexOf(Point pixel) const {
    return static_cast<std::size_t>(pixel.y) * mPixels.size().width + pixel.x;
}

std::vector<std::vector<Edge>> OutlineTracer::borders(const Runs& region) {
    fill(mPixels, region, State::Inside);
    std::vector<std::vector<Edge>> found;
    forEachPixel(region, [&](int x, int y) {
        if (isInside({x, y - 1}) || mPixels(x, y) == State::TopIsTraced) {
            return;
        }
        std::vector<Edge>& border = found.emplace_back();
        Edge edge{{x, y}, Edge::Top};
        do {
            border.push_back(edge);
            if (edge.side == Edge::Top) {
                mPixels(edge.pixel.x, edge.pixel.y) = State::TopIsTraced;
            }
            edge = after(edge);
        } while (edge != border.front());
        if (found.size() > 1) {
            const auto first = std::ranges::min_element(border, {}, [](const Edge& each) {
                return std::tuple(each.side != Edge::Bottom, each.pixel.y, -each.pixel.x);
            });
            std::rotate(border.begin(), first, border.end());
        }
    });
    return found;
}

std::vector<Ring> OutlineTracer::rings(const Runs& region) {
    std::vector<Ring> traced;
    for (const std::vector<Edge>& border : borders(region)) {
        traced.push_back(ringAlong(border, Vertices::Corners));
    }
    fill(mPixels, region, State::Outside);
    return traced;
}

Ring OutlineTracer::bridged(const Runs& region, Vertices vertices, double tolerance) {
    const std::vector<std::vector<Edge>> all = borders(region);
    // Straight up from a hole's top lies the outer border or that of a higher hole, so these form a tree.
    std::unordered_map<std::size_t, std::span<const Edge>> holeBelow;
    for (const std::vector<Edge>& hole : std::span(all).subspan(1)) {
        Point top = hole.front().pixel;
        while (isInside({top.x, top.y - 1})) {
            --top.y;
        }
        holeBelow[indexOf(top)] = hole;
    }
    fill(mPixels, region, State::Outside);

    struct Walk {
        std::span<const Edge> remaining;
        std::vector<Edge> wayBack;
    };
    // Holes can hang thousands deep, which is too much for recursion.
    std::vector<Walk> walks{{all.front(), {}}};
    std::vector<Edge> path;
    std::vector<Point> bridgeEnds;
    while (!walks.empty()) {
        Walk& walk = walks.back();
        if (walk.remaining.empty()) {
            path.insert(path.end(), walk.wayBack.begin(), walk.wayBack.end());
            walks.pop_back();
            continue;
        }
        const Edge edge = walk.remaining.front();
        walk.remaining = walk.remaining.subspan(1);
        path.push_back(edge);
        if (const auto hole = edge.side == Edge::Top ? holeBelow.find(indexOf(edge.pixel)) : holeBelow.end();
            hole != holeBelow.end()) {
            const Edge foot{hole->second.front().pixel, Edge::Right};
            path.push_back(foot);
            bridgeEnds.insert(bridgeEnds.end(), {vertexOf(edge, vertices), vertexOf(foot, vertices)});
            walks.push_back({hole->second, {foot, edge}});
        }
    }
    constexpr double shareOfHalfWidth = 0.1;
    const double allowed = std::min(tolerance, shareOfHalfWidth * 2 * areaOf(region) / perimeterOf(region));
    if (allowed < 0.5) {
        return ringAlong(path, vertices);
    }
    Ring dense;
    for (const Edge& edge : path) {
        dense.push_back(vertexOf(edge, vertices));
    }
    return simplified(dense, bridgeEnds, allowed);
}

} // namespace daub::io::exports
