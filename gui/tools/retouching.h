#pragma once

#include "engine/objects/hand_edits.h"
#include "gui/tasks/live_objects.h"

namespace daub::gui {

/// Makes `edit(HandEdit&)` a step of undo, if it changes anything. Returns whether it has.
template <typename Edit>
bool retouch(Document& document, const LiveObjects& objects, const std::string& description, Edit edit,
             Document::Gesture gesture = Document::Gesture::None) {
    const Shared<Retouch> before = document.retouch();
    const ObjectInputs inputs = document.objectInputs();
    ObjectId highest = inputs.roster->highest;
    if (inputs.kept) {
        std::ranges::for_each(*inputs.kept,
                              [&](const Object& object) { highest = std::max(highest, object.id); });
    }
    std::vector<const Object*> inSight;
    if (const std::shared_ptr<const MeasuredObjects>& shown = objects.shown()) {
        for (const Objects* some : {&shown->objects, &shown->filteredOut}) {
            std::ranges::for_each(*some, [&](const Object& object) { inSight.push_back(&object); });
        }
    }
    HandEdit hand(*before, highest, std::move(inSight));
    edit(hand);
    document.editRetouch(hand.retouch(), description, gesture);
    return document.retouch() != before;
}

} // namespace daub::gui
