#include "engine/cues/classifier/forest.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

/// Two of five features decide, in a way that no straight boundary can follow.
int quadrantLabel(const Grid& features, int x, int y) {
    return (features(x, y, 1) > 0) != (features(x, y, 3) > 0) ? 1 : 0;
}

template <typename Rule>
Examples examplesBy(Rule labelOf) {
    constexpr int count = 1200;
    const Grid features = randomGrid({count, 1}, 5, -1, 1, 1);
    Examples examples{{}, {}, Raster<float>({count, 1}, features.count()), {}, {}};
    for (int label = 0; label < 2; ++label) {
        for (int x = 0; x < count; ++x) {
            if (labelOf(features, x, 0) == label) {
                for (int plane = 0; plane < features.count(); ++plane) {
                    examples.bank(static_cast<int>(examples.labels.size()), 0, plane) =
                        static_cast<float>(features(x, 0, plane));
                }
                examples.labels.push_back(static_cast<LabelId>(4 + label));
                examples.pixels.push_back({x, 0});
            }
        }
    }
    return examples;
}

using ForestTest = BackendTest;

TEST_P(ForestTest, TheSharesAreThoseOfWalkingEachTree) {
    const Forest forest(examplesBy(quadrantLabel));
    // The last has more features than a GPU's shared memory holds.
    for (const auto& [size, count] :
         {std::pair{Size{1, 1}, 5}, {{3, 37}, 5}, {{131, 9}, 5}, {{21, 19}, 100}}) {
        const Grid features = randomGrid(size, count, -1, 1, 2);
        const Grid expected = reference::tabulate(size, 2, [&](int x, int y, int label) {
            double votes = 0;
            for (int tree = 0; tree < treeCount; ++tree) {
                TreeNode node = forest.trees(0, tree);
                while (std::isfinite(node.threshold)) {
                    node = forest.trees(node.child + (features(x, y, node.feature) > node.threshold ? 1 : 0),
                                        tree);
                }
                votes += node.feature == label ? 1 : 0;
            }
            return votes / treeCount;
        });
        DeviceRaster<float> shares = poisoned(size, 2);
        backend().applyForest(toDevice(features).view(), upload(backend(), forest.trees).view(),
                              shares.view());
        EXPECT_TRUE(near(fromDevice(shares.view()), expected, 1e-6));
    }
}

TEST_P(ForestTest, ItLearnsARuleThatIsNotLinear) {
    const Forest forest(examplesBy(quadrantLabel));
    const Grid features = randomGrid({40, 40}, 5, -1, 1, 3);
    DeviceRaster<float> shares = poisoned(features.size(), 2);
    backend().applyForest(toDevice(features).view(), upload(backend(), forest.trees).view(), shares.view());
    const Grid found = fromDevice(shares.view());
    for (int index = 0; index < 40 * 40; ++index) {
        const Point at{index % 40, index / 40};
        // Several examples lie nearer to the boundary than this.
        if (std::min(std::abs(features(at.x, at.y, 1)), std::abs(features(at.x, at.y, 3))) > 0.15) {
            ASSERT_GT(found(at.x, at.y, quadrantLabel(features, at.x, at.y)), 0.5);
        }
    }
}

TEST(ForestTrial, TellsWhetherTheLabelsCanBeToldApart) {
    const Forest easy(
        examplesBy([](const Grid& features, int x, int y) { return features(x, y, 2) > 0 ? 1 : 0; }));
    const Forest hopeless(examplesBy([](const Grid&, int x, int) { return x % 2; }));
    for (int label = 0; label < 2; ++label) {
        EXPECT_GT(easy.hits[label], 0.9F);
        EXPECT_LT(easy.falseAlarms[label].value_or(1), 0.1F);
        EXPECT_NEAR(hopeless.hits[label].value_or(0), 0.5, 0.1);
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(ForestTest);

} // namespace
} // namespace daub::test
