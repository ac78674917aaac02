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
    /// `features` has a row for each example.
    TreeGrower(const Examples& examples, ConstFloatPlanes features, std::span<const int> bounds, int number)
        : mFeatures(features), mSeed(scramble(static_cast<std::uint64_t>(number) + 1)) {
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
    }

    std::vector<TreeNode> grow() {
        std::vector<TreeNode> nodes(1);
        std::vector<Branch> branches{{mMembers, mSeed, 0}};
        for (std::size_t index = 0; index < branches.size(); ++index) {
            const Branch branch = branches[index];
            const std::span<const std::span<const Member>> groups = byLabel(branch.members);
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
            const std::size_t above = part(branch.members, *split);
            branches.push_back({branch.members.first(branch.members.size() - above),
                                scramble(branch.seed - 1), branch.depth + 1});
            branches.push_back({branch.members.last(above), scramble(branch.seed - 2), branch.depth + 1});
        }
        return nodes;
    }

    void tryOut(const std::vector<TreeNode>& tree, TreeTrial& trial) const {
        for (const Member member : mUnseen) {
            const int vote =
                voteOf(tree.data(), [&](int feature) { return mFeatures(feature, member.column); });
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

    /// Random splits are tried side by side, so that the loops over a branch's members vectorise.
    static constexpr int together = 4;
    using Values = float __attribute__((vector_size(together * sizeof(float))));
    using Counts = int __attribute__((vector_size(together * sizeof(int))));
    struct Ranges {
        Values lows;
        Values highs;
    };

    /// Valid until the next call.
    std::span<const std::span<const Member>> byLabel(std::span<const Member> members) {
        mGroups.clear();
        while (!members.empty()) {
            const auto end = std::ranges::upper_bound(members, members.front().label, {}, &Member::label);
            mGroups.emplace_back(members.begin(), end);
            members = members.subspan(mGroups.back().size());
        }
        return mGroups;
    }

    /// Moves those above the threshold to the end, in their order, and returns their number.
    std::size_t part(std::span<Member> members, TreeNode split) {
        mAbove.resize(mMembers.size());
        std::size_t above = 0;
        for (std::size_t index = 0; index < members.size(); ++index) {
            const Member member = mAbove[above] = members[index - above] = members[index];
            above += mFeatures(split.feature, member.column) <= split.threshold ? 0 : 1;
        }
        std::copy_n(mAbove.begin(), above, members.last(above).begin());
        return above;
    }

    /// Of some random thresholds on random features, the one that leaves the least Gini impurity.
    std::optional<TreeNode> bestSplit(const Branch& branch, std::span<const std::span<const Member>> groups) {
        const auto featureCount = static_cast<std::uint32_t>(mFeatures.size.width);
        const int candidates = clamped(mFeatures.size.width * 3 / 10, 8, 32);
        std::optional<TreeNode> best;
        double bestPurity = 0;
        for (int first = 0; first < candidates; first += together) {
            std::array<int, together> features{};
            Values shares{};
            for (int index = 0; index < together; ++index) {
                const std::uint64_t lot = scramble(branch.seed + first + index);
                features[index] = static_cast<int>(static_cast<std::uint32_t>(lot >> 32) % featureCount);
                shares[index] = static_cast<float>(lot & 0xFFFF);
            }
            const auto [lows, highs] = gather(branch.members, features);
            const Values thresholds = lows + (highs - lows) * shares / 0x10000;
            const std::array purities = puritiesOf(groups, thresholds);
            for (int index = 0; index < lesser(together, candidates - first); ++index) {
                // Differences as small as this are rounding, which another back end does otherwise.
                constexpr float leastRange = 1e-5F;
                if (highs[index] - lows[index] > leastRange && purities[index] > bestPurity) {
                    bestPurity = purities[index];
                    best = {thresholds[index], static_cast<std::uint16_t>(features[index])};
                }
            }
        }
        return best;
    }

    /// Keeps the members' values of those features, and returns the least and the greatest of each.
    Ranges gather(std::span<const Member> members, std::array<int, together> features) {
        mValues.resize(mMembers.size());
        const auto valuesOf = [&, all = mFeatures](Member member) {
            const float* row = all.row(member.column);
            return Values{row[features[0]], row[features[1]], row[features[2]], row[features[3]]};
        };
        Values lows = valuesOf(members.front());
        Values highs = lows;
        Values* next = mValues.data();
        for (const Member member : members) {
            const Values values = *next++ = valuesOf(member);
            lows = lows < values ? lows : values;
            highs = highs > values ? highs : values;
        }
        return {lows, highs};
    }

    /// Of the values that were gathered last.
    std::array<double, together> puritiesOf(std::span<const std::span<const Member>> groups,
                                            Values thresholds) const {
        Counts counts[2] = {};
        using Doubles = double __attribute__((vector_size(together * sizeof(double))));
        Doubles squares[2] = {};
        Counts cutsALabel = {};
        const Values* next = mValues.data();
        for (const std::span<const Member> group : groups) {
            Counts below = {};
            // A comparison that holds gives -1.
            for (const Values* end = next + group.size(); next != end; ++next) {
                below -= *next <= thresholds;
            }
            const Counts sides[] = {below, static_cast<int>(group.size()) - below};
            for (int side = 0; side < 2; ++side) {
                counts[side] += sides[side];
                const auto exact = __builtin_convertvector(sides[side], Doubles);
                squares[side] += exact * exact;
            }
            cutsALabel |= (sides[0] > 0) & (sides[1] > 0);
        }
        // A leaf has a few examples, unless it has all that are left of a label.
        constexpr int leastLeaf = 3;
        std::array<double, together> purities{};
        for (int index = 0; index < together; ++index) {
            if (lesser(counts[0][index], counts[1][index]) >= (cutsALabel[index] != 0 ? leastLeaf : 1)) {
                purities[index] = squares[0][index] / counts[0][index] + squares[1][index] / counts[1][index];
            }
        }
        return purities;
    }

    ConstFloatPlanes mFeatures;
    std::uint64_t mSeed;
    std::vector<Member> mMembers;
    std::vector<Member> mUnseen;
    std::vector<Member> mAbove;
    std::vector<std::span<const Member>> mGroups;
    std::vector<Values> mValues;
};

} // namespace

Forest::Forest(const Examples& examples) {
    const std::vector<int> bounds = labelBounds(examples);
    const int labels = static_cast<int>(bounds.size()) - 1;
    std::vector<std::vector<TreeNode>> grown(treeCount);
    std::vector<TreeTrial> trials(treeCount, TreeTrial(labels));
    Raster<float> byExample(ForOverwrite(), {examples.bank.count(), examples.bank.size().width});
    for (int example = 0; example < byExample.size().height; ++example) {
        for (int feature = 0; feature < byExample.size().width; ++feature) {
            byExample(feature, example) = examples.bank(example, 0, feature);
        }
    }
    forEachIndex(treeCount, [&](int tree) {
        TreeGrower grower(examples, byExample.view(), bounds, tree);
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
