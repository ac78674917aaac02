#include "engine/compute/formulas/dense.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

#include <numbers>

namespace daub::test {
namespace {

using reference::tabulate;
using TensorKernelsTest = BackendTest;

TEST_P(TensorKernelsTest, ADenseLayerIsAMatrixProduct) {
    for (const auto& [size, inputs, outputs] : {std::tuple{Size{1, 1}, 1, 1},
                                                {{13, 1}, 70, 391},
                                                {{45, 7}, 19, 67},
                                                {{64, 2}, 32, 6},
                                                {{19, 1}, 300, 9},
                                                {{70, 61}, 5, 6}}) {
        const Grid source = randomGrid(size, inputs, -1, 1, 1);
        const Grid weights = randomGrid({inputs, outputs}, 1, -1, 1, 2);
        const Grid extras = randomGrid({outputs, 2}, 1, -1, 1, 3);
        const Grid before = randomGrid(size, outputs, -1, 1, 4);
        const Grid sums = tabulate(size, outputs, [&](int x, int y, int output) {
            double sum = extras(output, 0);
            for (int input = 0; input < source.count(); ++input) {
                sum += weights(input, output) * source(x, y, input);
            }
            return sum * extras(output, 1);
        });
        const auto expectOnce = [&](DenseOutput kind, auto finish, bool isModerate) {
            const DeviceRaster<float> matrix = toDevice(weights);
            const DeviceRaster<float> rows = toDevice(extras);
            DeviceRaster<float> target = toDevice(before);
            backend().applyDense(toDevice(source).view(),
                                 {matrix.view().data, matrix.view().rowStride, rows.view().row(0),
                                  rows.view().row(1), kind, isModerate},
                                 target.view());
            EXPECT_TRUE(
                near(fromDevice(target.view()),
                     tabulate(sums.size(), sums.count(),
                              [&](int x, int y, int p) { return finish(sums(x, y, p), before(x, y, p)); }),
                     1e-5));
        };
        const auto expect = [&](DenseOutput kind, auto finish) {
            expectOnce(kind, finish, false);
            expectOnce(kind, finish, true);
        };
        expect(DenseOutput::Plain, [](double sum, double) { return sum; });
        expect(DenseOutput::Rectified, [](double sum, double) { return std::max(sum, 0.0); });
        expect(DenseOutput::Gelu,
               [](double sum, double) { return sum * std::erfc(-sum / std::numbers::sqrt2) / 2; });
        expect(DenseOutput::AddedToTarget, std::plus());
    }
}

TEST_P(TensorKernelsTest, LayerNormStandardisesEachPixel) {
    for (const int planes : {21, 270}) {
        const Grid source = randomGrid({37, 3}, planes, 5, 9, 1);
        const Grid extras = randomGrid({planes, 2}, 1, -1, 1, 2);
        const DeviceRaster<float> rows = toDevice(extras);
        DeviceRaster<float> values = toDevice(source);
        backend().normalise(values.view(), {rows.view().row(0), rows.view().row(1), 0.25F}, values.view());
        const Grid expected = tabulate(source.size(), source.count(), [&](int x, int y, int plane) {
            double mean = 0;
            double square = 0;
            for (int other = 0; other < source.count(); ++other) {
                mean += source(x, y, other) / source.count();
                square += source(x, y, other) * source(x, y, other) / source.count();
            }
            return (source(x, y, plane) - mean) / std::sqrt(square - mean * mean + 0.25) * extras(plane, 0) +
                   extras(plane, 1);
        });
        EXPECT_TRUE(near(fromDevice(values.view()), expected, 1e-5));
    }
}

TEST_P(TensorKernelsTest, AttentionIsASoftmaxOverEachRowsKeys) {
    constexpr int heads = 2;
    for (const auto& [depthOfHead, queryGrid, keyCount] : {std::tuple{16, Size{70, 2}, 1},
                                                           {32, {1, 2}, 203},
                                                           {64, {17, 2}, 49},
                                                           {96, {4, 2}, 16},
                                                           {96, {150, 2}, 70},
                                                           {16, {19, 1}, 700},
                                                           {32, {7, 1}, 7}}) {
        const int depth = depthOfHead;
        const Grid queries = randomGrid(queryGrid, heads * depth, -3, 3, 1);
        const Grid keys = randomGrid({keyCount, queryGrid.height}, heads * depth, -3, 3, 2);
        const Grid values = randomGrid(keys.size(), heads * depth, -1, 1, 3);
        DeviceRaster<float> target = poisoned(queries.size(), queries.count());
        backend().attend(toDevice(queries).view(), toDevice(keys).view(), toDevice(values).view(), heads,
                         target.view());
        const Grid expected = tabulate(queries.size(), queries.count(), [&](int x, int y, int plane) {
            double sum = 0;
            double total = 0;
            for (int key = 0; key < keys.size().width; ++key) {
                double product = 0;
                for (int channel = plane / depth * depth; channel < (plane / depth + 1) * depth; ++channel) {
                    product += queries(x, y, channel) * keys(key, y, channel);
                }
                total += std::exp(product / std::sqrt(depth));
                sum += std::exp(product / std::sqrt(depth)) * values(key, y, plane);
            }
            return sum / total;
        });
        EXPECT_TRUE(near(fromDevice(target.view()), expected, 1e-5)) << depth;
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(TensorKernelsTest);

} // namespace
} // namespace daub::test
