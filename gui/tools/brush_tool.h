#pragma once

#include "engine/objects/hand_edits.h"
#include "gui/canvas/tool.h"
#include "gui/document/document.h"
#include "gui/tasks/live_objects.h"

namespace daub::gui {

/// Paints the current label, or erases, joining the cursor's positions into one undoable stroke.
class BrushTool : public Tool {

public:
    enum class Mode {
        Paint,
        Erase,
        NewObject, ///< Paints, and makes what the stroke lies on an object of its own.
        Matte      ///< Widens the band in which a cut-out may be partly transparent.
    };

    BrushTool(Document& document, const LiveObjects& objects, Mode mode)
        : mDocument(document), mObjects(objects), mMode(mode) {}

    void setDiameter(double diameter) { mDiameter = diameter; }

    void press(Position position) override;
    void drag(Position position) override;
    double outlineDiameter() const override { return mDiameter; }
    LabelId outlineLabel() const override;

private:
    void mark(HandEdit& edit, const Runs& pixels);

    Document& mDocument;
    const LiveObjects& mObjects;
    Mode mMode;
    ObjectId mObject = 0; ///< The one that this stroke has begun.
    double mDiameter = 1;
    Position mLast;
    Document::Gesture mGesture = Document::Gesture::None;
};

} // namespace daub::gui
