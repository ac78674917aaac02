#pragma once

#include "engine/scribbles.h"

#include <QString>

#include <vector>

namespace daub::gui {

/// What undo and redo can reach on an image that is not the open one. It holds strokes alone, because the
/// labels are shared and may change meanwhile.
struct StrokeHistory {
    struct State {
        Scribbles scribbles;
        QString description = {}; ///< Of the edit that led here.
    };

    std::vector<State> states; ///< Oldest first; never empty.
    std::size_t position = 0;

    const Scribbles& present() const { return states[position].scribbles; }
    /// From every state, so that no undo brings a deleted label's strokes back.
    void eraseLabel(LabelId id);
    /// Drops the edits that change nothing.
    void compact();
};

} // namespace daub::gui
