#include "gui/tools/brush_tool.h"

#include <utility>

namespace daub::gui {

void BrushTool::press(Position position) {
    mGesture = mDocument.beginGesture();
    mLast = position;
    drag(position);
}

void BrushTool::drag(Position position) {
    const Position from = std::exchange(mLast, position);
    const LabelId label = outlineLabel();
    if (mMode == Mode::Paint) {
        if (label == unpainted) {
            return;
        }
        mDocument.setHidden(label, false); // or the stroke would seem to have failed
    }
    LabelStore edited = mDocument.scribbles();
    edited.paint(from, position, mDiameter, label);
    mDocument.editScribbles(std::move(edited), mMode == Mode::Paint ? "Stroke" : "Erase", mGesture);
}

LabelId BrushTool::outlineLabel() const {
    return mMode == Mode::Paint ? mDocument.currentLabel() : unpainted;
}

} // namespace daub::gui
