#pragma once

#include "engine/stages/frame.h"

#include <QColor>

namespace daub::gui {

enum class View {
    Overlay,
    Outlines,
    Labels,
    Likelihood,
    SoftSolution,
    EdgeWeight,
    Uncertainty,
    Errors,
    CutOut
};

/// What the worker has to render for a view.
constexpr Field fieldOf(View view) {
    switch (view) {
    case View::Likelihood:
        return Field::Likelihood;
    case View::SoftSolution:
        return Field::SoftSolution;
    case View::EdgeWeight:
        return Field::EdgeWeight;
    case View::Uncertainty:
        return Field::Uncertainty;
    default:
        return Field::None;
    }
}

struct ViewSettings {
    View view = View::Overlay;
    double opacity = 0.4; ///< Of the overlay's fill.
    bool showResult = true;
    bool showStrokes = true;
    std::optional<CueName> cue = {}; ///< Whose likelihood is shown; that of all together if none.
    QColor backdrop = {};            ///< Of the cut-out; a chequerboard if it is not valid.
    bool showBand = false;           ///< Where the matte has been widened.

    bool operator==(const ViewSettings&) const = default;
};

} // namespace daub::gui
