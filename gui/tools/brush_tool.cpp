#include "gui/tools/brush_tool.h"

#include "gui/tools/retouching.h"

namespace daub::gui {

void BrushTool::press(Position position) {
    mGesture = mDocument.beginGesture();
    mLast = position;
    mObject = 0;
    drag(position);
}

void BrushTool::drag(Position position) {
    const Position from = std::exchange(mLast, position);
    const LabelId label = outlineLabel();
    if (mMode == Mode::Paint || mMode == Mode::NewObject) {
        if (label == unpainted) {
            return;
        }
        mDocument.setHidden(label, false); // or the stroke would seem to have failed
    }
    const char* description =
        std::array{"Stroke", "Erase", "New Object", "Widen Matte"}[static_cast<int>(mMode)];
    // A plain stroke or the eraser can only take marks away.
    if (mMode == Mode::NewObject || mMode == Mode::Matte || !mDocument.retouch().empty()) {
        const Runs pixels = sweptBy(from, position, mDiameter, mDocument.scribbles().size());
        retouch(
            mDocument, mObjects, description, [&](HandEdit& edit) { mark(edit, pixels); }, mGesture);
    }
    if (mMode != Mode::Matte) {
        LabelStore edited = mDocument.scribbles();
        edited.paint(from, position, mDiameter, label);
        mDocument.editScribbles(std::move(edited), description, mGesture);
    }
}

void BrushTool::mark(HandEdit& edit, const Runs& pixels) {
    const LabelId label = outlineLabel();
    if (mMode == Mode::Erase) {
        edit.erase(pixels);
    } else if (mMode == Mode::Matte) {
        edit.widenBand(pixels);
    } else if (mMode == Mode::Paint || label == mDocument.background()) {
        edit.paint(label, pixels);
    } else if (!pixels.empty()) {
        if (mObject == 0 && !mDocument.parameters().objects.split[label]) {
            edit.tieStrokes(mDocument.scribbles(), label);
        }
        mObject = mObject == 0 ? edit.newId() : mObject;
        edit.paintObject(mObject, label, pixels);
    }
}

LabelId BrushTool::outlineLabel() const {
    return mMode == Mode::Paint || mMode == Mode::NewObject ? mDocument.currentLabel() : unpainted;
}

} // namespace daub::gui
