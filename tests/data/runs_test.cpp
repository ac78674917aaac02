#include "engine/data/runs.h"

#include <gtest/gtest.h>

#include <random>

namespace daub::test {
namespace {

TEST(Runs, CombineAsTheirPixelsDo) {
    constexpr Rect area{0, 0, 23, 9};
    std::mt19937 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        LabelMap masks(area.size(), 2);
        std::ranges::generate(masks.values(), [&] { return random() % 100 < static_cast<unsigned>(trial); });
        const auto where = [&](auto holds) {
            return runsWhere(area, [&](int x, int y) { return holds(masks(x, y, 0), masks(x, y, 1)); });
        };
        const Runs first = where([](bool a, bool /*b*/) { return a; });
        const Runs second = where([](bool /*a*/, bool b) { return b; });
        ASSERT_EQ(united(first, second), where(std::logical_or()));
        ASSERT_EQ(intersection(first, second), where(std::logical_and()));
        ASSERT_EQ(without(first, second), where(std::greater()));
        ASSERT_EQ(runsWhere(area, [&](int x, int y) { return contains(first, {x, y}); }), first);
    }
}

} // namespace

} // namespace daub::test
