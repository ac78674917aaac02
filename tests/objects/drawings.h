#pragma once

#include "engine/objects/find_objects.h"
#include "tests/support/scenes.h"

#include <cmath>

namespace daub::test {

struct Disc {
    Point centre;
    double radius = 0;
};

/// Label 2 on label 1.
inline LabelMap mapOfDiscs(Size size, const std::vector<Disc>& discs) {
    LabelMap labels(size, 1, 1);
    for (const auto& [centre, radius] : discs) {
        const Position middle{centre.x + 0.5, centre.y + 0.5};
        fill(labels, sweptBy(middle, middle, 2 * radius, size), 2);
    }
    return labels;
}

inline ObjectInputs inputsFor(const LabelMap& labels, LabelSet split = {}) {
    return {sceneOf(labels).image, LabelStore(labels.size()), 1, split};
}

/// 0 for none.
inline ObjectId idAt(const Objects& objects, Point pixel) {
    const Object* object = objectAt(objects, pixel);
    return object ? object->id : 0;
}

} // namespace daub::test
