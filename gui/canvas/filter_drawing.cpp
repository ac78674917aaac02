#include "gui/canvas/filter_drawing.h"

namespace daub::gui {
namespace {

QVector2D positionOfCentre(double x, double y) {
    return QVector2D(QPointF(x + 0.5, y + 0.5));
}

/// `distance` is one of the point's own, which unblurring leaves as measured while it narrows the width.
QVector2D edgeOf(const LinePoint& point, double distance) {
    const double away = point.width > 0 ? distance * point.width / (point.left + point.right) : 0;
    return positionOfCentre(point.x + away * point.normalX, point.y + away * point.normalY);
}

} // namespace

FilterDrawing::FilterDrawing(const FilterResult& result, ValueRange plain)
    : picture(drawFilterResult(result, plain)), placement(result.placement) {
    if (!result.lines) {
        return;
    }
    for (const Line& line : result.lines->lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            const LinePoint& from = line.points[i - 1];
            const LinePoint& to = line.points[i];
            centres.insert(centres.end(), {positionOfCentre(from.x, from.y), positionOfCentre(to.x, to.y)});
            edges.insert(edges.end(), {edgeOf(from, -from.left), edgeOf(to, -to.left),
                                       edgeOf(from, from.right), edgeOf(to, to.right)});
        }
    }
    for (const Junction& junction : result.lines->junctions) {
        junctions.insert(junctions.end(), 2, positionOfCentre(junction.x, junction.y));
    }
}

} // namespace daub::gui
