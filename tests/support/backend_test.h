#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/stages/segmenter.h"
#include "tests/reference/reference.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

namespace daub::test {

using reference::Grid;

inline constexpr std::array awkwardSizes{Size{1, 1}, Size{1, 37}, Size{45, 1}, Size{32, 16}, Size{307, 229}};
inline constexpr std::array labelCounts{2, 3, 5, 20};
inline constexpr std::array relaxations{Relaxation::Zach, Relaxation::Lellmann, Relaxation::Chambolle};

/// Runs each test on the back end that its parameter names, and skips it where that is missing.
class BackendTest : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override;
    void TearDown() override;

    Backend& backend() { return *mBackend; }
    BackendChoice choice() { return {mBackend, nullptr, {}}; }

    /// Filled with NaN, padding included, so that a value never written or wrongly read shows.
    DeviceRaster<float> poisoned(Size size, int count = 1);
    DeviceRaster<float> toDevice(const Grid& values);
    Grid fromDevice(ConstFloatPlanes planes);

private:
    std::shared_ptr<Backend> mBackend;
};

// The kernels are tested with every instruction set, and what is built on them with the best.
#define DAUB_TEST_ON(Suite, ...)                                                                             \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(__VA_ARGS__),                                        \
                             [](const auto& test) { return test.param; })
#define DAUB_TEST_ON_EVERY_INSTRUCTION_SET(Suite)                                                            \
    DAUB_TEST_ON(Suite, "cpu", "cpu_avx2", "cpu_sse4", "cpu_scalar", "cuda")
#define DAUB_TEST_ON_BOTH_BACKENDS(Suite) DAUB_TEST_ON(Suite, "cpu", "cuda")

template <typename To, typename From>
Raster<To> convert(const Raster<From>& source) {
    Raster<To> result(source.size(), source.count());
    std::ranges::transform(source.values(), result.values().begin(),
                           [](From v) { return static_cast<To>(v); });
    return result;
}

Grid planesOf(const Grid& grid, int first, int count = 1);
Grid stacked(std::initializer_list<Grid> grids);

/// Uniform values that floats hold exactly.
Grid randomGrid(Size size, int count, double low, double high, unsigned seed);

/// Every value within `absolute` + `relative` x the expected one's magnitude. NaN never passes.
testing::AssertionResult near(const Grid& actual, const Grid& expected, double absolute, double relative = 0);

} // namespace daub::test
