#pragma once

#include "gui/canvas/tool.h"
#include "gui/document/document.h"

namespace daub::gui {

/// Paints the current label, or erases, joining the cursor's positions into one undoable stroke.
class BrushTool : public Tool {

public:
    enum class Mode { Paint, Erase };

    BrushTool(Document& document, Mode mode) : mDocument(document), mMode(mode) {}

    void setDiameter(double diameter) { mDiameter = diameter; }

    void press(Position position) override;
    void drag(Position position) override;
    double outlineDiameter() const override { return mDiameter; }
    LabelId outlineLabel() const override;

private:
    Document& mDocument;
    Mode mMode;
    double mDiameter = 1;
    Position mLast;
    Document::Gesture mGesture = Document::Gesture::None;
};

} // namespace daub::gui
