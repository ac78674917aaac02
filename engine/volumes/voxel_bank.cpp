#include "engine/volumes/voxel_bank.h"

#include "engine/compute/formulas/voxel_bank_jobs.h"
#include "engine/volumes/voxel_blur.h"

#include <cmath>
#include <utility>

namespace daub {
namespace {

constexpr int voxelScales = 5;
/// What each blur adds to the one before, and the deviations that those add up to.
constexpr std::array<float, voxelScales> addedVariances{0.5F, 1, 4, 16, 64};
constexpr std::array<float, voxelScales> voxelDeviations{0.707F, 1.225F, 2.345F, 4.637F, 9.247F};
/// All scales but the first give shapes, and those up to this one textures.
constexpr int lastTextureScale = 3;
/// Many channels tell labels apart by themselves, and would take much memory.
constexpr int fewColours = 5;

/// Whether slices lie too far apart for curvatures of that scale.
bool isFlat(const Volume& volume, int level, int scale) {
    return volume.layout().extent.z == 1 ||
           volume.relativeSides(level)[2] > std::max(voxelDeviations[scale], 2.0F);
}

/// Whether slices lie too far apart to be blurred together, but near enough to tell something about each
/// other.
bool hasNeighbours(const Volume& volume, int level) {
    constexpr float furthest = 40;
    return volume.layout().extent.z > 1 && isFlat(volume, level, 3) &&
           volume.relativeSides(level)[2] <= furthest;
}

Voxel differenceStep(int scale, AxisFloats sides) {
    const auto along = [&](int axis) {
        return std::max(static_cast<int>(voxelDeviations[scale] / (2 * sides[axis])), 1);
    };
    return {along(0), along(1), along(2)};
}

/// The scales at which the colours other than the lightness are kept.
bool keepsColours(int colours, int scale) {
    return scale == 2 || (colours <= fewColours && (scale == 0 || scale == 3));
}

/// Fills a bank's planes in turn.
class VoxelBankFiller {
public:
    VoxelBankFiller(Backend& backend, const FloatVoxels& planes, AxisFloats sides, int filled)
        : mBackend(backend), mPlanes(planes), mSides(sides),
          mSpare(backend, planes.extent, VoxelBank::sparePlanes), mFilled(filled) {}

    /// Returns the Gaussians, which their differences from the last one follow.
    FloatVoxels addLevels(FloatVoxels smooth) {
        const FloatVoxels gaussians = take(voxelScales);
        for (int scale = 0; scale < voxelScales; ++scale) {
            blur(smooth, scale, gaussians.planes(scale));
            smooth = gaussians.planes(scale);
        }
        // These do not change with a slice's exposure.
        for (int scale = 0; scale + 1 < voxelScales; ++scale) {
            mBackend.run(SubtractJob{stackedPlanes(gaussians.planes(scale)), stackedPlanes(smooth),
                                     stackedPlanes(take(1))},
                         stacked(mPlanes.extent));
        }
        return gaussians;
    }

    void addShapes(const FloatVoxels& smooth, int scale, bool flat) {
        const Voxel step = differenceStep(scale, mSides);
        std::array<float, 3> gains{};
        for (int axis = 0; axis < 3; ++axis) {
            gains[axis] = voxelDeviations[scale] / (static_cast<float>(step[axis]) * mSides[axis]);
        }
        const FloatVoxels shapes = take(flat ? 3 : 4);
        const bool hasTexture = scale <= lastTextureScale;
        const FloatVoxels parts = mSpare.voxels().planes(2, flat ? 4 : 1);
        if (flat) {
            runOnVoxels(mBackend, VoxelShapeJob<true>{smooth, step, axisFloats(gains), shapes, parts},
                        smooth.extent);
        } else {
            runOnVoxels(mBackend, VoxelShapeJob<false>{smooth, step, axisFloats(gains), shapes, parts},
                        smooth.extent);
        }
        if (!hasTexture) {
            return;
        }
        blur(shapes.planes(0), scale + 1, take(1));
        if (!flat) {
            blur(parts, scale, take(1));
            return;
        }
        // Directions that disagree cancel in the blur, so this tells lines and edges from grain.
        for (int part = 0; part < parts.count; ++part) {
            blur(parts.planes(part), scale + 1, parts.planes(part));
        }
        const FloatPlanes lengths = stackedPlanes(take(2));
        mBackend.run(PairLengthsJob{stackedPlanes(parts), lengths}, lengths.size, lengths.count);
    }

    void addColour(FloatVoxels smooth, int colours) {
        for (int scale = 0; scale <= 3; ++scale) {
            const FloatVoxels blurred = keepsColours(colours, scale) ? take(1) : mSpare.voxels().planes(2);
            blur(smooth, scale, blurred);
            smooth = blurred;
        }
    }

    void addNeighbours(const FloatVoxels& gaussians) {
        for (const int plane : {3, voxelScales + 2, voxelScales + 3}) {
            runOnVoxels(mBackend, SpreadAcrossRowsJob{gaussians.planes(plane), {0, 0, 1}, 0.5F, 0, take(1)},
                        mPlanes.extent);
        }
    }

    void addFineTexture(const FloatVoxels& gradient) { blur(gradient, 1, take(1)); }

private:
    FloatVoxels take(int count) { return mPlanes.planes(std::exchange(mFilled, mFilled + count), count); }
    void blur(const FloatVoxels& source, int scale, const FloatVoxels& target) {
        VoxelBlur(addedVariances[scale], mSides).apply(mBackend, source, mSpare.voxels(), target);
    }

    Backend& mBackend;
    FloatVoxels mPlanes;
    AxisFloats mSides;
    VoxelBlock mSpare;
    int mFilled;
};

} // namespace

int colourCount(const Volume& volume) {
    return volume.layout().channels == 1 ? 1 : 1 + volume.layout().channels;
}

void takeColours(Backend& backend, const Raster<float>& samples, const ImageForm& form,
                 const FloatVoxels& colours) {
    const FloatPlanes planes = stackedPlanes(colours);
    const int first = planes.count - samples.count();
    copy(backend, samples.view(), planes.slice(first, samples.count()));
    for (int channel = 0; channel < samples.count(); ++channel) {
        const auto [low, high] = form.ranges[channel];
        backend.run(TakeChannelJob{planes.slice(first + channel), low, 1 / (high - low),
                                   1 / static_cast<float>(samples.count()), channel == 0, planes.slice(0)},
                    planes.size);
    }
    for (int colour = 1; colour < planes.count; ++colour) {
        backend.run(SubtractJob{planes.slice(colour), planes.slice(0), planes.slice(colour)}, planes.size);
    }
}

int VoxelBank::featureCount(const Volume& volume, int level) {
    const int colours = colourCount(volume);
    int count = firstColour + colours + 2 * voxelScales + (hasNeighbours(volume, level) ? 3 : 0);
    for (int scale = 0; scale < voxelScales; ++scale) {
        count += scale == 0 ? 0 : scale <= lastTextureScale ? 6 : isFlat(volume, level, scale) ? 3 : 4;
        count += keepsColours(colours, scale) ? colours - 1 : 0;
    }
    return count;
}

Extent VoxelBank::margin(const Volume& volume, int level) {
    // Nothing reaches further than the last scale's differences.
    Extent margin = differenceStep(voxelScales - 1, axisFloats(volume.relativeSides(level)));
    for (const float variance : addedVariances) {
        margin = margin + VoxelBlur(variance, axisFloats(volume.relativeSides(level))).reach();
    }
    return margin;
}

VoxelBank::VoxelBank(Backend& backend, const Volume& volume, const Region& region) : mRegion(region) {
    const int level = region.level;
    const Cuboid read = region.cuboid.withMargin(margin(volume, level)).clippedTo(volume.whole(level).cuboid);
    mOrigin = read.begin;
    mBlock.reshape(backend, read.extent(), featureCount(volume, level));
    const FloatVoxels colours = mBlock.voxels().planes(firstColour, colourCount(volume));
    takeColours(backend, volume.read({level, region.frame, read}), volume.form(), colours);

    const AxisFloats sides = axisFloats(volume.relativeSides(level));
    const FloatVoxels gradient = mBlock.voxels().planes(gradientPlane);
    runOnVoxels(backend, VoxelGradientJob{colours, {1 / sides.x, 1 / sides.y, 1 / sides.z}, gradient},
                read.extent());
    VoxelBankFiller filler(backend, mBlock.voxels(), sides, firstColour + colours.count);
    filler.addFineTexture(gradient);
    const FloatVoxels gaussians = filler.addLevels(colours.planes(0));
    for (int scale = 1; scale < voxelScales; ++scale) {
        filler.addShapes(gaussians.planes(scale), scale, isFlat(volume, level, scale));
    }
    if (hasNeighbours(volume, level)) {
        filler.addNeighbours(gaussians);
    }
    for (int colour = 1; colour < colours.count; ++colour) {
        filler.addColour(colours.planes(colour), colours.count);
    }
}

} // namespace daub
