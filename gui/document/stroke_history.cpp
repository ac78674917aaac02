#include "gui/document/stroke_history.h"

namespace daub::gui {

void StrokeHistory::eraseLabel(LabelId id) {
    for (State& state : states) {
        state.scribbles.eraseLabel(id);
    }
    compact();
}

void StrokeHistory::compact() {
    for (std::size_t i = states.size() - 1; i > 0; --i) {
        if (states[i].scribbles.changesSince(states[i - 1].scribbles).empty()) {
            states.erase(states.begin() + static_cast<std::ptrdiff_t>(i));
            position -= position >= i ? 1 : 0;
        }
    }
}

} // namespace daub::gui
