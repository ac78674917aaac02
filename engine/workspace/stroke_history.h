#pragma once

#include "engine/data/label_store.h"
#include "engine/data/retouch.h"

#include <string>
#include <vector>

namespace daub {

/// What undo and redo can reach on an image that is not the open one. It holds no labels, because
/// those are shared and may change meanwhile.
struct StrokeHistory {
    struct State {
        LabelStore scribbles;
        std::string description = {}; ///< Of the edit that led here.
        Shared<Retouch> retouch = {};
    };

    std::vector<State> states; ///< Oldest first; never empty.
    std::size_t position = 0;

    const LabelStore& present() const { return states[position].scribbles; }
    /// From every state, so that no undo brings a deleted label's strokes back.
    void eraseLabels(std::span<const LabelId> ids);
    /// Drops the edits that change nothing.
    void compact();
};

} // namespace daub
