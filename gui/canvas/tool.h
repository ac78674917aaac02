#pragma once

#include "engine/data/label_store.h"

#include <cmath>

namespace daub::gui {

/// What the left button does on the canvas. Positions are in image coordinates, and may lie outside it.
class Tool {
public:
    virtual ~Tool() = default;

    virtual void press(Position position) = 0;
    /// Takes the place of the second press.
    virtual void doubleClick(Position position) { press(position); }
    /// Called only after a press, until the button is released.
    virtual void drag(Position /*position*/) {}
    virtual void release() {}

    /// Of the circle drawn round the cursor, in image pixels; zero for none.
    virtual double outlineDiameter() const { return 0; }
    /// The corners of an unfinished shape, which the canvas joins to the cursor.
    virtual std::span<const Position> corners() const { return {}; }
    /// Whether those will be joined up and filled.
    virtual bool closesShape() const { return true; }
    /// The label whose colour the circle and the shape take, or `unpainted`.
    virtual LabelId outlineLabel() const { return unpainted; }
};

} // namespace daub::gui
