#include "gui/volume/section_navigator.h"

#include "gui/canvas/display_image.h"

#include <cmath>

namespace daub::gui {

SectionNavigator::SectionNavigator(Document& document, const Canvas& canvas, const CanvasInput& input)
    : mDocument(document), mCanvas(canvas), mInput(input) {
    mRest.setSingleShot(true);
    mRest.setInterval(std::chrono::milliseconds(60));
    connect(&mRest, &QTimer::timeout, this, &SectionNavigator::proceed);
    connect(&canvas, &Canvas::viewChanged, this, [this] {
        if (mDocument.volume() && mDocument.volume()->levelWithin(largestWholeSlice) > 0) {
            mRest.start();
        }
    });
    connect(&document, &Document::pictureChanged, this, [this] {
        if (!mDocument.isSameVolume()) {
            mTask.cancel();
        }
    });
    connect(&document, &Document::turned, this, [this] {
        const Extent extent = mDocument.volume() ? mDocument.volume()->layout().extent : Extent();
        mPlace = {extent.x / 2, extent.y / 2, extent.z / 2};
        mFrame = 0;
        emit moved();
    });
}

void SectionNavigator::goTo(Voxel place, int frame) {
    if (!mDocument.volume()) {
        return;
    }
    const ImageLayout& layout = mDocument.volume()->layout();
    for (int axis = 0; axis < 3; ++axis) {
        mPlace[axis] = std::clamp(place[axis], 0, layout.extent[axis] - 1);
    }
    mFrame = std::clamp(frame, 0, layout.frames - 1);
    emit moved();
    proceed();
}

Region SectionNavigator::wanted() const {
    const Volume& volume = *mDocument.volume();
    const Region& shown = mDocument.section();
    const int coarsest = volume.firstSection().level;
    const ViewTransform& view = mCanvas.view();
    const int level =
        std::clamp(shown.level - static_cast<int>(std::lround(std::log2(view.zoom()))), 0, coarsest);
    const Size size = sliceOf(volume.whole(level).cuboid.end);
    Rect area{0, 0, size.width, size.height};
    if (level < coarsest) {
        const double gain = std::ldexp(1.0, shown.level - level);
        const QPointF corner =
            (QPointF(shown.cuboid.begin.x, shown.cuboid.begin.y) - view.origin() / view.zoom()) * gain;
        const QRect seen = QRectF(corner, QSizeF(view.deviceSize()) / view.zoom() * gain).toAlignedRect();
        const Rect needed{seen.x(), seen.y(), seen.width(), seen.height()};
        // With some more round it, a small move needs nothing new.
        constexpr int spare = 96;
        const bool suffices = level == shown.level &&
                              shown.cuboid.contains(Cuboid::of(needed.clippedTo(size), shown.cuboid.begin.z));
        area = suffices ? shown.cuboid.area() : needed.withMargin(spare).clippedTo(size);
    }
    return area.empty() ? shown : Region{level, mFrame, Cuboid::of(area, mPlace.z)};
}

void SectionNavigator::proceed() {
    // A reading under way is left to finish, or dragging a slider would show nothing.
    if (!mDocument.volume() || mTask.isBusy()) {
        return;
    }
    const Region section = wanted();
    if (section == mDocument.section()) {
        return;
    }
    using Section = std::pair<std::shared_ptr<const Image>, QImage>;
    mTask.start(
        [volume = mDocument.volume(), section](const Monitor& /*monitor*/) {
            const auto image = std::make_shared<const Image>(volume->section(section));
            return Section(image, toDisplayImage(*image));
        },
        [this, section](const Section& read) {
            if (mInput.isUsingTool()) {
                mRest.start();
                return;
            }
            mDocument.showSection(section, read.first, read.second);
            proceed();
            if (!mTask.isBusy()) {
                emit arrived();
            }
        },
        [this](const QString& cause) { emit failed(cause); });
}

} // namespace daub::gui
