#include "engine/volumes/section_solver.h"

#include "engine/base/error.h"
#include "engine/compute/formulas/field_jobs.h"
#include "engine/volumes/resampling.h"
#include "engine/volumes/voxel_doubts.h"

namespace daub {

bool isKeptWhole(const Volume& volume) {
    constexpr std::size_t mostVoxels = 1 << 28;
    const Extent extent = volume.layout().extent;
    return extent.z > 1 && voxelsIn(extent) <= mostVoxels && volume.levelWithin(largestWholeSlice) == 0;
}

void SectionSolver::beginWhole() {
    mIsOnWhole = true;
    mSegmenter.begin({mSegmenter.inputs().volume->whole(0, mSection.frame), true});
}

void SectionSolver::setInputs(VolumeInputs inputs, const Region& section) {
    const bool isEdit = inputs != mSegmenter.inputs();
    const bool isSameFrame = !isEdit && section.frame == mSection.frame;
    if (isSameFrame && (section == mSection || mWhole)) {
        mSection = section;
        return;
    }
    mSection = section;
    mInSight.reset();
    mWhole.reset();
    mIsOnWhole = false;
    mSegmenter.setInputs(std::move(inputs));
    const VolumeInputs& taken = mSegmenter.inputs();
    if (!taken.volume || (taken.labels().size() < 2 && !taken.isKept())) {
        return;
    }
    mLevel = isEdit ? taken.level() : mLevel;
    // Other volumes' examples mean nothing at another level.
    const int level = std::max(section.level, mLevel);
    if (taken.lesson && level != mLevel) {
        throw Error("zoom in to see what the other images' strokes give, or paint two labels here");
    }
    const Rect area = coarseAreaFor(section.cuboid.area(), level - section.level,
                                    sliceOf(taken.volume->whole(level).cuboid.end));
    mSegmenter.begin({{level, section.frame, Cuboid::of(area, section.cuboid.begin.z)}, true, true});
    if (!mSegmenter.isBusy()) {
        advance(1);
    }
}

void SectionSolver::advance(int /*iterationLimit*/) {
    if (mSegmenter.isBusy()) {
        mSegmenter.advance();
    }
    if (mSegmenter.isBusy()) {
        return;
    }
    if (!mIsOnWhole && !mInSight) {
        mInSight = mSegmenter.take();
        if (isKeptWhole(*mSegmenter.inputs().volume)) {
            beginWhole();
        }
    }
    if (mIsOnWhole && !mWhole && !mSegmenter.isBusy()) {
        mWhole = std::make_shared<const RegionLabels>(mSegmenter.take());
    }
}

Progress SectionSolver::progress() const {
    return mSegmenter.isBusy() || hasResult() ? mSegmenter.progress() : Progress();
}

LabelMap SectionSolver::inSection(const LabelMap& planes, std::optional<Rect> part) const {
    const Region& solved = best().region;
    const Voxel corner = mSection.cuboid.begin + (part ? Voxel{part->x, part->y, 0} : Voxel());
    LabelMap section(part.value_or(mSection.cuboid.area()).size());
    enlargeLabels(planes.view().slice(corner.z - solved.cuboid.begin.z),
                  {solved.cuboid.begin.x, solved.cuboid.begin.y}, solved.level - mSection.level,
                  {corner.x, corner.y}, section.view());
    return section;
}

Frame SectionSolver::frame(const FrameRequest& request) {
    Frame frame;
    frame.device = device();
    if (!hasResult()) {
        return frame;
    }
    frame.labels.emplace().host = inSection(best().labels);
    for (const LabelId id : frame.labels->host.values()) {
        ++frame.areas[id];
    }
    if (request.field == Field::Uncertainty) {
        const LabelMap doubt = inSection(best().doubt);
        Raster<Rgba>& greys = frame.field.emplace().host = Raster<Rgba>(doubt.size());
        std::ranges::transform(doubt.values(), greys.values().begin(),
                               [](std::uint8_t chance) { return greyPixel(chance / 255.0F); });
    }
    return frame;
}

std::optional<Probe> SectionSolver::probe(Point pixel) {
    if (!hasResult() || !mSection.cuboid.area().size().contains(pixel)) {
        return std::nullopt;
    }
    return Probe{.result = inSection(best().labels, Rect{pixel.x, pixel.y, 1, 1})(0, 0), .labels = {}};
}

LabelMap SectionSolver::labels() {
    while (mSegmenter.isBusy()) {
        advance(1);
    }
    if (!hasResult()) {
        throw Error("nothing is painted");
    }
    return inSection(best().labels);
}

std::vector<Doubt> SectionSolver::doubts(int most) {
    labels();
    if (mWhole) {
        return findVoxelDoubts(mWhole->doubt, mSegmenter.inputs().volume->relativeSides(0), most);
    }
    std::vector<Doubt> found = findVoxelDoubts(inSection(best().doubt), {1, 1, 1}, most);
    std::ranges::for_each(found, [](Doubt& doubt) { doubt.z.reset(); });
    return found;
}

} // namespace daub
