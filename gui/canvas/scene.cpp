#include "gui/canvas/scene.h"

namespace daub::gui {

bool areDense(const LabelStore& scribbles) {
    constexpr int probes = 48; // along each side
    constexpr double denseShare = 0.25;
    const auto [width, height] = scribbles.size();
    int painted = 0;
    for (int row = 0; row < probes; ++row) {
        for (int column = 0; column < probes; ++column) {
            const Point pixel{(2 * column + 1) * width / (2 * probes), (2 * row + 1) * height / (2 * probes)};
            painted += scribbles.at(pixel) == unpainted ? 0 : 1;
        }
    }
    return painted > denseShare * probes * probes;
}

QRect changedArea(const Scene& before, const Scene& after, const ViewTransform& view) {
    const QRect everything({0, 0}, view.deviceSize());
    if (before.photo.pixels.cacheKey() != after.photo.pixels.cacheKey() || before.palette != after.palette ||
        before.frame != after.frame || before.field != after.field || before.settings != after.settings ||
        before.background != after.background || before.filter != after.filter ||
        before.divider != after.divider || before.denseStrokes != after.denseStrokes ||
        before.truth != after.truth || before.doubt != after.doubt || before.untinted != after.untinted ||
        before.objectTags != after.objectTags || before.selection != after.selection ||
        before.band != after.band) {
        return everything;
    }
    QRectF area;
    for (const Ring& ring : {before.ring, after.ring}) {
        if (before.ring != after.ring && ring.radius > 0) {
            area |= QRectF(ring.centre - QPointF(ring.radius, ring.radius),
                           QSizeF(2 * ring.radius, 2 * ring.radius));
        }
    }
    for (const Sketch& sketch : {before.sketch, after.sketch}) {
        if (before.sketch != after.sketch && !sketch.corners.isEmpty()) {
            const QRectF box = sketch.corners.boundingRect();
            area |=
                QRectF(view.origin() + box.topLeft() * view.zoom(), box.size() * view.zoom() + QSizeF(1, 1));
        }
    }
    for (const Rect edit : after.scribbles.changesSince(before.scribbles)) {
        area |= QRectF(view.origin() + QPointF(edit.x, edit.y) * view.zoom(),
                       QSizeF(edit.width, edit.height) * view.zoom());
    }
    // Rims reach a little further, and an edit moves the solid band of the strokes round it.
    const double rim = 2 + solidStrokeDepth * view.pixelRatio();
    return area.isNull() ? QRect() : (area.adjusted(-rim, -rim, rim, rim) & everything).toAlignedRect();
}

} // namespace daub::gui
