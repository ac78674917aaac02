#include "gui/canvas/scene.h"

namespace daub::gui {

QRect changedArea(const Scene& before, const Scene& after, const ViewTransform& view) {
    const QRect everything({0, 0}, view.deviceSize());
    if (before.photo.cacheKey() != after.photo.cacheKey() || before.palette != after.palette ||
        before.frame != after.frame || before.field != after.field || before.settings != after.settings ||
        before.background != after.background || before.filter != after.filter ||
        before.divider != after.divider) {
        return everything;
    }
    QRectF area;
    for (const Ring& ring : {before.ring, after.ring}) {
        if (before.ring != after.ring && ring.radius > 0) {
            area |= QRectF(ring.centre - QPointF(ring.radius, ring.radius),
                           QSizeF(2 * ring.radius, 2 * ring.radius));
        }
    }
    for (const Rect edit : after.scribbles.changesSince(before.scribbles)) {
        area |= QRectF(view.origin() + QPointF(edit.x, edit.y) * view.zoom(),
                       QSizeF(edit.width, edit.height) * view.zoom());
    }
    // The rims of rings and strokes reach a little further.
    const double rim = 2 + 3 * view.pixelRatio();
    return area.isNull() ? QRect() : (area.adjusted(-rim, -rim, rim, rim) & everything).toAlignedRect();
}

} // namespace daub::gui
