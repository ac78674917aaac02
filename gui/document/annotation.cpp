#include "gui/document/annotation.h"

#include <algorithm>

namespace daub::gui {

const Label* Annotation::find(LabelId id) const {
    const auto found = std::ranges::find(labels, id, &Label::id);
    return found == labels.end() ? nullptr : &*found;
}

void Annotation::ensureLabel(LabelId id) {
    if (!find(id)) {
        labels = toLabels(withLabels(toLabelInfos(labels), {&id, 1}));
    }
}

void Annotation::completeLabels() {
    for (const LabelId id : scribbles.labels()) {
        ensureLabel(id);
    }
    while (labels.size() < 2) {
        ensureLabel(freeId());
    }
}

LabelId Annotation::freeId() const {
    for (int id = 1; id < labelIdCount; ++id) {
        if (!find(static_cast<LabelId>(id))) {
            return static_cast<LabelId>(id);
        }
    }
    return unpainted;
}

} // namespace daub::gui
