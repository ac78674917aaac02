#include "engine/compute/formulas/voxel_bank_jobs.h"
#include "engine/volumes/voxel_bank.h"
#include "engine/volumes/voxel_blur.h"
#include "tests/support/backend_test.h"
#include "tests/volumes/phantoms.h"

namespace daub::test {
namespace {

class VoxelBankTest : public BackendTest {};

TEST_P(VoxelBankTest, ABlurHasItsVarianceInSpaceWhateverTheVoxelsShape) {
    const Extent extent{41, 41, 41};
    const AxisFloats sides{1, 1.5F, 2};
    for (const float variance : {0.5F, 1.0F, 4.0F, 16.0F, 64.0F}) {
        Grid spot(daub::stacked(extent));
        spot(20, 20 * 41 + 20) = 1;
        DeviceRaster<float> values = toDevice(spot);
        DeviceRaster<float> spare = poisoned(spot.size(), 2);
        VoxelBlur(variance, sides)
            .apply(backend(), {values.view(), extent}, {spare.view(), extent}, {values.view(), extent});
        const Grid blurred = fromDevice(values.view());
        for (int axis = 0; axis < 3; ++axis) {
            double moment = 0;
            forEachVoxel({{}, extent}, [&](Voxel at) {
                moment += blurred(at.x, at.z * 41 + at.y) * std::pow((at[axis] - 20.0) * sides[axis], 2);
            });
            EXPECT_NEAR(moment / variance, 1, 1e-4) << variance << " along " << axis;
        }
    }
}

TEST_P(VoxelBankTest, TheCurvaturesOfATurnedQuadricAreItsOwn) {
    const Extent extent{5, 5, 5};
    for (const auto& curvatures :
         {std::array{3.0, -2.0, 0.5}, std::array{1.0, -1.0, 1.0}, std::array{2.0, 0.0, 0.0}}) {
        Grid quadric(daub::stacked(extent));
        forEachVoxel({{}, extent}, [&](Voxel at) {
            const auto [x, y, z] = at;
            const std::array turned{(x + 2 * y + 2 * z) / 3.0, (2 * x + y - 2 * z) / 3.0,
                                    (2 * x - 2 * y + z) / 3.0};
            for (int axis = 0; axis < 3; ++axis) {
                quadric(x, 5 * z + y) += curvatures[axis] * turned[axis] * turned[axis] / 2;
            }
        });
        DeviceRaster<float> smooth = toDevice(quadric);
        const VoxelBlock shapes(backend(), extent, 5);
        runOnVoxels(backend(),
                    VoxelShapeJob<false>{
                        {smooth.view(), extent}, {1, 1, 1}, {}, shapes.voxels(), shapes.voxels().planes(4)},
                    extent);
        const Grid found = fromDevice(stackedPlanes(shapes.voxels()));
        for (int index = 0; index < 3; ++index) {
            EXPECT_NEAR(found(2, 12, 1 + index), curvatures[index], 0.01);
        }
    }
}

TEST_P(VoxelBankTest, AVoxelsFeaturesDoNotDependOnItsRegion) {
    for (const double gap : {1.0, 3.0, 12.0}) {
        const auto volume =
            phantomOf({.extent = {90, 80, 75}, .spacing = Spacing{{1, 1, gap}}}, latticeLabel, 0.1F);
        const Cuboid part{{40, 38, 36}, {47, 42, 39}};
        const auto sliceFrom = [&](const Region& region) {
            return fromDevice(VoxelBank(backend(), *volume, region).featuresIn(part).slices(1, 1));
        };
        EXPECT_TRUE(near(sliceFrom({0, 0, part}), sliceFrom(volume->whole()), 1e-5)) << gap;
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(VoxelBankTest);

} // namespace

} // namespace daub::test
