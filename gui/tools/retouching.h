#pragma once

#include "engine/objects/hand_edits.h"
#include "gui/document/document.h"

namespace daub::gui {

/// Makes `edit(HandEdit&)` a step of undo, if it changes anything. Returns whether it has.
template <typename Edit>
bool retouch(Document& document, const std::string& description, Edit edit,
             Document::Gesture gesture = Document::Gesture::None) {
    const Shared<Retouch> before = document.retouch();
    const ObjectInputs inputs = document.objectInputs();
    ObjectId highest = inputs.roster->highest;
    if (inputs.kept) {
        std::ranges::for_each(*inputs.kept,
                              [&](const Object& object) { highest = std::max(highest, object.id); });
    }
    HandEdit hand(*before, highest);
    edit(hand);
    document.editRetouch(hand.retouch(), description, gesture);
    return document.retouch() != before;
}

} // namespace daub::gui
