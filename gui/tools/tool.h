#pragma once

#include "engine/scribbles.h"

namespace daub::gui {

/// What the left button does on the canvas. Positions are in image coordinates, and may lie outside it.
class Tool {
public:
    virtual ~Tool() = default;

    virtual void press(Position position) = 0;
    /// Called only after a press, until the button is released.
    virtual void drag(Position position) = 0;

    /// Of the circle drawn round the cursor, in image pixels; zero for none.
    virtual double outlineDiameter() const = 0;
    /// The label whose colour that circle takes, or `unpainted`.
    virtual LabelId outlineLabel() const = 0;
};

} // namespace daub::gui
