#include "engine/volumes/voxel_solver.h"
#include "tests/support/backend_test.h"
#include "tests/volumes/phantoms.h"

#include <numeric>

namespace daub::test {
namespace {

/// Chambolle and Pock's iteration on Zach's relaxation, in doubles, with a projection that sorts.
class PlainVoxelSolver {
public:
    PlainVoxelSolver(Extent extent, AxisFloats sides, Grid cost, Grid weight)
        : primal(cost.size(), cost.count()), mExtent(extent), mSides(sides), mCost(std::move(cost)),
          mWeight(std::move(weight)), mRelaxed(primal), mDuals(primal.size(), 3 * primal.count()) {
        forEachVoxel({{}, extent}, [&](Voxel at) {
            int cheapest = 0;
            for (int label = 0; label < primal.count(); ++label) {
                cheapest = in(mCost, at, label) < in(mCost, at, cheapest) ? label : cheapest;
            }
            in(primal, at, cheapest) = 1;
        });
    }

    void iterate(double tau) {
        double squaredNorm = 0;
        for (int axis = 0; axis < (mExtent.z > 1 ? 3 : 2); ++axis) {
            squaredNorm += 4 / std::pow(mSides[axis], 2);
        }
        forEachVoxel({{}, mExtent}, [&](Voxel at) { descend(at, tau); });
        forEachVoxel({{}, mExtent}, [&](Voxel at) { ascend(at, 1 / (tau * squaredNorm)); });
    }

    Grid primal;

private:
    double& in(Grid& grid, Voxel at, int plane) const { return grid(at.x, at.z * mExtent.y + at.y, plane); }

    void descend(Voxel at, double tau) {
        std::vector<double> moved;
        for (int label = 0; label < primal.count(); ++label) {
            double divergence = 0;
            for (int axis = 0; axis < 3; ++axis) {
                Voxel before = at;
                const double inflow = --before[axis] < 0 ? 0 : in(mDuals, before, 3 * label + axis);
                divergence += (in(mDuals, at, 3 * label + axis) - inflow) / mSides[axis];
            }
            moved.push_back(in(primal, at, label) + tau * (divergence - in(mCost, at, label)));
        }
        std::vector<double> sums = moved;
        std::ranges::sort(sums, std::greater());
        std::partial_sum(sums.begin(), sums.end(), sums.begin());
        double threshold = -1e9;
        for (int count = 1; count <= primal.count(); ++count) {
            threshold = std::max(threshold, (sums[count - 1] - 1) / count);
        }
        for (int label = 0; label < primal.count(); ++label) {
            const double share = std::max(moved[label] - threshold, 0.0);
            in(mRelaxed, at, label) = 2 * share - std::exchange(in(primal, at, label), share);
        }
    }

    void ascend(Voxel at, double sigma) {
        for (int label = 0; label < primal.count(); ++label) {
            const auto dual = [&](int axis) -> double& { return in(mDuals, at, 3 * label + axis); };
            for (int axis = 0; axis < 3; ++axis) {
                if (Voxel next = at; ++next[axis] < mExtent[axis]) {
                    dual(axis) +=
                        sigma * (in(mRelaxed, next, label) - in(mRelaxed, at, label)) / mSides[axis];
                }
            }
            const double excess =
                std::max(std::hypot(dual(0), dual(1), dual(2)) / (in(mWeight, at, 0) / 2), 1.0);
            for (int axis = 0; axis < 3; ++axis) {
                dual(axis) /= excess;
            }
        }
    }

    Extent mExtent;
    AxisFloats mSides;
    Grid mCost;
    Grid mWeight;
    Grid mRelaxed;
    Grid mDuals;
};

/// As docs/method.md has them, at a smoothness of 1.
Grid costsOfOdds(const Grid& odds) {
    Grid costs = odds;
    forEachPixel(Rect{0, 0, odds.size().width, odds.size().height}, [&](int x, int y) {
        double sum = 0;
        for (int label = 0; label < odds.count(); ++label) {
            sum += std::exp(odds(x, y, label));
        }
        for (int label = 0; label < odds.count(); ++label) {
            costs(x, y, label) = 1.7 * std::log1p((std::log(sum) - odds(x, y, label)) / 1.7);
        }
    });
    return costs;
}

/// The lead in log odds that makes one of two labels so much cheaper.
double leadFor(double advantage) {
    Grid odds({1, 1}, 2);
    while (costsOfOdds(odds)(0, 0, 1) - costsOfOdds(odds)(0, 0, 0) < advantage) {
        odds(0, 0, 0) += 0.002;
    }
    return odds(0, 0, 0);
}

class VoxelSolverTest : public BackendTest {
protected:
    Grid solved(Extent extent, AxisFloats sides, const Grid& odds, const Grid& gradient, int iterations) {
        VoxelSolver solver(backend());
        copy(backend(), ConstFloatPlanes(convert<float>(odds).view()),
             stackedPlanes(solver.reshape(extent, odds.count())));
        std::vector<LabelId> labels(odds.count());
        std::iota(labels.begin(), labels.end(), 1);
        mSchedule.smoothness = 1;
        DeviceRaster<float> slopes = toDevice(gradient);
        const DeviceRaster<LabelId> strokes = upload(backend(), LabelMap(odds.size()));
        solver.start(mSchedule, sides, strokes.view(), planeLabelsOf(labels), {slopes.view(), extent}, 1);
        solver.iterate(iterations);
        return fromDevice(stackedPlanes(solver.solution()));
    }

    /// How much of a shape stays, if each of its voxels has that advantage and all others prefer the rest.
    double shareThatStays(Extent extent, AxisFloats sides, double advantage,
                          const std::function<bool(Voxel)>& isInShape) {
        Grid odds(daub::stacked(extent), 2);
        const double lead = leadFor(advantage);
        int voxels = 0;
        forEachVoxel({{}, extent}, [&](Voxel at) {
            odds(at.x, at.z * extent.y + at.y, 1) = isInShape(at) ? lead : -40;
            voxels += isInShape(at) ? 1 : 0;
        });
        const Grid shape = planesOf(solved(extent, sides, odds, Grid(odds.size()), 600), 1);
        return std::reduce(shape.values().begin(), shape.values().end()) / voxels;
    }

    VoxelSchedule mSchedule{Parameters()};
};

TEST_P(VoxelSolverTest, IteratesAsThePlainSolverDoes) {
    const AxisFloats sides{1, 1.5F, 3};
    for (const Extent extent :
         {Extent{1, 1, 1}, Extent{32, 3, 2}, Extent{1, 9, 5}, Extent{37, 11, 1}, Extent{35, 6, 7}}) {
        for (const int labels : {2, 3, 4, 7}) {
            const Grid odds = randomGrid(daub::stacked(extent), labels, 0, 2, labels);
            const Grid gradient = randomGrid(odds.size(), 1, 0, 2, 9);
            Grid weight = gradient;
            for (double& value : weight.values()) {
                value = 0.35 + 0.65 * std::exp(-value);
            }
            PlainVoxelSolver plain(extent, sides, costsOfOdds(odds), weight);
            for (int iteration = 0; iteration < 12; ++iteration) {
                plain.iterate(mSchedule.tau);
            }
            EXPECT_TRUE(near(solved(extent, sides, odds, gradient, 12), plain.primal, 1e-4))
                << describe(extent) << ", " << labels;
        }
    }
}

TEST_P(VoxelSolverTest, ASheetStaysIfItGainsMoreThanItsTwoFacesCost) {
    for (int axis = 0; axis < 3; ++axis) {
        const AxisFloats sides{1, 2, 4};
        const auto isInSheet = [axis](Voxel at) { return at[axis] == 3; };
        EXPECT_NEAR(shareThatStays({7, 7, 7}, sides, 1.1 * 2 / sides[axis], isInSheet), 1, 0.02) << axis;
        EXPECT_NEAR(shareThatStays({7, 7, 7}, sides, 0.9 * 2 / sides[axis], isInSheet), 0, 0.02) << axis;
    }
}

TEST_P(VoxelSolverTest, ABallNeedsAboutThreeOverItsRadius) {
    // Each of its slices alone would need only two.
    const auto isInBall = [](Voxel at) { return distanceBetween(at, {11, 11, 11}) < 9; };
    EXPECT_GT(shareThatStays({23, 23, 23}, {}, 4.0 / 9, isInBall), 0.85);
    EXPECT_LT(shareThatStays({23, 23, 23}, {}, 2.8 / 9, isInBall), 0.02);
}

DAUB_TEST_ON_BOTH_BACKENDS(VoxelSolverTest);

} // namespace

} // namespace daub::test
