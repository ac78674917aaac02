#include "gui/canvas/view_transform.h"

#include <algorithm>
#include <cmath>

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
    if (size != mImageSize) {
        mImageSize = size;
        fit();
    }
}

void ViewTransform::fit() {
    mFitted = true;
    mZoom = fittingZoom();
    mOrigin = {(mDeviceSize.width() - mImageSize.width * mZoom) / 2,
               (mDeviceSize.height() - mImageSize.height * mZoom) / 2};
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
    return std::min({std::max(mDeviceSize.width() - margins, 1.0) / mImageSize.width,
                     std::max(mDeviceSize.height() - margins, 1.0) / mImageSize.height, largestZoom});
}

void ViewTransform::keepInSight() {
    const auto limited = [this](double start, double length, double viewport) {
        const double overlap = std::min({alwaysInSight * mPixelRatio, length, viewport});
        return std::clamp(start, overlap - length, viewport - overlap);
    };
    mOrigin = {limited(mOrigin.x(), mImageSize.width * mZoom, mDeviceSize.width()),
               limited(mOrigin.y(), mImageSize.height * mZoom, mDeviceSize.height())};
}

} // namespace daub::gui
