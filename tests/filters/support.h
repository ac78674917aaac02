#pragma once

#include "engine/base/error.h"
#include "engine/filters/hmax/filter_bank.h"
#include "tests/reference/filters.h"
#include "tests/support/backend_test.h"

namespace daub::test {

using reference::block;
using reference::tabulate;

/// Narrower than a kernel, on either side of where the GPU's tiles and the CPU's vectors end, and large.
inline constexpr std::array filterSizes{Size{1, 1},    Size{1, 37},   Size{45, 1},   Size{2, 3},
                                        Size{3, 2},    Size{6, 5},    Size{126, 31}, Size{127, 33},
                                        Size{128, 32}, Size{129, 17}, Size{130, 34}, Size{255, 7},
                                        Size{256, 16}, Size{257, 9},  Size{258, 65}, Size{307, 229}};

/// What floats may be off by, for values up to 1.
inline constexpr double floatTolerance = 1e-5;

/// A file of oracles/, without its extension.
Grid oracle(const std::string& name);

/// Every value within `tolerance` x max(1, the largest expected magnitude).
testing::AssertionResult matches(const Grid& actual, const Grid& expected, double tolerance = floatTolerance);

Grid gridOf(Size size, std::initializer_list<double> values);
Grid transposed(const Grid& grid);
/// Without a margin on every side.
Grid interior(const Grid& grid, int margin);
/// offset + gain x each value.
Grid rescaled(Grid grid, double gain, double offset = 0);
double energyOf(const Grid& grid);

reference::Bank gridsOf(const FilterBank& bank);
FilterBank bankOf(const reference::Bank& filters);

/// Matches a call that throws an Error whose message holds all of these.
template <typename... Words>
auto failsNaming(Words... words) {
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(words)...));
}

} // namespace daub::test
