#pragma once

#include "engine/data/planes.h"

#include <cstdint>

namespace daub {

struct alignas(8) TreeNode {
    float threshold = 0;       ///< Infinite in a leaf.
    std::uint16_t feature = 0; ///< In a leaf, the plane that it votes for.
    /// The child for values up to the threshold, counted from the root; the other follows it. A leaf is its
    /// own child.
    std::uint16_t child = 0;
};

/// Decision trees, each in a row with its root first.
using Trees = Planes<const TreeNode>;

template <typename Feature>
DAUB_HOST_DEVICE int voteOf(const TreeNode* tree, Feature feature) {
    int at = 0;
    while (tree[at].child != at) {
        at = tree[at].child + (feature(tree[at].feature) > tree[at].threshold ? 1 : 0);
    }
    return tree[at].feature;
}

constexpr int treeCount = 48;

} // namespace daub
