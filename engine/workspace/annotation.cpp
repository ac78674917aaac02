#include "engine/workspace/annotation.h"

#include <algorithm>

namespace daub {

const LabelInfo* Annotation::find(LabelId id) const {
    const auto found = std::ranges::find(labels, id, &LabelInfo::id);
    return found == labels.end() ? nullptr : &*found;
}

void Annotation::ensureLabel(LabelId id) {
    labels = withLabels(labels, {&id, 1});
}

void Annotation::completeLabels() {
    labels = withLabels(labels, scribbles.labels());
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

} // namespace daub
