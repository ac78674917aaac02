#pragma once

#include "engine/base/shared.h"
#include "engine/data/objects.h"

namespace daub {

/// Says which object some pixels belong to, wherever the result gives them the mark's label.
struct ObjectMark {
    enum class Kind {
        Seed,    ///< A stroke. The object is all that is connected to it and that no other seed wins.
        Outline, ///< The object as it was cut or merged.
        Deletion
    };

    Kind kind = Kind::Seed;
    ObjectId id = 0;
    LabelId label = unpainted;
    Runs runs = {};
    std::vector<ObjectId> spared = {}; ///< The imported objects that overlap it and are no part of it.

    bool operator==(const ObjectMark&) const = default;
};

/// What was done by hand to an image's result, beside painting it.
struct Retouch {
    std::vector<ObjectMark> marks = {}; ///< No two have one id.
    Runs band = {}; ///< Where a cut-out may be partly transparent, however far from its edge.

    bool operator==(const Retouch&) const = default;
};

inline Shared<Retouch> withoutLabel(const Shared<Retouch>& retouch, LabelId label) {
    Retouch left = *retouch;
    return std::erase_if(left.marks, [label](const ObjectMark& mark) { return mark.label == label; }) > 0
               ? Shared(std::move(left))
               : retouch;
}

/// Where each id was last seen, so that objects keep their ids while the result changes.
struct Roster {
    struct Anchor {
        ObjectId id = 0;
        Point pixel;

        bool operator==(const Anchor&) const = default;
    };

    std::vector<Anchor> anchors = {}; ///< The present objects', then those that have gone, the latest first.
    ObjectId highest = 0;             ///< Of all ids that were ever given.

    bool operator==(const Roster&) const = default;
};

} // namespace daub
