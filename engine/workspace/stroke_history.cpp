#include "engine/workspace/stroke_history.h"

namespace daub {

void StrokeHistory::eraseLabels(std::span<const LabelId> ids) {
    for (State& state : states) {
        std::ranges::for_each(ids, [&](LabelId id) {
            state.scribbles.eraseLabel(id);
            state.retouch = withoutLabel(state.retouch, id);
        });
    }
    compact();
}

void StrokeHistory::compact() {
    for (std::size_t i = states.size() - 1; i > 0; --i) {
        if (states[i].scribbles == states[i - 1].scribbles && states[i].retouch == states[i - 1].retouch) {
            states.erase(states.begin() + static_cast<std::ptrdiff_t>(i));
            position -= position >= i ? 1 : 0;
        }
    }
}

} // namespace daub
