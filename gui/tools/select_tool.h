#pragma once

#include "gui/canvas/tool.h"
#include "gui/tasks/live_objects.h"

#include <QGuiApplication>

namespace daub::gui {

/// Selects the objects that are clicked or dragged over. With Shift or Ctrl, a click adds one or takes it
/// away.
class SelectTool : public Tool {
public:
    explicit SelectTool(LiveObjects& objects) : mObjects(objects) {}

    void press(Position position) override {
        const bool adds =
            QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
        LiveObjects::Selection selection = adds ? mObjects.selection() : LiveObjects::Selection();
        mPressed = idAt(position);
        if (mPressed != 0 && selection.erase(mPressed) == 0) {
            selection.insert(mPressed);
        }
        mObjects.select(selection);
    }

    void drag(Position position) override {
        if (const ObjectId id = idAt(position); id != 0 && id != mPressed) {
            LiveObjects::Selection selection = mObjects.selection();
            selection.insert(id);
            mObjects.select(selection);
        }
    }

private:
    ObjectId idAt(Position position) const {
        const Object* object =
            mObjects.shown() ? objectAt(mObjects.shown()->objects, pixelAt(position)) : nullptr;
        return object ? object->id : 0;
    }

    LiveObjects& mObjects;
    ObjectId mPressed = 0;
};

} // namespace daub::gui
