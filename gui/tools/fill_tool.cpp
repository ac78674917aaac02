#include "gui/tools/fill_tool.h"

namespace daub::gui {

void FillTool::press(Position position) {
    const LabelStore& scribbles = mDocument.scribbles();
    const Point seed = pixelAt(position);
    const LabelId label = mDocument.currentLabel();
    if (label == unpainted || !scribbles.size().contains(seed)) {
        return;
    }
    const Area area = scribbles.at(seed) == unpainted
                          ? enclosedArea(scribbles, seed)
                          : connectedArea(scribbles.toMap(), seed, Touching::AtSidesOrCorners);
    if (!area.empty()) {
        fill(area, label, OldStrokes::Replace);
        return;
    }
    mResult.fetch(
        [this, seed, label](const LabelMap& result) {
            fill(connectedArea(result, seed, Touching::AtSides), label, OldStrokes::Keep);
        },
        tr("Nothing was filled: no outline encloses that point, and there is no result yet"));
}

void FillTool::fill(const Area& area, LabelId label, OldStrokes old) {
    mDocument.setHidden(label, false);
    mDocument.editScribbles(withArea(mDocument.scribbles(), area, label, old), "Fill");
}

} // namespace daub::gui
