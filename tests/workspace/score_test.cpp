#include "engine/base/error.h"
#include "engine/workspace/evaluation/score.h"
#include "tests/workspace/drawn_maps.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace daub::test {
namespace {

std::vector<Point> plainOutline(const LabelMap& map, const LabelMap& truth, LabelId label) {
    const auto has = [&](Point p) { return truth(p.x, p.y) != unpainted && map(p.x, p.y) == label; };
    std::vector<Point> outline;
    for (int y = 0; y < map.size().height; ++y) {
        for (int x = 0; x < map.size().width; ++x) {
            const std::array<Point, 4> around{{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}};
            if (has({x, y}) &&
                std::ranges::any_of(around, [&](Point p) { return map.size().contains(p) && !has(p); })) {
                outline.push_back({x, y});
            }
        }
    }
    return outline;
}

double plainShare(const std::vector<Point>& from, const std::vector<Point>& to, double tolerance) {
    double near = 0;
    for (const Point a : from) {
        near +=
            std::ranges::any_of(to, [&](Point b) { return std::hypot(a.x - b.x, a.y - b.y) <= tolerance; });
    }
    return near / static_cast<double>(from.size());
}

TEST(Score, AveragesOverTheTruthsLabels) {
    const LabelMap truth = drawnMap({10, 4}, 1, {{{8, 0, 2, 4}, 2}});
    const Score found = score(truth, drawnMap({10, 4}, 1, {{{6, 0, 4, 4}, 2}, {{0, 0, 1, 4}, 9}}));
    EXPECT_DOUBLE_EQ(found.dice, (2.0 * 20 / (32 + 20) + 2.0 * 8 / (8 + 16)) / 2);
    EXPECT_DOUBLE_EQ(found.iou, (20.0 / 32 + 8.0 / 16) / 2);
}

TEST(Score, IgnoresWhatLiesOnUnlabelledTruth) {
    const LabelMap truth = drawnMap({20, 4}, 1, {{{5, 0, 10, 4}, unpainted}, {{15, 0, 5, 4}, 2}});
    EXPECT_THAT(score(truth, drawnMap({20, 4}, 1, {{{6, 0, 14, 4}, 2}, {{9, 1, 2, 2}, 3}})),
                testing::FieldsAre(1, 1, 1));
}

TEST(Score, SwappedOrMissingLabelsScoreNothing) {
    const Size size{60, 60};
    const Score swapped =
        score(drawnMap(size, 1, {{{0, 0, 30, 60}, 2}}), drawnMap(size, 2, {{{0, 0, 30, 60}, 1}}));
    EXPECT_EQ(swapped.dice, 0);
    EXPECT_EQ(swapped.iou, 0);
    EXPECT_THAT(score(drawnMap(size, 1), drawnMap(size, 2)), testing::FieldsAre(0, 0, 0));
    EXPECT_THAT(score(drawnMap(size, 1), drawnMap(size, 1)), testing::FieldsAre(1, 1, 1));
}

TEST(Score, BoundaryToleranceGrowsWithTheImage) {
    const auto shifted = [](Size size, int shift) {
        return score(drawnMap(size, 1, {{{0, 0, 100, size.height}, 2}}),
                     drawnMap(size, 1, {{{0, 0, 100 + shift, size.height}, 2}}))
            .boundary;
    };
    EXPECT_EQ(shifted({625, 391}, 2), 1);
    EXPECT_EQ(shifted({625, 391}, 3), 0);
    EXPECT_EQ(shifted({1250, 782}, 4), 1);
    EXPECT_EQ(shifted({1250, 782}, 5), 0);
}

TEST(Score, BoundaryAgreesWithComparingEveryPair) {
    const Size size{1200, 40};
    std::mt19937 random(3);
    const auto blots = [&] {
        LabelMap map(size, 1, 1);
        for (int blot = 0; blot < 150; ++blot) {
            const auto label = static_cast<LabelId>(random() % 4);
            std::fill_n(&map(random() % (size.width - 9), random() % size.height), 9, label);
        }
        return map;
    };
    const LabelMap truth = blots();
    const LabelMap result = blots();
    double sum = 0;
    for (const LabelId label : {1, 2, 3}) {
        const std::vector<Point> wanted = plainOutline(truth, truth, label);
        const std::vector<Point> found = plainOutline(result, truth, label);
        const double tolerance = 0.003 * std::hypot(1200, 40);
        sum += 2 / (1 / plainShare(wanted, found, tolerance) + 1 / plainShare(found, wanted, tolerance));
    }
    EXPECT_GT(sum, 0.3);
    EXPECT_NEAR(score(truth, result).boundary, sum / 3, 1e-12);
}

TEST(Score, RefusesWhatCannotBeScored) {
    EXPECT_THROW(score(drawnMap({4, 3}, 1), drawnMap({3, 4}, 1)), Error);
    EXPECT_THROW(score(drawnMap({4, 3}, unpainted), drawnMap({4, 3}, 1)), Error);
}

} // namespace
} // namespace daub::test
