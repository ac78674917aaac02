#include "tests/support/backend_test.h"

#include "cuda/cuda_backend.h"
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"

#include <hwy/targets.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <random>

namespace daub::test {

void BackendTest::SetUp() {
    const std::string name = GetParam();
    if (name == "cuda") {
        try {
            // A GeForce GTX 1630.
            constexpr GpuLimits smallest{8, 64 << 10, 64 << 10};
            mBackend =
                makeCudaBackendWithin(std::getenv("DAUB_SMALLEST_GPU") != nullptr ? smallest : GpuLimits{});
        } catch (const Error& error) {
            GTEST_SKIP() << "No CUDA: " << error.what();
        }
        return;
    }
    const std::map<std::string, std::int64_t> targets{
        {"cpu_avx2", HWY_AVX2}, {"cpu_sse4", HWY_SSE4}, {"cpu_scalar", HWY_SCALAR | HWY_EMU128}};
    if (targets.contains(name)) {
        const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS & targets.at(name);
        if (usable == 0) {
            GTEST_SKIP() << "This processor or build lacks " << name;
        }
        hwy::SetSupportedTargetsForTest(usable);
    }
    mBackend = makeCpuBackend();
}

void BackendTest::TearDown() {
    hwy::SetSupportedTargetsForTest(0);
}

DeviceRaster<float> BackendTest::poisoned(Size size, int count) {
    DeviceRaster<float> raster(backend(), size, count);
    FloatPlanes padded = raster.view();
    padded.size.width = static_cast<int>(padded.rowStride);
    copy(backend(), Raster<float>(padded.size, count, std::nanf("")).view(), padded);
    return raster;
}

DeviceRaster<float> BackendTest::toDevice(const Grid& values) {
    DeviceRaster<float> raster = poisoned(values.size(), values.count());
    copy(backend(), convert<float>(values).view(), raster.view());
    return raster;
}

Grid BackendTest::fromDevice(ConstFloatPlanes planes) {
    return convert<double>(download(backend(), planes));
}

Grid planesOf(const Grid& grid, int first, int count) {
    Grid result(grid.size(), count);
    std::copy_n(grid.view().row(0, first), result.values().size(), result.values().begin());
    return result;
}

Grid stacked(std::initializer_list<Grid> grids) {
    int count = 0;
    for (const Grid& grid : grids) {
        count += grid.count();
    }
    Grid result(grids.begin()->size(), count);
    auto next = result.values().begin();
    for (const Grid& grid : grids) {
        next = std::ranges::copy(grid.values(), next).out;
    }
    return result;
}

Grid randomGrid(Size size, int count, double low, double high, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> uniform(static_cast<float>(low), static_cast<float>(high));
    Grid grid(size, count);
    std::ranges::generate(grid.values(), [&] { return uniform(random); });
    return grid;
}

testing::AssertionResult near(const Grid& actual, const Grid& expected, double absolute, double relative) {
    if (actual.size() != expected.size() || actual.count() != expected.count()) {
        return testing::AssertionFailure() << "the shapes differ";
    }
    const Size size = actual.size();
    for (std::size_t i = 0; i < actual.values().size(); ++i) {
        const double got = actual.values()[i];
        const double wanted = expected.values()[i];
        if (!(std::abs(got - wanted) <= absolute + relative * std::abs(wanted))) {
            return testing::AssertionFailure()
                   << got << " is not " << wanted << " at (" << i % size.width << ", "
                   << i / size.width % size.height << ") of plane " << i / size.area() << " in "
                   << describe(size) << " x " << actual.count();
        }
    }
    return testing::AssertionSuccess();
}

} // namespace daub::test
