#include "tests/filters/support.h"

#include "tests/support/stored_grid.h"

#include <cmath>
#include <numeric>

namespace daub::test {

Grid oracle(const std::string& name) {
    return storedGrid("tests/filters/oracles/" + name + ".npy");
}

testing::AssertionResult matches(const Grid& actual, const Grid& expected, double tolerance) {
    const auto [least, most] = std::ranges::minmax(expected.values());
    return near(actual, expected, tolerance * std::max({1.0, -least, most}));
}

Grid gridOf(Size size, std::initializer_list<double> values) {
    return tabulate(size, 1, [&](int x, int y, int) { return std::data(values)[y * size.width + x]; });
}

Grid transposed(const Grid& grid) {
    return tabulate({grid.size().height, grid.size().width}, grid.count(),
                    [&](int x, int y, int plane) { return grid(y, x, plane); });
}

Grid interior(const Grid& grid, int margin) {
    return block(grid, {margin, margin, grid.size().width - 2 * margin, grid.size().height - 2 * margin});
}

Grid rescaled(Grid grid, double gain, double offset) {
    std::ranges::for_each(grid.values(), [&](double& value) { value = offset + gain * value; });
    return grid;
}

double energyOf(const Grid& grid) {
    const std::span values = grid.values();
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

reference::Bank gridsOf(const FilterBank& bank) {
    reference::Bank filters(bank.count(), Grid({bank.side, bank.side}, bank.depth));
    for (int i = 0; i < bank.count(); ++i) {
        std::ranges::copy(bank.filter(i), filters[i].values().begin());
    }
    return filters;
}

FilterBank bankOf(const reference::Bank& filters) {
    FilterBank bank{filters.front().count(), filters.front().size().width, {}};
    for (const Grid& filter : filters) {
        bank.values.insert(bank.values.end(), filter.values().begin(), filter.values().end());
    }
    return bank;
}

} // namespace daub::test
