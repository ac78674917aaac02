#pragma once

#include "gui/canvas/filter_drawing.h"
#include "gui/canvas/sketch.h"
#include "gui/canvas/view_settings.h"
#include "gui/canvas/view_transform.h"

#include <QColor>
#include <QImage>

namespace daub::gui {

/// A circle on the canvas, in device coordinates.
struct Ring {
    QPointF centre;
    double radius = 0; ///< Zero for none.
    QColor colour = Qt::white;

    bool operator==(const Ring&) const = default;
};

/// A frame round a doubtful region, and a cross where to paint, in image coordinates.
struct DoubtMark {
    QRectF bounds;
    QPointF cross;

    bool operator==(const DoubtMark&) const = default;
};

/// Of the disc in the middle of the divider, in logical pixels.
constexpr double dividerGripRadius = 12;

/// The picture, each of whose pixels covers `cell` x `cell` of the image's.
struct Photo {
    QImage pixels; ///< Four bytes each, premultiplied; null if nothing is open.
    int cell = 1;
};

/// Whether the strokes cover so much that, drawn solid, they would hide the picture.
bool areDense(const LabelStore& scribbles);

/// How far in from its edge a stroke is drawn solid, in logical pixels, unless the strokes are dense.
constexpr int solidStrokeDepth = 12;

/// All that the canvas shows.
struct Scene {
    Photo photo;
    LabelStore scribbles;
    Palette palette{};
    std::shared_ptr<const Frame> frame;
    Field field = Field::None; ///< What the frame's field shows.
    ViewSettings settings;
    Ring ring;
    QColor background;
    FilterView filter;
    std::optional<int> divider; ///< The device column where the filter's side begins, if it is split.
    Sketch sketch;
    bool denseStrokes = false;
    std::shared_ptr<const LabelMap> truth;
    std::optional<DoubtMark> doubt;
    LabelId untinted = unpainted;
    std::shared_ptr<const LabelMap> objectTags; ///< From `tagsOf`; may be null.
    LabelStore selection;                       ///< Not 0 on the selected objects.
    LabelStore band;                            ///< Likewise where the matte is widened.
};

/// The device pixels in which two scenes may look different under one view.
QRect changedArea(const Scene& before, const Scene& after, const ViewTransform& view);

} // namespace daub::gui
