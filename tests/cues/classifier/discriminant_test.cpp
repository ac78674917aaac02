#include "engine/cues/classifier/discriminant.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

using DiscriminantTest = BackendTest;

/// A row of points in the plane, as two features.
Grid featureRow(const std::vector<Position>& points) {
    return reference::tabulate({static_cast<int>(points.size()), 1}, 2,
                               [&](int x, int, int plane) { return plane == 0 ? points[x].x : points[x].y; });
}

TEST_P(DiscriminantTest, TheLeadFollowsFishersDirection) {
    // Both labels have the covariance [5 3; 3 5] / 2, and their means are (0, 0) and (4, 0). The direction
    // is its inverse times their difference, which is along (5, -3).
    const DeviceRaster<float> examples =
        toDevice(featureRow({{2, 2}, {-2, -2}, {1, -1}, {-1, 1}, {6, 2}, {2, -2}, {5, -1}, {3, 1}}));
    const Grid points = randomGrid({37, 5}, 2, -3, 7, 1);
    const DeviceRaster<float> onDevice = toDevice(points);
    const Discriminant discriminant(backend(), examples.view(), std::array{0, 4, 8}, 0);
    const Grid expected = reference::tabulate(points.size(), 2, [&](int x, int y, int label) {
        const double lead = 4 * (5 * (points(x, y, 0) - 2) - 3 * points(x, y, 1)) / 10;
        return label == 1 ? lead : -lead;
    });
    // The least gap takes 0.2% off.
    EXPECT_TRUE(near(fromDevice(discriminant.leads(std::array{onDevice.view()}, points.size()).view()),
                     expected, 1e-4, 3e-3));
}

TEST_P(DiscriminantTest, LabelsThatLookTheSameHaveNoLead) {
    const DeviceRaster<float> examples =
        toDevice(featureRow({{1, 3}, {2, 3}, {2, 3}, {1, 3}, {1, 3}, {2, 3}}));
    const DeviceRaster<float> points = toDevice(randomGrid({9, 9}, 2, 0, 4, 2));
    const Discriminant discriminant(backend(), examples.view(), std::array{0, 2, 4, 6}, 0.3F);
    EXPECT_TRUE(near(fromDevice(discriminant.leads(std::array{points.view()}, {9, 9}).view()),
                     Grid({9, 9}, 3), 1e-3));
}

DAUB_TEST_ON_BOTH_BACKENDS(DiscriminantTest);

} // namespace
} // namespace daub::test
