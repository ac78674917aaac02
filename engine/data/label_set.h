#pragma once

#include "engine/data/planes.h"

#include <bitset>
#include <vector>

namespace daub {

using LabelSet = std::bitset<labelIdCount>;

/// Ascending.
inline std::vector<LabelId> idsIn(const LabelSet& set) {
    std::vector<LabelId> ids;
    for (int id = 0; id < labelIdCount; ++id) {
        if (set[id]) {
            ids.push_back(static_cast<LabelId>(id));
        }
    }
    return ids;
}

} // namespace daub
