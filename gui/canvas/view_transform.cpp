#include "gui/canvas/view_transform.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace daub::gui {
namespace {

constexpr double largestZoom = 128;
constexpr double fitMargin = 12;
constexpr double alwaysInSight = 48;

} // namespace

void ViewTransform::setViewport(QSize widgetSize, double pixelRatio) {
    const QSize size = (widgetSize * pixelRatio).expandedTo({1, 1});
    const QSize growth = size - mDeviceSize;
    mDeviceSize = size;
    mPixelRatio = pixelRatio;
    mOrigin += QPointF(growth.width(), growth.height()) / 2;
    if (mFitted) {
        fit();
    }
}

void ViewTransform::setImageSize(Size size) {
    setWhole(QRectF(0, 0, size.width, size.height), false);
}

void ViewTransform::setWhole(const QRectF& bounds, bool same) {
    const QRectF before = std::exchange(mWhole, bounds);
    if (same) {
        const QPointF corner = mOrigin + before.topLeft() * mZoom;
        mZoom *= before.width() / bounds.width();
        mOrigin = corner - bounds.topLeft() * mZoom;
    } else if (bounds != before) {
        fit();
    }
}

void ViewTransform::fit() {
    mFitted = true;
    mZoom = fittingZoom();
    mOrigin = QRectF({0, 0}, mDeviceSize).center() - mWhole.center() * mZoom;
}

void ViewTransform::zoomTo(double zoom, QPointF anchor) {
    const double allowed = std::clamp(zoom, std::min(fittingZoom() / 4, 1.0), largestZoom);
    const QPointF deviceAnchor = anchor * mPixelRatio;
    mOrigin = deviceAnchor + (mOrigin - deviceAnchor) * (allowed / mZoom);
    mZoom = allowed;
    mFitted = false;
    keepInSight();
}

void ViewTransform::panBy(QPointF widgetDistance) {
    mOrigin += widgetDistance * mPixelRatio;
    mFitted = false;
    keepInSight();
}

void ViewTransform::centreOn(const QRectF& area) {
    constexpr double leastSide = 64; // in logical pixels
    constexpr double greatestShare = 0.8;
    const double enlarging = leastSide * mPixelRatio / std::max(area.width(), area.height());
    const double fitting =
        greatestShare * std::min(mDeviceSize.width() / area.width(), mDeviceSize.height() / area.height());
    mZoom = std::min({std::max(mZoom, enlarging), fitting, largestZoom});
    mOrigin = QRectF({0, 0}, mDeviceSize).center() - area.center() * mZoom;
    mFitted = false;
}

QPointF ViewTransform::origin() const {
    return {std::round(mOrigin.x()), std::round(mOrigin.y())};
}

Position ViewTransform::toImage(QPointF widgetPoint) const {
    // A cursor's position names a device pixel, which shows the image point at its centre.
    const QPointF point = (widgetPoint * mPixelRatio + QPointF(0.5, 0.5) - origin()) / mZoom;
    return {point.x(), point.y()};
}

QPointF ViewTransform::toWidget(Position position) const {
    return (QPointF(position.x, position.y) * mZoom + origin() - QPointF(0.5, 0.5)) / mPixelRatio;
}

double ViewTransform::fittingZoom() const {
    const double margins = 2 * fitMargin * mPixelRatio;
    return std::min({std::max(mDeviceSize.width() - margins, 1.0) / mWhole.width(),
                     std::max(mDeviceSize.height() - margins, 1.0) / mWhole.height(), largestZoom});
}

void ViewTransform::keepInSight() {
    const auto limited = [this](double start, double length, double viewport) {
        const double overlap = std::min({alwaysInSight * mPixelRatio, length, viewport});
        return std::clamp(start, overlap - length, viewport - overlap);
    };
    const QPointF offset = mWhole.topLeft() * mZoom;
    mOrigin =
        -offset + QPointF{limited(mOrigin.x() + offset.x(), mWhole.width() * mZoom, mDeviceSize.width()),
                          limited(mOrigin.y() + offset.y(), mWhole.height() * mZoom, mDeviceSize.height())};
}

} // namespace daub::gui
