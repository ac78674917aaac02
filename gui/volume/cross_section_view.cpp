#include "gui/volume/cross_section_view.h"

#include "engine/data/runs.h"
#include "engine/data/sweep.h"
#include "engine/volumes/section_solver.h"
#include "gui/shell/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace daub::gui {

CrossSectionView::CrossSectionView(const VolumeScene& scene, int axis) : mScene(scene), mAxis(axis) {
    setObjectName(axis == 0 ? "xzView" : "yzView");
    setAccessibleName(axis == 0 ? tr("XZ section") : tr("YZ section"));
    setToolTip(tr("Paint here too. The right button moves the other views, and the wheel this one."));
    setCursor(Qt::CrossCursor);
    const auto repaint = [this] { update(); };
    connect(&scene.document, &Document::pictureChanged, this, [this] {
        if (!mScene.document.isSameVolume()) {
            mTask.cancel();
            mRegion.reset();
            mLabels.reset();
        }
    });
    connect(&scene.document, &Document::scribblesChanged, this, repaint);
    connect(&scene.document, &Document::labelsChanged, this, repaint);
    connect(&scene.canvas, &Canvas::settingsChanged, this, repaint);
    connect(&scene.navigator, &SectionNavigator::moved, this, &CrossSectionView::readSamples);
    connect(&scene.contrast, &DisplayContrast::changed, this, &CrossSectionView::drawSamples);
}

void CrossSectionView::showLabels(std::shared_ptr<const RegionLabels> labels) {
    mLabels = std::move(labels);
    update();
}

void CrossSectionView::showEvent(QShowEvent* /*event*/) {
    readSamples();
}

void CrossSectionView::readSamples() {
    update();
    const std::shared_ptr<const Volume>& volume = mScene.document.volume();
    if (!volume || !isKeptWhole(*volume) || !isVisible() || mTask.isBusy()) {
        return;
    }
    Region region = volume->whole(0, mScene.navigator.frame());
    region.cuboid.begin[1 - mAxis] = mScene.navigator.place()[1 - mAxis];
    region.cuboid.end[1 - mAxis] = region.cuboid.begin[1 - mAxis] + 1;
    if (region == mRegion) {
        return;
    }
    mTask.start(
        [volume, region,
         size = Size{region.cuboid.end[mAxis], region.cuboid.end.z}](const Monitor& /*monitor*/) {
            Raster<float> samples(size, volume->layout().channels);
            std::ranges::copy(volume->read(region).values(), samples.values().begin());
            return std::make_shared<const Image>(std::move(samples), volume->form(),
                                                 ImageDetails{.fullScale = volume->layout().fullScale});
        },
        [this, region](std::shared_ptr<const Image> samples) {
            mRegion = region;
            mSamples = std::move(samples);
            drawSamples();
            readSamples();
        },
        [this](const QString& cause) { emit mScene.navigator.failed(cause); });
}

void CrossSectionView::drawSamples() {
    if (mRegion) {
        mPicture = renderDisplay(*mSamples, mScene.contrast.mapping());
        update();
    }
}

Voxel CrossSectionView::voxelAt(int across, int z) const {
    Voxel voxel = mRegion.value_or(Region()).cuboid.begin;
    voxel[mAxis] = across;
    voxel.z = z;
    return voxel;
}

QImage CrossSectionView::overlay() const {
    const Region region = mRegion.value_or(Region());
    const ViewSettings& settings = mScene.canvas.settings();
    const Palette colours = mScene.document.palette();
    const bool showsLabels = settings.showResult && mLabels && mLabels->region.frame == region.frame;
    QImage tints(mPicture.size(), QImage::Format_RGBA8888);
    LabelMap strokes(region.cuboid.area().size());
    for (int z = 0; z < tints.height(); ++z) {
        mScene.document.allScribbles().read(region.cuboid.area(), strokes.view(),
                                            region.frame * tints.height() + z);
        auto* row = reinterpret_cast<Rgba*>(tints.scanLine(z));
        for (int across = 0; across < tints.width(); ++across) {
            const Voxel voxel = voxelAt(across, z);
            const LabelId stroke = settings.showStrokes ? strokes.values()[across] : unpainted;
            const LabelId label = showsLabels ? mLabels->labels(voxel.x, voxel.y, z) : unpainted;
            row[across] = colours[stroke != unpainted                     ? stroke
                                  : label == mScene.document.background() ? unpainted
                                                                          : label];
            row[across].alpha = stroke != unpainted
                                    ? row[across].alpha
                                    : static_cast<std::uint8_t>(row[across].alpha * settings.opacity);
        }
    }
    return tints;
}

QRectF CrossSectionView::pictureArea() const {
    const std::array<float, 3> sides = mScene.document.volume()->relativeSides(0);
    const QSizeF real(mPicture.width() * double{sides[mAxis]}, mPicture.height() * double{sides[2]});
    QRectF area({}, real.scaled(QSizeF(size() - QSize(8, 8)), Qt::KeepAspectRatio));
    area.moveCenter(QRectF(rect()).center());
    return area;
}

QPointF CrossSectionView::toWidget(Voxel voxel) const {
    const QRectF area = pictureArea();
    return area.topLeft() + QPointF((voxel[mAxis] + 0.5) * area.width() / mPicture.width(),
                                    (voxel.z + 0.5) * area.height() / mPicture.height());
}

Position CrossSectionView::toSection(QPointF point) const {
    const QRectF area = pictureArea();
    return {(point.x() - area.x()) / area.width() * mPicture.width(),
            (point.y() - area.y()) / area.height() * mPicture.height()};
}

void CrossSectionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(surroundRole));
    if (mRegion) {
        const QRectF area = pictureArea();
        painter.drawImage(area, mPicture);
        painter.drawImage(area, overlay());
        const QPointF cross = toWidget(mScene.navigator.place());
        painter.setPen(crossLineColour);
        painter.drawLine(QLineF(cross.x(), area.top(), cross.x(), area.bottom()));
        painter.drawLine(QLineF(area.left(), cross.y(), area.right(), cross.y()));
    }
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect().adjusted(4, 2, 0, 0), mAxis == 0 ? tr("XZ") : tr("YZ"));
}

void CrossSectionView::paintTo(Position to) {
    const Tool& brush = *mScene.tools.plainBrush();
    Document& document = mScene.document;
    const std::array<float, 3> sides = document.volume()->relativeSides(0);
    // The brush is round in space, but never misses the voxel under it. Here its radius is 1.
    const auto radiusAlong = [&](int axis) {
        return std::max(brush.outlineDiameter() / 2 / sides[axis], 0.71);
    };
    const auto scaled = [&](Position at) {
        return Position{at.x / radiusAlong(mAxis), at.y / radiusAlong(2)};
    };
    const Sweep sweep(scaled(std::exchange(mLast, to)), scaled(to), 2);
    const Runs covered = runsWhere({0, 0, mPicture.width(), mPicture.height()}, [&](int across, int z) {
        return sweep.covers(scaled({across + 0.5, z + 0.5}));
    });
    LabelStore strokes = document.allScribbles();
    for (const PixelRun& run : covered) {
        strokes.fill(Cuboid::of(voxelAt(run.begin, 0)).joinedWith(Cuboid::of(voxelAt(run.end - 1, 0))).area(),
                     brush.outlineLabel(), mRegion.value_or(Region()).frame * mPicture.height() + run.y);
    }
    document.setHidden(brush.outlineLabel(), false);
    document.editAllScribbles(std::move(strokes), brush.outlineLabel() == unpainted ? "Erase" : "Stroke",
                              mGesture);
}

void CrossSectionView::mousePressEvent(QMouseEvent* event) {
    if (mRegion) {
        mGesture = mScene.document.beginGesture();
        mLast = toSection(event->position());
        mouseMoveEvent(event);
    }
}

void CrossSectionView::mouseMoveEvent(QMouseEvent* event) {
    if (!mRegion) {
        return;
    }
    const Position position = toSection(event->position());
    if (event->buttons() == Qt::LeftButton && mScene.tools.plainBrush() != nullptr) {
        paintTo(position);
    } else if (event->buttons() != Qt::NoButton) {
        mScene.navigator.goTo(voxelAt(pixelAt(position).x, pixelAt(position).y), mScene.navigator.frame());
    }
}

void CrossSectionView::wheelEvent(QWheelEvent* event) {
    Voxel place = mScene.navigator.place();
    mUnusedWheelAngle += event->angleDelta().y();
    place[1 - mAxis] += mUnusedWheelAngle / QWheelEvent::DefaultDeltasPerStep;
    mUnusedWheelAngle %= QWheelEvent::DefaultDeltasPerStep;
    mScene.navigator.goTo(place, mScene.navigator.frame());
}

} // namespace daub::gui
