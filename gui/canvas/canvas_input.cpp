#include "gui/canvas/canvas_input.h"

#include "gui/text.h"

#include <QApplication>

#include <cmath>
#include <utility>

namespace daub::gui {

CanvasInput::CanvasInput(Canvas& canvas) : mCanvas(canvas), mDocument(canvas.document()) {
    canvas.setMouseTracking(true);
    canvas.setFocusPolicy(Qt::StrongFocus);
    // The whole application is watched because the space bar must work wherever the focus is.
    qApp->installEventFilter(this);

    connect(&canvas, &Canvas::viewChanged, this, &CanvasInput::refresh);
    connect(&mDocument, &Document::currentLabelChanged, this, &CanvasInput::refresh);
    connect(&mDocument, &Document::labelsChanged, this, &CanvasInput::refresh);
    connect(&mDocument, &Document::pictureChanged, this,
            [this] { mDrag = mDrag == Drag::Pan && mDocument.isSameVolume() ? mDrag : Drag::None; });
}

void CanvasInput::setTool(Tool* tool) {
    if (tool != mTool && mDrag == Drag::Tool) {
        mDrag = Drag::None;
    }
    mTool = tool;
    refresh();
}

bool CanvasInput::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) {
        return watched->isWidgetType() && handleSpace(*static_cast<QKeyEvent*>(event));
    }
    return watched == &mCanvas && handleCanvasEvent(*event);
}

bool CanvasInput::handleCanvasEvent(QEvent& event) {
    bool consumed = true;
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent&>(event).button() == mDragButton &&
            std::exchange(mDrag, Drag::None) == Drag::Tool) {
            mTool->release();
        }
        break;
    case QEvent::Wheel:
        turnWheel(static_cast<QWheelEvent&>(event));
        break;
    case QEvent::Leave:
        mCursor.reset();
        consumed = false;
        break;
    case QEvent::WindowDeactivate: // the releases will go elsewhere
        mSpaceHeld = false;
        mDrag = Drag::None;
        consumed = false;
        break;
    default:
        return false;
    }
    refresh();
    return consumed;
}

bool CanvasInput::handleSpace(const QKeyEvent& event) {
    if (event.key() != Qt::Key_Space) {
        return false;
    }
    if (!mSpaceHeld) {
        const QWidget* focus = QApplication::focusWidget();
        const bool typing = focus && focus->inherits("QLineEdit");
        const bool elsewhere = !mCanvas.isActiveWindow() || QApplication::activeModalWidget() ||
                               QApplication::activePopupWidget();
        if (typing || elsewhere || !(mCursor || mCanvas.hasFocus())) {
            return false;
        }
    }
    if (!event.isAutoRepeat()) {
        mSpaceHeld = event.type() == QEvent::KeyPress;
        refresh();
    }
    return true;
}

void CanvasInput::press(const QMouseEvent& event) {
    mCursor = event.position();
    if (mDrag != Drag::None || !mDocument.hasPicture()) {
        return;
    }
    mDragButton = event.button();
    if (mDragButton == Qt::MiddleButton || (mDragButton == Qt::LeftButton && mSpaceHeld)) {
        mDrag = Drag::Pan;
    } else if (mDragButton == Qt::RightButton) {
        emit pointedAt(pixelAt(mCanvas.view().toImage(event.position())));
    } else if (mDragButton == Qt::LeftButton && isOverDivider()) {
        mDrag = Drag::Divider;
    } else if (mDragButton == Qt::LeftButton && mTool) {
        mDrag = Drag::Tool;
        const Position position = mCanvas.view().toImage(event.position());
        if (event.type() == QEvent::MouseButtonDblClick) {
            mTool->doubleClick(position);
        } else {
            mTool->press(position);
        }
    }
}

void CanvasInput::move(const QMouseEvent& event) {
    const QPointF distance = event.position() - mCursor.value_or(event.position());
    mCursor = event.position();
    if (!event.buttons().testFlag(mDragButton)) {
        mDrag = Drag::None;
    }
    if (mDrag == Drag::Pan) {
        mCanvas.panBy(distance);
    } else if (mDrag == Drag::Divider) {
        mCanvas.moveDivider(event.position().x());
    } else if (mDrag == Drag::Tool) {
        mTool->drag(mCanvas.view().toImage(event.position()));
    } else if (event.buttons() == Qt::RightButton) {
        emit pointedAt(pixelAt(mCanvas.view().toImage(event.position())));
    }
}

void CanvasInput::turnWheel(const QWheelEvent& event) {
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    constexpr double notchesPerDoubling = 3;
    mCursor = event.position();
    const bool turnsSlices = event.modifiers().testFlag(Qt::ControlModifier) && mDocument.volume();
    if (event.modifiers().testFlag(Qt::ShiftModifier) || turnsSlices) {
        // Some systems turn a shifted wheel sideways, and touchpads send fractions of a notch.
        mUnusedWheelAngle += event.angleDelta().y() + event.angleDelta().x();
        emit turnsSlices ? slicesRequested(mUnusedWheelAngle / notch)
                         : resizeRequested(mUnusedWheelAngle / notch);
        mUnusedWheelAngle %= notch;
    } else if (const int angle = event.angleDelta().y(); angle != 0) {
        mCanvas.zoomTo(mCanvas.view().zoom() * std::exp2(angle / (notch * notchesPerDoubling)), mCursor);
    }
}

bool CanvasInput::isOverDivider() const {
    constexpr double reach = 4;
    const std::optional<double> divider = mCanvas.divider();
    if (!divider || !mCursor) {
        return false;
    }
    const QPointF away = *mCursor - QPointF(*divider, mCanvas.height() / 2.0);
    return std::abs(away.x()) <= reach || std::hypot(away.x(), away.y()) <= dividerGripRadius;
}

QColor CanvasInput::toolColour() const {
    const LabelInfo* label = mDocument.findLabel(mTool->outlineLabel());
    return label ? toQColor(label->colour) : QColor(Qt::white);
}

Sketch CanvasInput::sketch() const {
    if (!mTool || mTool->corners().empty()) {
        return {};
    }
    QPolygonF corners;
    for (const Position corner : mTool->corners()) {
        corners << QPointF(corner.x, corner.y);
    }
    if (mCursor) {
        const Position next = mCanvas.view().toImage(*mCursor);
        corners << QPointF(next.x, next.y);
    }
    return {corners, toolColour(), mTool->closesShape()};
}

void CanvasInput::refresh() {
    const ViewTransform& view = mCanvas.view();
    const bool panning = mDrag == Drag::Pan || (mSpaceHeld && mDrag == Drag::None);
    const bool dividing = mDrag == Drag::Divider || (mDrag == Drag::None && isOverDivider());
    const Qt::CursorShape hand = mDrag == Drag::Pan ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    const Qt::CursorShape shape = !mDocument.hasPicture() ? Qt::ArrowCursor
                                  : panning               ? hand
                                  : dividing              ? Qt::SplitHCursor
                                                          : Qt::CrossCursor;
    if (mCanvas.cursor().shape() != shape) {
        mCanvas.setCursor(shape);
    }

    Ring ring;
    std::optional<Point> hovered;
    if (mCursor && mDocument.hasPicture()) {
        const Position position = view.toImage(*mCursor);
        const Point pixel = pixelAt(position);
        if (mDocument.scribbles().size().contains(pixel)) {
            hovered = pixel;
        }
        if (mTool && !panning && !dividing) {
            ring = {view.origin() + QPointF(position.x, position.y) * view.zoom(),
                    mTool->outlineDiameter() * view.zoom() / 2, toolColour()};
        }
    }
    mCanvas.setRing(ring);
    mCanvas.setSketch(sketch());
    if (hovered != mHovered) {
        mHovered = hovered;
        emit hoveredPixelChanged();
    }
}

} // namespace daub::gui
