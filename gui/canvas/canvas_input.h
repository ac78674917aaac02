#pragma once

#include "gui/canvas/canvas.h"
#include "gui/canvas/tool.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>

namespace daub::gui {

/// Turns the mouse and the space bar into panning, zooming, moves of the divider and calls to the current
/// tool.
class CanvasInput : public QObject {
    Q_OBJECT

public:
    explicit CanvasInput(Canvas& canvas);

    /// Also redraws the outline, so call it again when that changes.
    void setTool(Tool* tool);
    const ViewTransform& view() const { return mCanvas.view(); }
    bool isUsingTool() const { return mDrag == Drag::Tool; }
    /// The image pixel under the cursor, if any.
    std::optional<Point> hoveredPixel() const { return mHovered; }

signals:
    void hoveredPixelChanged();
    /// Positive for a larger tool.
    void resizeRequested(int steps);
    void slicesRequested(int steps);
    /// With the right button.
    void pointedAt(daub::Point pixel);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag { None, Tool, Pan, Divider };

    bool handleCanvasEvent(QEvent& event);
    bool handleSpace(const QKeyEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    bool isOverDivider() const;
    QColor toolColour() const;
    Sketch sketch() const;
    void refresh();

    Canvas& mCanvas;
    const Document& mDocument;
    Tool* mTool = nullptr;
    Drag mDrag = Drag::None;
    Qt::MouseButton mDragButton = Qt::NoButton;
    bool mSpaceHeld = false;
    int mUnusedWheelAngle = 0;
    std::optional<QPointF> mCursor;
    std::optional<Point> mHovered;
};

} // namespace daub::gui
