#include "engine/volumes/volume_inputs.h"

#include "engine/compute/formulas/voxel_solver_jobs.h"
#include "engine/data/label_set.h"
#include "engine/volumes/painted_sites.h"
#include "engine/volumes/voxel_bank.h"

#include <cmath>

namespace daub {
namespace {

/// A result must not depend on the memory that happens to be free. Margins weigh more in three dimensions.
std::size_t mostBytesFor(const Volume& volume) {
    return volume.layout().extent.z > 1 ? 4'500'000'000 : 1'200'000'000;
}

Extent tileExtent(const VolumeInputs& inputs, int level) {
    const Extent whole = inputs.volume->whole(level).cuboid.end;
    if (isOnePiece(inputs, level)) {
        return whole;
    }
    const auto cubeOf = [&](int side) { return Cuboid{{}, {side, side, side}}.clippedTo({{}, whole}).end; };
    if (inputs.tile) {
        return cubeOf(*inputs.tile);
    }
    constexpr int step = 32;
    const auto fits = [&](Extent extent) {
        const Voxel middle{(whole.x - extent.x) / 2, (whole.y - extent.y) / 2, (whole.z - extent.z) / 2};
        return bytesToSolve(inputs, level, {middle, middle + extent}) <= mostBytesFor(*inputs.volume);
    };
    int side = step;
    while (cubeOf(side) != whole && fits(cubeOf(side + step))) {
        side += step;
    }
    return cubeOf(side);
}

} // namespace

std::vector<LabelId> VolumeInputs::labels() const {
    LabelSet present;
    for (const std::vector<LabelId>& some :
         {(isKept() ? kept : strokes).labels(), lesson ? lesson->examples.labels : std::vector<LabelId>()}) {
        std::ranges::for_each(some, [&](LabelId id) { present.set(id); });
    }
    return idsIn(present);
}

int VolumeInputs::level() const {
    if (isKept() || parameters.features.detail == 0) {
        return 0;
    }
    return lesson ? lesson->level : workingLevel(*volume, strokes);
}

bool affectsVolumes(const ParameterSpec& spec) {
    constexpr std::array<std::string_view, 7> keys{"alpha",  "classifier",     "detail", "eta",
                                                   "lambda", "max-iterations", "tau"};
    return std::ranges::count(keys, spec.key) > 0;
}

VoxelSchedule::VoxelSchedule(const Parameters& parameters) {
    // The usual smoothness makes a boundary's voxel worth one and a half units of log odds.
    const double relative = std::sqrt(parameters.energy.lambda / EnergySettings().lambda);
    smoothness = static_cast<float>(1.5 * relative);
    tau = static_cast<float>(parameters.solver.tau / 2);
    iterations = std::min(static_cast<int>(20 * std::max(relative, 1.0)), parameters.solver.maxIterations);
}

Extent VoxelSchedule::margin(const Volume& volume, int level) const {
    Extent margin;
    for (int axis = 0; axis < 3; ++axis) {
        margin[axis] =
            1 + static_cast<int>(0.4F * static_cast<float>(iterations) / volume.relativeSides(level)[axis]);
    }
    return margin;
}

std::size_t bytesToSolve(const VolumeInputs& inputs, int level, const Cuboid& cuboid) {
    const Volume& volume = *inputs.volume;
    const Cuboid whole = volume.whole(level).cuboid;
    const Cuboid solved =
        cuboid.withMargin(VoxelSchedule(inputs.parameters).margin(volume, level)).clippedTo(whole);
    const Cuboid read = solved.withMargin(VoxelBank::margin(volume, level)).clippedTo(whole);
    const auto floatsIn = [](const Cuboid& part) {
        return paddedArea(sliceOf(part.extent())) * part.extent().z;
    };
    return sizeof(float) *
           (floatsIn(read) * (VoxelBank::featureCount(volume, level) + VoxelBank::sparePlanes) +
            floatsIn(solved) * ((VoxelState::planesPerLabel + 1) * inputs.labels().size() + 2));
}

bool isOnePiece(const VolumeInputs& inputs, int level) {
    const Cuboid whole = inputs.volume->whole(level).cuboid;
    if (inputs.tile) {
        return *inputs.tile == 0 || *inputs.tile >= std::max({whole.end.x, whole.end.y, whole.end.z});
    }
    return !inputs.survey && bytesToSolve(inputs, level, whole) <= mostBytesFor(*inputs.volume);
}

std::vector<Region> tilesOf(const VolumeInputs& inputs, const Region& region) {
    const Extent tile = tileExtent(inputs, region.level);
    const auto [begin, end] = region.cuboid;
    std::vector<Region> tiles;
    for (int z = begin.z; z < end.z; z += tile.z) {
        for (int y = begin.y; y < end.y; y += tile.y) {
            for (int x = begin.x; x < end.x; x += tile.x) {
                const Voxel corner{x, y, z};
                tiles.push_back(
                    {region.level, region.frame, Cuboid{corner, corner + tile}.clippedTo(region.cuboid)});
            }
        }
    }
    return tiles;
}

} // namespace daub
