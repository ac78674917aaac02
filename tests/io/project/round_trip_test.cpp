// Seeded round trips of the files that hold arrays and filters.
#include "engine/io/filters/filter_file.h"
#include "engine/io/images/npy.h"
#include "tests/io/project/support.h"

#include <cmath>

namespace daub::test {
namespace {

template <typename T>
void expectArraysComeBack(std::mt19937& random) {
    for (int round = 0; round < 50; ++round) {
        const int dimensions = between(random, 1, 3);
        const Size size{between(random, 1, 40), dimensions > 1 ? between(random, 1, 9) : 1};
        Raster<T> values(size, dimensions > 2 ? between(random, 1, 5) : 1);
        for (T& value : values.values()) {
            value = static_cast<T>(between(random, -30'000, 30'000));
            if constexpr (std::is_floating_point_v<T>) {
                value = std::ldexp(value / 7, between(random, -140, 100));
            }
        }
        io::NumericArray array = io::decodeNpy(io::encodeNpy(values, dimensions));
        ASSERT_EQ(array.type, io::sampleTypeOf<T>);
        ASSERT_EQ(std::ssize(array.shape), dimensions);
        array.scale = {};
        const Raster<double> read = array.values<double>();
        ASSERT_EQ(read.size(), size);
        ASSERT_TRUE(std::ranges::equal(read.values(), values.values()));
    }
}

TEST(RoundTrip, NpyKeepsEveryValue) {
    std::mt19937 random(7);
    expectArraysComeBack<std::uint8_t>(random);
    expectArraysComeBack<std::uint16_t>(random);
    expectArraysComeBack<float>(random);
    expectArraysComeBack<double>(random);
}

TEST(RoundTrip, FilterFilesKeepEightDecimals) {
    std::mt19937 random(8);
    for (int round = 0; round < 100; ++round) {
        FilterBank bank{between(random, 1, 4), between(random, 1, 6), {}};
        bank.values.resize(bank.filterLength() * between(random, 1, 4));
        for (float& value : bank.values) {
            value = std::uniform_real_distribution(-1.0F, 1.0F)(random);
            value = std::ldexp(value, between(random, -40, 127));
        }
        const FilterBank read = io::decodeFilterBank(io::encodeFilterBank(bank));
        ASSERT_EQ(read.depth, bank.depth);
        ASSERT_EQ(read.side, bank.side);
        ASSERT_THAT(read.values, testing::Pointwise(testing::FloatNear(1e-8F), bank.values));
    }
}

} // namespace
} // namespace daub::test
