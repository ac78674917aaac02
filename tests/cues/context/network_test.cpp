#include "engine/cues/context/context.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"
#include "tests/support/stored_grid.h"

#include <cmath>

namespace daub::test {
namespace {

using reference::tabulate;

/// One output of one label, by the definition in layer.h.
double plainLayerSum(const Grid& inputs, const Grid& values, int output, Point pixel) {
    const int block = output / 8 * (1 + 9 * inputs.count()) * 8;
    double sum = values(block + output % 8, 0);
    for (int input = 0; input < inputs.count(); ++input) {
        for (int tap = 0; tap < 9; ++tap) {
            const Point at{pixel.x + tap % 3 - 1, pixel.y + tap / 3 - 1};
            const double weight = values(block + (1 + 9 * input + tap) * 8 + output % 8, 0);
            sum += inputs.size().contains(at) ? weight * inputs(at.x, at.y, input) : 0;
        }
    }
    return sum;
}

using NetworkTest = BackendTest;

TEST_P(NetworkTest, ALayerIsACorrelationForEachLabel) {
    constexpr int labels = 3;
    constexpr int outputs = 16;
    const Grid values = randomGrid({(1 + 9 * 5) * outputs, 1}, 1, -1, 1, 1);
    const DeviceRaster<float> weights = toDevice(values);
    for (const Size size : {Size{1, 1}, Size{1, 37}, Size{45, 1}, Size{32, 16}, Size{49, 19}}) {
        const Grid own = randomGrid(size, 3 * labels, -1, 1, 2);
        const Grid shared = randomGrid(size, 2, -1, 1, 3);
        const Grid before = randomGrid(size, outputs * labels, -1, 1, 4);
        std::vector<Grid> inputs(labels);
        for (int label = 0; label < labels; ++label) {
            inputs[label] = stacked({planesOf(own, label), planesOf(own, labels + label),
                                     planesOf(own, 2 * labels + label), shared});
        }
        const Grid sums = tabulate(size, outputs * labels, [&](int x, int y, int plane) {
            return plainLayerSum(inputs[plane % labels], values, plane / labels, {x, y});
        });
        const auto applied = [&](LayerOutput kind) {
            DeviceRaster<float> target = toDevice(before);
            backend().applyLayer({toDevice(own).view(), toDevice(shared).view()},
                                 {weights.view().data, 5, outputs, kind}, target.view());
            return fromDevice(target.view());
        };
        EXPECT_TRUE(near(applied(LayerOutput::Plain), sums, 1e-5));
        EXPECT_TRUE(near(
            applied(LayerOutput::Rectified),
            tabulate(size, sums.count(), [&](int x, int y, int p) { return std::max(sums(x, y, p), 0.0); }),
            1e-5));
        EXPECT_TRUE(near(applied(LayerOutput::AddedToTarget),
                         tabulate(size, sums.count(),
                                  [&](int x, int y, int p) { return sums(x, y, p) + before(x, y, p); }),
                         1e-5));
    }
}

TEST_P(NetworkTest, ALayerOfManyInputsFillsLargeTiles) {
    constexpr int labels = 3;
    constexpr int ownInputs = 17;
    const Size size{97, 67};
    const Grid own = randomGrid(size, ownInputs * labels, -1, 1, 2);
    const Grid shared = randomGrid(size, 2, -1, 1, 3);
    const Grid ofLastLabel =
        stacked({tabulate(size, ownInputs,
                          [&](int x, int y, int input) { return own(x, y, input * labels + labels - 1); }),
                 shared});
    for (const auto& [outputs, wanted] : {std::pair{32, 32}, {24, 24}, {8, 1}}) {
        const Grid values = randomGrid({(1 + 9 * (ownInputs + 2)) * outputs, 1}, 1, -0.25, 0.25, 1);
        DeviceRaster<float> target = poisoned(size, outputs * labels);
        backend().applyLayer(
            {toDevice(own).view(), toDevice(shared).view()},
            {toDevice(values).view().data, ownInputs + 2, outputs, LayerOutput::Plain, wanted},
            target.view());
        for (const int output : {0, wanted / 2, wanted - 1}) {
            EXPECT_TRUE(near(fromDevice(target.view().slice(output * labels + labels - 1)),
                             tabulate(size, 1,
                                      [&](int x, int y, int) {
                                          return plainLayerSum(ofLastLabel, values, output, {x, y});
                                      }),
                             1e-5));
        }
    }
}

TEST_P(NetworkTest, VotesAreWeightedByAffinity) {
    for (const auto& [voterCount, labels, reach] :
         {std::tuple{1, 2, 2}, {16, 4, 2}, {43, 7, 3}, {21, 3, 60}}) {
        const Size size{37, 5};
        const Grid points = randomGrid(size, 6, -reach, reach, 1);
        const Grid voters = randomGrid({voterCount, 1}, 6, -reach, reach, 2);
        const Grid ballots = randomGrid({voterCount, 1}, labels, 0, 1, 3);
        DeviceRaster<float> votes = poisoned(size, labels);
        backend().vote(toDevice(points).view(), toDevice(voters).view(), toDevice(ballots).view(),
                       votes.view());
        const Grid expected = tabulate(size, labels, [&](int x, int y, int label) {
            double sum = 0;
            for (int voter = 0; voter < voters.size().width; ++voter) {
                double squared = 0;
                for (int feature = 0; feature < points.count(); ++feature) {
                    squared += std::pow(points(x, y, feature) - voters(voter, 0, feature), 2);
                }
                sum += ballots(voter, 0, label) * std::pow(16 / (1 + std::min(squared, 4000.0) / 32), 16);
            }
            return sum;
        });
        EXPECT_TRUE(near(fromDevice(votes.view()), expected, 0, 1e-4));
    }
}

// resources/models/training/make_oracle.py stored a picture, its strokes, and the scores from the code that
// trained the weights.
TEST_P(NetworkTest, TheWholeStageMatchesPyTorch) {
    const Grid oracle = storedGrid("tests/cues/context/oracle.npy");
    const Image image(convert<float>(planesOf(oracle, 0, 3)), ColourModel::Srgb);
    Parameters parameters;
    parameters.scaleWithSize = false;
    const Features features = FeatureSource(backend(), image).features(parameters.features, 1);
    StrokeGrid strokes(backend(), image.size(), 1);
    Densities densities(backend(), features, strokes);
    strokes.update(LabelStore(convert<LabelId>(planesOf(oracle, 3))));
    densities.update({.parameters = parameters}, {});
    while (!densities.done()) {
        densities.advance();
    }
    Context context(backend(), features, strokes, densities, 2);
    for (context.update({.parameters = parameters}, {}); !context.done();) {
        context.advance();
    }
    EXPECT_TRUE(near(fromDevice(context.evidence().logOdds), planesOf(oracle, 4, 3), 0.005));
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(NetworkTest);

} // namespace
} // namespace daub::test
