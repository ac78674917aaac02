#pragma once

#include "engine/volumes/volume_segmenter.h"
#include "gui/canvas/display_contrast.h"
#include "gui/commands/tool_commands.h"
#include "gui/volume/section_navigator.h"

#include <QWidget>

namespace daub::gui {

/// Of the lines that show where the other views cut.
constexpr QColor crossLineColour(255, 255, 255, 110);

/// All that the views of a whole volume refer to.
struct VolumeScene {
    Document& document;
    SectionNavigator& navigator;
    const Canvas& canvas;
    const DisplayContrast& contrast;
    const ToolCommands& tools;
};

/// A section across the slices, with z downwards. The left button paints, and the right moves the other
/// views.
class CrossSectionView : public QWidget {
    Q_OBJECT

public:
    /// `axis` is the one that runs across: 0 for x, or 1 for y.
    CrossSectionView(const VolumeScene& scene, int axis);

    /// May be null.
    void showLabels(std::shared_ptr<const RegionLabels> labels);
    bool isIdle() const { return !mTask.isBusy(); }
    /// Where a voxel's centre is drawn.
    QPointF toWidget(Voxel voxel) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void readSamples();
    void drawSamples();
    QImage overlay() const;
    QRectF pictureArea() const;
    /// In voxels, across and down.
    Position toSection(QPointF point) const;
    Voxel voxelAt(int across, int z) const;
    void paintTo(Position to);

    VolumeScene mScene;
    int mAxis;
    std::optional<Region> mRegion; ///< That of the samples, unless there are none.
    std::shared_ptr<const Image> mSamples;
    QImage mPicture;
    std::shared_ptr<const RegionLabels> mLabels;
    Position mLast;
    Document::Gesture mGesture = Document::Gesture::None;
    int mUnusedWheelAngle = 0;
    Task mTask;
};

} // namespace daub::gui
