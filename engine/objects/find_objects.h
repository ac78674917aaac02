#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/data/retouch.h"

namespace daub {

/// All that a result's objects depend on beside its labels. Copies are cheap.
struct ObjectInputs {
    std::shared_ptr<const Image> image = {};
    LabelStore strokes = {};
    LabelId background = unpainted;
    LabelSet split = {};
    Shared<Retouch> retouch = {};
    Shared<Roster> roster = {};
    /// The pieces of a result that was imported or frozen. Their labels are not divided again.
    std::shared_ptr<const Objects> kept = {};
    /// The labels that those belong to, if strokes may have corrected them since; otherwise of no size.
    LabelStore keptLabels = {};

    bool operator==(const ObjectInputs&) const = default;
};

struct FoundObjects {
    Objects objects; ///< By ascending id.
    Runs deleted;    ///< The pixels of those that were deleted by hand.
    Roster roster;
};

/// Those whose objects may be other than their connected regions.
LabelSet dividedLabels(const ObjectInputs& inputs);

/// The objects before any mark: connected regions, divided where their label is split.
Objects piecesOf(const BackendChoice& backends, const LabelMap& labels, const ObjectInputs& inputs);

FoundObjects findObjects(const BackendChoice& backends, const LabelMap& labels, const ObjectInputs& inputs);

} // namespace daub
