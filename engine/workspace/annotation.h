#pragma once

#include "engine/data/label_info.h"
#include "engine/data/label_store.h"
#include "engine/data/retouch.h"

#include <vector>

namespace daub {

/// Everything that undo restores. Copies share their strokes, so they are cheap.
struct Annotation {
    LabelStore scribbles;
    std::vector<LabelInfo> labels; ///< By ascending id.
    LabelId background = unpainted;
    std::vector<LabelId> deleted = {}; ///< Since the picture was shown, even if an id is in use again.
    Shared<Retouch> retouch = {};

    /// Null if there is no such label.
    const LabelInfo* find(LabelId id) const;
    /// Adds a label with a stock name and colour, unless it is there.
    void ensureLabel(LabelId id);
    /// Adds a label for each painted id that lacks one, then more until there are two to paint with.
    void completeLabels();
    /// The lowest id not in use, or `unpainted` if all are.
    LabelId freeId() const;
};

} // namespace daub
