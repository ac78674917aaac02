#pragma once

#include "engine/data/label_store.h"

#include <QRectF>
#include <QSize>

namespace daub::gui {

/// The one mapping between the canvas and the image, shared by drawing and by input.
/// Widget coordinates are logical pixels; device coordinates are the framebuffer's, from its top left.
class ViewTransform {
public:
    /// Keeps a fitted image fitted, and otherwise keeps the centre in place.
    void setViewport(QSize widgetSize, double pixelRatio);
    /// Also fits it, unless the size is the same as before.
    void setImageSize(Size size);

    /// For an image that is a section of something larger, which has these bounds in its coordinates. That is
    /// what gets fitted. If it is the `same` as before, it stays where it is on the screen.
    void setWhole(const QRectF& bounds, bool same);
    void fit();
    /// Keeps the image point under `anchor`, in widget coordinates, where it is.
    void zoomTo(double zoom, QPointF anchor);
    void panBy(QPointF widgetDistance);
    /// Puts an area of the image in the middle, zooming only if it is too small or too large to see.
    void centreOn(const QRectF& area);

    /// Device pixels to one image pixel.
    double zoom() const { return mZoom; }
    double pixelRatio() const { return mPixelRatio; }
    QSize deviceSize() const { return mDeviceSize; }
    /// The image's top-left corner in device coordinates, whole so that pixels stay sharp.
    QPointF origin() const;

    Position toImage(QPointF widgetPoint) const;
    QPointF toWidget(Position position) const;

    bool operator==(const ViewTransform&) const = default;

private:
    double fittingZoom() const;
    void keepInSight();

    QRectF mWhole{0, 0, 1, 1};
    QSize mDeviceSize{1, 1};
    double mPixelRatio = 1;
    double mZoom = 1;
    QPointF mOrigin;
    bool mFitted = true;
};

} // namespace daub::gui
