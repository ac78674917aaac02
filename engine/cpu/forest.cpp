// Takes vectors of pixels down decision trees.
#include "engine/compute/formulas/forest.h"
#include "engine/base/parallel.h"
#include "engine/cpu/kernels.h"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/forest.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

using Ints = hn::Vec<IntTag>;

/// A step waits for three loads in a row, so several trees take turns.
constexpr int treesAtOnce = 4;
static_assert(treeCount % treesAtOnce == 0);

/// `block` has a vector of each feature, and `votes` one of each label.
HWY_INLINE void addVotes(const float* block, const Trees& trees, int firstTree, int labels, float* votes) {
    Ints nodes[treesAtOnce];
    Ints features[treesAtOnce];
#pragma GCC unroll 4
    for (Ints& node : nodes) {
        node = hn::Zero(ints);
    }
    for (bool moved = true; moved;) {
        Ints changes = hn::Zero(ints);
#pragma GCC unroll 4
        for (int tree = 0; tree < treesAtOnce; ++tree) {
            const float* words = &trees.row(firstTree + tree)->threshold;
            const Ints word = hn::ShiftLeft<1>(nodes[tree]);
            const Ints link = hn::BitCast(ints, hn::GatherIndex(floats, words + 1, word));
            features[tree] = hn::And(link, hn::Set(ints, 0xFFFF));
            const Ints place = hn::Add(hn::Mul(features[tree], hn::Set(ints, lanes)), hn::Iota(ints, 0));
            const FloatMask above =
                hn::Gt(hn::GatherIndex(floats, block, place), hn::GatherIndex(floats, words, word));
            const Ints next =
                hn::Sub(hn::ShiftRight<16>(link), hn::BitCast(ints, hn::VecFromMask(floats, above)));
            changes = hn::Or(changes, hn::Xor(next, nodes[tree]));
            nodes[tree] = next;
        }
        moved = !hn::AllTrue(ints, hn::Eq(changes, hn::Zero(ints)));
    }
    for (int label = 0; label < labels; ++label, votes += lanes) {
        Floats sum = load(votes);
#pragma GCC unroll 4
        for (const Ints& voted : features) {
            const FloatMask isFor = hn::RebindMask(floats, hn::Eq(voted, hn::Set(ints, label)));
            sum = hn::Add(sum, hn::IfThenElseZero(isFor, splat(1)));
        }
        store(sum, votes);
    }
}

void forestRow(const ConstFloatPlanes& features, const Trees& trees, int y, const FloatPlanes& target) {
    // A leaf reads the feature that has its label's number, and ignores it.
    std::vector<float> block(static_cast<std::size_t>(greater(features.count, target.count)) * lanes);
    std::vector<float> votes(static_cast<std::size_t>(target.count) * lanes);
    for (int x = 0; x < features.size.width; x += lanes) {
        for (int feature = 0; feature < features.count; ++feature) {
            store(load(&features(x, y, feature)), &block[feature * lanes]);
            __builtin_prefetch(&features(x, y, feature) + rowAlignment, 0, 2);
        }
        std::ranges::fill(votes, 0.0F);
        for (int tree = 0; tree < treeCount; tree += treesAtOnce) {
            addVotes(block.data(), trees, tree, target.count, votes.data());
        }
        for (int label = 0; label < target.count; ++label) {
            store(hn::Div(load(&votes[label * lanes]), splat(treeCount)), &target(x, y, label));
        }
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(forestRow);

void CpuBackend::applyForest(ConstFloatPlanes features, Trees trees, FloatPlanes target) {
    forEachIndex(target.size.height, [&](int y) {
        HWY_DYNAMIC_DISPATCH(forestRow)(features, trees, y, target);
    });
}

} // namespace daub::cpu
#endif
