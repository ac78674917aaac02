#include "engine/cues/classifier/forest.h"

#include "engine/base/parallel.h"
#include "engine/base/scramble.h"

#include <algorithm>
#include <limits>

namespace daub {
namespace {

struct HeldOutVotes {
    int tried = 0;
    int hits = 0;
    int falseAlarms = 0;
};
using TreeTrial = std::vector<HeldOutVotes>;

/// Every lot is drawn from the tree's number and the path to a node, so a new stroke leaves most splits
/// alone.
class TreeGrower {
public:
    TreeGrower(const Examples& examples, std::span<const int> bounds, int number)
        : mFeatures(examples.bank.view()), mSeed(scramble(static_cast<std::uint64_t>(number) + 1)) {
        constexpr int squareSide = 48;
        constexpr int oneSquareIn = 4;
        for (int label = 0; label + 1 < std::ssize(bounds); ++label) {
            std::vector<Member> unseen;
            for (int column = bounds[label]; column < bounds[label + 1]; ++column) {
                const Point square{examples.pixels[column].x / squareSide,
                                   examples.pixels[column].y / squareSide};
                (scramble(scramble(square) + mSeed) % oneSquareIn == 0 ? unseen : mMembers)
                    .push_back({column, label});
            }
            // No tree goes without a label.
            std::vector<Member>& list =
                std::ssize(unseen) == bounds[label + 1] - bounds[label] ? mMembers : mUnseen;
            list.insert(list.end(), unseen.begin(), unseen.end());
        }
        mValues.resize(mMembers.size());
    }

    std::vector<TreeNode> grow() {
        std::vector<TreeNode> nodes(1);
        std::vector<Branch> branches{{mMembers, mSeed, 0}};
        for (std::size_t index = 0; index < branches.size(); ++index) {
            const Branch branch = branches[index];
            const std::vector<std::span<const Member>> groups = byLabel(branch.members);
            const std::optional<TreeNode> split =
                groups.size() > 1 && branch.depth < mostDepth ? bestSplit(branch, groups) : std::nullopt;
            if (!split) {
                const int label =
                    std::ranges::max_element(groups, {}, &std::span<const Member>::size)->front().label;
                nodes[index] = {std::numeric_limits<float>::infinity(), static_cast<std::uint16_t>(label),
                                static_cast<std::uint16_t>(index)};
                continue;
            }
            nodes[index] = {split->threshold, split->feature, static_cast<std::uint16_t>(nodes.size())};
            nodes.resize(nodes.size() + 2);
            const std::size_t above =
                branch.members.end() -
                std::stable_partition(branch.members.begin(), branch.members.end(), [&](Member member) {
                    return mFeatures(member.column, 0, split->feature) <= split->threshold;
                });
            branches.push_back({branch.members.first(branch.members.size() - above),
                                scramble(branch.seed - 1), branch.depth + 1});
            branches.push_back({branch.members.last(above), scramble(branch.seed - 2), branch.depth + 1});
        }
        return nodes;
    }

    void tryOut(const std::vector<TreeNode>& tree, TreeTrial& trial) const {
        for (const Member member : mUnseen) {
            const int vote =
                voteOf(tree.data(), [&](int feature) { return mFeatures(member.column, 0, feature); });
            ++trial[member.label].tried;
            ++(vote == member.label ? trial[vote].hits : trial[vote].falseAlarms);
        }
    }

private:
    static constexpr int mostDepth = 16;

    struct Member {
        int column;
        int label;
    };
    struct Branch {
        std::span<Member> members; ///< By ascending label.
        std::uint64_t seed;
        int depth;
    };

    static std::vector<std::span<const Member>> byLabel(std::span<const Member> members) {
        std::vector<std::span<const Member>> groups;
        while (!members.empty()) {
            const auto end = std::ranges::upper_bound(members, members.front().label, {}, &Member::label);
            groups.emplace_back(members.begin(), end);
            members = members.subspan(groups.back().size());
        }
        return groups;
    }

    /// Of some random thresholds on random features, the one that leaves the least Gini impurity.
    std::optional<TreeNode> bestSplit(const Branch& branch, std::span<const std::span<const Member>> groups) {
        const int candidates = clamped(mFeatures.count * 3 / 10, 8, 32);
        const std::span<float> values = std::span(mValues).first(branch.members.size());
        std::optional<TreeNode> best;
        double bestPurity = 0;
        for (int candidate = 0; candidate < candidates; ++candidate) {
            const std::uint64_t lot = scramble(branch.seed + candidate);
            const auto feature = static_cast<std::uint16_t>((lot >> 32) % mFeatures.count);
            const float* row = mFeatures.row(0, feature);
            ValueRange range{row[branch.members.front().column], row[branch.members.front().column]};
            std::ranges::transform(branch.members, values.begin(), [&](Member member) {
                range = {lesser(range.low, row[member.column]), greater(range.high, row[member.column])};
                return row[member.column];
            });
            // Differences as small as this are rounding, which another back end does otherwise.
            constexpr float leastRange = 1e-5F;
            const float threshold =
                range.low + (range.high - range.low) * static_cast<float>(lot & 0xFFFF) / 0x10000;
            const double purity =
                range.high - range.low > leastRange ? purityOf(values, groups, threshold) : 0;
            if (purity > bestPurity) {
                bestPurity = purity;
                best = {threshold, feature};
            }
        }
        return best;
    }

    static double purityOf(std::span<const float> values, std::span<const std::span<const Member>> groups,
                           float threshold) {
        // A leaf has a few examples, unless it has all that are left of a label.
        constexpr int leastLeaf = 3;
        int counts[2] = {};
        double squares[2] = {};
        bool cutsALabel = false;
        for (const std::span<const Member> group : groups) {
            int below = 0;
            for (const float value : values.first(group.size())) {
                below += value <= threshold ? 1 : 0;
            }
            const int sides[] = {below, static_cast<int>(group.size()) - below};
            for (int side = 0; side < 2; ++side) {
                counts[side] += sides[side];
                squares[side] += sides[side] * sides[side];
            }
            cutsALabel = cutsALabel || (sides[0] > 0 && sides[1] > 0);
            values = values.subspan(group.size());
        }
        return lesser(counts[0], counts[1]) < (cutsALabel ? leastLeaf : 1)
                   ? 0
                   : squares[0] / counts[0] + squares[1] / counts[1];
    }

    ConstFloatPlanes mFeatures;
    std::uint64_t mSeed;
    std::vector<Member> mMembers;
    std::vector<Member> mUnseen;
    std::vector<float> mValues;
};

} // namespace

Forest::Forest(const Examples& examples) {
    const std::vector<int> bounds = labelBounds(examples);
    const int labels = static_cast<int>(bounds.size()) - 1;
    std::vector<std::vector<TreeNode>> grown(treeCount);
    std::vector<TreeTrial> trials(treeCount, TreeTrial(labels));
    forEachIndex(treeCount, [&](int tree) {
        TreeGrower grower(examples, bounds, tree);
        grown[tree] = grower.grow();
        grower.tryOut(grown[tree], trials[tree]);
    });

    const std::size_t mostNodes = std::ranges::max_element(grown, {}, &std::vector<TreeNode>::size)->size();
    trees = Raster<TreeNode>({static_cast<int>(mostNodes), treeCount});
    for (int tree = 0; tree < treeCount; ++tree) {
        std::ranges::copy(grown[tree], trees.view().row(tree));
    }
    const auto shareOf = [](int part, int whole) {
        return whole > 0 ? std::optional(static_cast<float>(part) / static_cast<float>(whole)) : std::nullopt;
    };
    std::vector<HeldOutVotes> sums(labels);
    int tried = 0;
    for (const TreeTrial& trial : trials) {
        for (int label = 0; label < labels; ++label) {
            sums[label].tried += trial[label].tried;
            sums[label].hits += trial[label].hits;
            sums[label].falseAlarms += trial[label].falseAlarms;
            tried += trial[label].tried;
        }
    }
    for (const HeldOutVotes& sum : sums) {
        hits.push_back(shareOf(sum.hits, sum.tried));
        falseAlarms.push_back(shareOf(sum.falseAlarms, tried - sum.tried));
    }
}

} // namespace daub
