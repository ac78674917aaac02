#include "gui/volume/volume_panel.h"

#include "engine/volumes/section_solver.h"
#include "gui/widgets/actions.h"

#include <QGridLayout>
#include <QPainter>
#include <QSignalBlocker>

namespace daub::gui {
namespace {

class CrossLine : public QWidget {
public:
    explicit CrossLine(Canvas& canvas) : QWidget(&canvas) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), crossLineColour); }
};

} // namespace

VolumePanel::VolumePanel(const VolumeScene& scene, Canvas& canvas, const CanvasInput& input,
                         const Worker& worker, QMenu& menu)
    : mScene(scene), mSlices{new QLabel, new MarkedSlider("sliceSlider", tr("Slice"))},
      mFrames{new QLabel, new MarkedSlider("frameSlider", tr("Frame"))}, mAcross(scene, 0),
      mAlong(scene, 1), mCrossLines{new CrossLine(canvas), new CrossLine(canvas)} {
    setObjectName("volumePanel");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(6, 2, 6, 4);
    grid->setVerticalSpacing(2);
    for (int row = 0; const auto& [title, slider] : {mSlices, mFrames}) {
        title->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Frame %L1 of %L1").arg(8888)));
        grid->addWidget(title, row, 0);
        grid->addWidget(slider, row++, 1);
        connect(slider, &QSlider::valueChanged, this, [this] {
            const Voxel place = mScene.navigator.place();
            mScene.navigator.goTo({place.x, place.y, mSlices.slider->value()}, mFrames.slider->value());
        });
    }
    auto* views = new QHBoxLayout(&mViews);
    views->setContentsMargins({});
    views->addWidget(&mAcross, 1);
    views->addWidget(&mAlong, 1);
    mViews.setFixedHeight(13 * fontMetrics().height());
    grid->addWidget(&mViews, 2, 0, 1, 2);
    addCommands(menu);

    connect(&scene.document, &Document::turned, this, &VolumePanel::takeVolume);
    connect(&scene.document, &Document::replaced, this, &VolumePanel::takeVolume);
    connect(&scene.document, &Document::strokesEdited, this, &VolumePanel::markStrokes);
    connect(&scene.navigator, &SectionNavigator::moved, this, &VolumePanel::showPlace);
    connect(&canvas, &Canvas::viewChanged, this, &VolumePanel::placeCrossLines);
    connect(&input, &CanvasInput::slicesRequested, this,
            [this](int steps) { mSlices.slider->isHidden() ? moveBy(0, steps) : moveBy(steps, 0); });
    connect(&input, &CanvasInput::pointedAt, this, [this](Point pixel) {
        mScene.navigator.goTo({pixel.x, pixel.y, mScene.navigator.place().z}, mScene.navigator.frame());
    });
    // The last labels stay in sight until the next are ready.
    connect(&worker, &Worker::updated, this, [this](const Update& update) {
        if ((update.whole || !update.working) && update.image.lock() == mScene.document.image()) {
            showLabels(update.whole);
        }
    });
    takeVolume();
}

void VolumePanel::addCommands(QMenu& menu) {
    const auto add = [&](const ActionSpec& spec, auto command) {
        mCommands << addCommand(menu, this, spec, command);
    };
    add({"nextSlice", tr("&Next Slice"), {Qt::CTRL | Qt::Key_Up}, {}, tr("Ctrl+wheel does this too")},
        [this] { moveBy(1, 0); });
    add({"previousSlice", tr("&Previous Slice"), {Qt::CTRL | Qt::Key_Down}}, [this] { moveBy(-1, 0); });
    add({"nextFrame", tr("Next &Frame"), {Qt::CTRL | Qt::Key_Right}}, [this] { moveBy(0, 1); });
    add({"previousFrame", tr("Previous F&rame"), {Qt::CTRL | Qt::Key_Left}}, [this] { moveBy(0, -1); });
    add({"nextPainted", tr("Next with &Strokes"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Up}},
        [this] { goToNextPainted(); });
    menu.addSeparator();
    add({"volumeViews", tr("Cross-sections and 3D &View")}, [this] { takeVolume(); });
    mShowsViews = mCommands.back();
    mShowsViews->setCheckable(true);
    mShowsViews->setChecked(true);
}

void VolumePanel::moveBy(int slices, int frames) {
    mScene.navigator.goTo(mScene.navigator.place() + Voxel{0, 0, slices}, mScene.navigator.frame() + frames);
}

void VolumePanel::goToNextPainted() {
    const std::vector<Cuboid> painted = mScene.document.allScribbles().paintedParts();
    const int depth = mSlices.slider->maximum() + 1;
    const Voxel place = mScene.navigator.place();
    const auto next = std::ranges::upper_bound(painted, mScene.navigator.frame() * depth + place.z, {},
                                               [](const Cuboid& part) { return part.begin.z; });
    if (!painted.empty()) {
        const int slice = (next == painted.end() ? painted.front() : *next).begin.z;
        mScene.navigator.goTo({place.x, place.y, slice % depth}, slice / depth);
    }
}

void VolumePanel::takeVolume() {
    const std::shared_ptr<const Volume>& volume = mScene.document.volume();
    const ImageLayout layout = volume ? volume->layout() : ImageLayout{{1, 1, 1}};
    for (const auto& [row, count] :
         {std::pair(mSlices, layout.extent.z), std::pair(mFrames, layout.frames)}) {
        const QSignalBlocker quiet(row.slider);
        row.slider->setMaximum(count - 1);
        row.slider->setVisible(count > 1);
        row.title->setVisible(count > 1);
    }
    for (QAction* command : mCommands) {
        command->setEnabled(layout.slices() > 1);
    }
    const bool showsViews = volume && isKeptWhole(*volume) && mShowsViews->isChecked();
    if (volume && isKeptWhole(*volume) && mSolids == nullptr) {
        static_cast<QHBoxLayout*>(mViews.layout())->addWidget(mSolids = new SolidView(mScene.document), 1);
    }
    if (sender() != mShowsViews) {
        showLabels(nullptr);
    }
    mViews.setVisible(showsViews);
    setVisible(layout.slices() > 1);
    showPlace();
}

void VolumePanel::showPlace() {
    const auto show = [](const SliderRow& row, const QString& text, int value) {
        const QSignalBlocker quiet(row.slider);
        row.slider->setValue(value);
        row.title->setText(text.arg(value + 1).arg(row.slider->maximum() + 1));
    };
    show(mSlices, tr("Slice %L1 of %L2"), mScene.navigator.place().z);
    show(mFrames, tr("Frame %L1 of %L2"), mScene.navigator.frame());
    markStrokes();
    placeCrossLines();
}

void VolumePanel::markStrokes() {
    if (!mScene.document.volume()) {
        return;
    }
    const int depth = mSlices.slider->maximum() + 1;
    std::set<int> slices;
    std::set<int> frames;
    for (const Cuboid& part : mScene.document.allScribbles().paintedParts()) {
        frames.insert(part.begin.z / depth);
        if (part.begin.z / depth == mScene.navigator.frame()) {
            slices.insert(part.begin.z % depth);
        }
    }
    mSlices.slider->setMarks(std::move(slices));
    mFrames.slider->setMarks(std::move(frames));
}

void VolumePanel::showLabels(const std::shared_ptr<const RegionLabels>& labels) {
    mAcross.showLabels(labels);
    mAlong.showLabels(labels);
    if (mSolids != nullptr) {
        mSolids->showLabels(labels);
    }
}

void VolumePanel::placeCrossLines() {
    const bool areShown = mScene.document.volume() && !mViews.isHidden();
    if (areShown) {
        const ViewTransform& view = mScene.canvas.view();
        const Voxel place = mScene.navigator.place();
        const Size size = mScene.document.image()->size();
        const QPoint cross = view.toWidget({place.x + 0.5, place.y + 0.5}).toPoint();
        const QRect area =
            QRectF(view.toWidget({0, 0}), view.toWidget({1.0 * size.width, 1.0 * size.height})).toRect() &
            mScene.canvas.rect();
        mCrossLines[0]->setGeometry(cross.x(), area.y(), 1, area.height());
        mCrossLines[1]->setGeometry(area.x(), cross.y(), area.width(), 1);
    }
    for (QWidget* line : mCrossLines) {
        line->setVisible(areShown);
    }
}

} // namespace daub::gui
