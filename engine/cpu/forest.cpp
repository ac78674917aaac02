// Takes blocks of pixels down decision trees.
#include "engine/compute/formulas/forest.h"
#include "engine/base/parallel.h"
#include "engine/cpu/kernels.h"

#include <algorithm>
#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/forest.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

/// A block is so many rows of `rowAlignment` pixels, with a bit for each.
constexpr int blockRows = 4;
constexpr int blockPixels = blockRows * rowAlignment;
using PixelBits = std::uint64_t;

/// Neighbouring pixels mostly take the same branches, so a node is visited once for all of a block that reach
/// it.
class BlockVoter {
public:
    BlockVoter(const ConstFloatPlanes& features, const Trees& trees, const FloatPlanes& target)
        : mFeatures(features), mTrees(trees), mTarget(target),
          // A leaf reads the feature that has its label's number, and ignores it.
          mValues(static_cast<std::size_t>(greater(features.count, target.count)) * blockPixels),
          mVotes(static_cast<std::size_t>(target.count) * blockPixels), mVisits(trees.size.area() + 2),
          mLeaves(treeCount * blockPixels + 1) {}

    void run(Point corner) {
        const Rect area = Rect{corner.x, corner.y, rowAlignment, blockRows}.clippedTo(mFeatures.size);
        PixelBits all = 0;
        for (int row = 0; row < area.height; ++row) {
            all |= ((PixelBits{1} << area.width) - 1) << (row * rowAlignment);
            for (int feature = 0; feature < mFeatures.count; ++feature) {
                const float* source = &mFeatures(corner.x, corner.y + row, feature);
                std::copy_n(source, rowAlignment, &mValues[feature * blockPixels + row * rowAlignment]);
                __builtin_prefetch(source + rowAlignment, 0, 2);
            }
        }
        countVotes(descend(all));
        const hn::Rebind<std::uint8_t, FloatTag> bytes;
        for (int label = 0; label < mTarget.count; ++label) {
            for (int pixel = 0; pixel < area.height * rowAlignment; pixel += lanes) {
                const auto votes =
                    hn::PromoteTo(ints, hn::LoadU(bytes, &mVotes[label * blockPixels + pixel]));
                store(hn::Div(hn::ConvertTo(floats, votes), splat(treeCount)),
                      &mTarget(corner.x + pixel % rowAlignment, corner.y + pixel / rowAlignment, label));
            }
        }
    }

private:
    struct Visit {
        PixelBits pixels;
        int root;
        int node; ///< For a leaf, its label.
    };

    static HWY_INLINE PixelBits above(const float* values, float threshold) {
        PixelBits bits = 0;
#pragma GCC unroll 16
        for (int pixel = 0; pixel < blockPixels; pixel += lanes) {
            std::uint8_t some[8] = {};
            hn::StoreMaskBits(floats, hn::Gt(load(values + pixel), splat(threshold)), some);
            std::uint16_t word = 0;
            std::memcpy(&word, some, sizeof(word));
            bits |= PixelBits{word} << pixel;
        }
        return bits;
    }

    /// Goes down all trees at once, without a branch that depends on the pixels. Returns the leaves.
    std::span<const Visit> descend(PixelBits all) {
        const TreeNode* nodes = mTrees.data;
        const float* values = mValues.data();
        Visit* end = mVisits.data();
        Visit* leaf = mLeaves.data();
        for (int tree = 0; tree < treeCount; ++tree) {
            *end++ = {all, static_cast<int>(tree * mTrees.rowStride), 0};
        }
        for (const Visit* next = mVisits.data(); next != end; ++next) {
            const auto [pixels, root, index] = *next;
            const TreeNode node = nodes[root + index];
            const bool isLeaf = node.child == index;
            const PixelBits high = pixels & above(values + node.feature * blockPixels, node.threshold);
            *leaf = {pixels, root, node.feature};
            leaf += static_cast<int>(isLeaf);
            *end = {pixels ^ high, root, node.child};
            end += static_cast<int>(!isLeaf) & static_cast<int>(pixels != high);
            *end = {high, root, node.child + 1};
            end += static_cast<int>(high != 0);
        }
        return {mLeaves.data(), leaf};
    }

    void countVotes(std::span<const Visit> leaves) {
        const hn::CappedTag<std::uint8_t, blockPixels> bytes;
        constexpr auto step = static_cast<int>(hn::MaxLanes(bytes));
        std::ranges::fill(mVotes, 0);
        for (const auto& [pixels, root, label] : leaves) {
            for (int pixel = 0; pixel < blockPixels; pixel += step) {
                const PixelBits some = pixels >> pixel;
                const auto voters = hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&some));
                std::uint8_t* votes = &mVotes[label * blockPixels + pixel];
                hn::StoreU(hn::Sub(hn::LoadU(bytes, votes), hn::VecFromMask(bytes, voters)), bytes, votes);
            }
        }
    }

    ConstFloatPlanes mFeatures;
    Trees mTrees;
    FloatPlanes mTarget;
    std::vector<float> mValues;
    std::vector<std::uint8_t> mVotes;
    std::vector<Visit> mVisits;
    std::vector<Visit> mLeaves;
};

void forestBands(const ConstFloatPlanes& features, const Trees& trees, int begin, int end,
                 const FloatPlanes& target) {
    BlockVoter voter(features, trees, target);
    for (int band = begin; band < end; ++band) {
        for (int x = 0; x < features.size.width; x += rowAlignment) {
            voter.run({x, band * blockRows});
        }
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(forestBands);

void CpuBackend::applyForest(ConstFloatPlanes features, Trees trees, FloatPlanes target) {
    forEachRange(ceilDiv(target.size.height, HWY_NAMESPACE::blockRows), [&](int begin, int end) {
        HWY_DYNAMIC_DISPATCH(forestBands)(features, trees, begin, end, target);
    });
}

} // namespace daub::cpu
#endif
