#pragma once

#include "gui/tasks/worker.h"
#include "gui/volume/cross_section_view.h"
#include "gui/volume/marked_slider.h"
#include "gui/volume/solid_view.h"

#include <QLabel>
#include <QMenu>

namespace daub::gui {

/// Lies below the canvas while a volume or a time series is shown, with its sliders and its other views.
class VolumePanel : public QWidget {
    Q_OBJECT

public:
    VolumePanel(const VolumeScene& scene, Canvas& canvas, const CanvasInput& input, const Worker& worker,
                QMenu& menu);

    bool isIdle() const { return mAcross.isIdle() && mAlong.isIdle(); }

private:
    /// Its title says which it has come to.
    struct SliderRow {
        QLabel* title;
        MarkedSlider* slider;
    };

    void addCommands(QMenu& menu);
    void moveBy(int slices, int frames);
    void goToNextPainted();
    void takeVolume();
    void showPlace();
    void markStrokes();
    void showLabels(const std::shared_ptr<const RegionLabels>& labels);
    void placeCrossLines();

    VolumeScene mScene;
    SliderRow mSlices;
    SliderRow mFrames;
    QWidget mViews;
    CrossSectionView mAcross;
    CrossSectionView mAlong;
    SolidView* mSolids = nullptr; ///< It needs a graphics context, so it is made when it is first needed.
    QAction* mShowsViews = nullptr;
    QList<QAction*> mCommands;
    std::array<QWidget*, 2> mCrossLines; ///< Over the canvas.
};

} // namespace daub::gui
