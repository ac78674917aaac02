#include "engine/volumes/block_plan.h"

#include "engine/base/error.h"
#include "engine/volumes/resampling.h"
#include "engine/volumes/voxel_features.h"

namespace daub {
namespace {

class PartialSource : public ImageSource {
public:
    PartialSource(ImageLayout layout, std::vector<VolumePart> parts)
        : mLayout(std::move(layout)), mParts(std::move(parts)) {}

    const ImageLayout& layout() const override { return mLayout; }

    Raster<float> read(int /*reduction*/, int frame, const Cuboid& cuboid) const override {
        for (const auto& [region, samples] : mParts) {
            if (region.contains({0, frame, cuboid})) {
                return samples->read(0, 0, cuboid.relativeTo(region.cuboid.begin));
            }
        }
        throw Error("a block lacks some of the samples round it");
    }

private:
    ImageLayout mLayout;
    std::vector<VolumePart> mParts;
};

constexpr std::size_t sitesInSquare = sitesAcross * sitesAcross;

/// The solver's own margin spoils a label in a million. With this added, nothing from beyond can reach a
/// block.
Extent addedMargin(const VolumeInputs& inputs, int level) {
    const Extent own = VoxelSchedule(inputs.parameters).margin(*inputs.volume, level);
    return {3 * own.x / 2, 3 * own.y / 2, 3 * own.z / 2};
}

Voxel atFullSize(Voxel voxel, int level) {
    return {voxel.x << level, voxel.y << level, voxel.z};
}

} // namespace

Volume volumeOfParts(const ImageLayout& layout, std::vector<VolumePart> parts, ImageForm form) {
    form.ranges.resize(layout.channels);
    return {std::make_shared<const PartialSource>(layout, std::move(parts)), std::move(form)};
}

BlockPlan::BlockPlan(const ImageLayout& layout, Parameters parameters,
                     std::shared_ptr<const VoxelLesson> lesson)
    : mInputs{std::make_shared<const Volume>(volumeOfParts(layout)),
              LabelStore(sliceOf(layout.extent), layout.slices()), std::move(parameters), std::move(lesson)},
      mLevel(mInputs.level()) {
    if (mInputs.lesson->examples.bank.count() != VoxelBank::featureCount(*mInputs.volume, mLevel)) {
        throw Error("the model was learnt from images with other channels, or with voxels of another shape");
    }
}

std::vector<Region> BlockPlan::surveyed() const {
    const Volume& volume = *mInputs.volume;
    std::vector<Region> regions = formPatches(volume.layout());
    const std::vector<Site> sites = surveySites(volume, mLevel);
    for (std::size_t first = 0; first < sites.size(); first += sitesInSquare) {
        Cuboid bounds;
        for (const Site& site : std::span(sites).subspan(first, sitesInSquare)) {
            bounds = bounds.joinedWith(Cuboid::of(site.voxel));
        }
        bounds = bounds.withMargin(VoxelBank::margin(volume, mLevel));
        regions.push_back({0, sites[first].frame,
                           Cuboid{atFullSize(bounds.begin, mLevel), atFullSize(bounds.end, mLevel)}.clippedTo(
                               volume.whole().cuboid)});
    }
    return regions;
}

VolumeSurvey BlockPlan::survey(const BackendChoice& backends, const std::vector<VolumePart>& parts,
                               const Monitor& monitor) const {
    const ImageLayout& layout = mInputs.volume->layout();
    const Volume volume = volumeOfParts(layout, parts, formOf(PartialSource(layout, parts)));
    const std::vector<Site> sites = surveySites(volume, mLevel);
    Raster<float> row({static_cast<int>(sites.size()), 1}, VoxelBank::featureCount(volume, mLevel));
    runWithFallback(backends, [&](Backend& backend) {
        VoxelFeatures features(backend, volume);
        for (std::size_t first = 0; first < sites.size(); first += sitesInSquare) {
            monitor(static_cast<double>(first) / static_cast<double>(sites.size()));
            copyPixels(features.at(mLevel, std::span(sites).subspan(first, sitesInSquare)).view(),
                       row.view().crop({static_cast<int>(first), 0, sitesInSquare, 1}));
        }
    });
    return {volume.form(), std::move(row)};
}

Extent BlockPlan::overlap() const {
    const Volume& volume = *mInputs.volume;
    // A block need not end where a coarse pixel does, and is enlarged from the one beyond that too.
    const int rounding = mLevel > 0 ? 2 : 0;
    return atFullSize(VoxelSchedule(mInputs.parameters).margin(volume, mLevel) +
                          VoxelBank::margin(volume, mLevel) + addedMargin(mInputs, mLevel) +
                          Voxel{rounding, rounding, 0},
                      mLevel);
}

LabelMap BlockPlan::labels(const BackendChoice& backends, const VolumeSurvey& survey, const VolumePart& part,
                           const Cuboid& block, const Monitor& monitor) const {
    VolumeInputs inputs = mInputs;
    inputs.volume =
        std::make_shared<const Volume>(volumeOfParts(mInputs.volume->layout(), {part}, survey.form));
    inputs.survey = std::make_shared<const Raster<float>>(survey.features);
    const Rect area = block.area();
    const Cuboid whole = inputs.volume->whole(mLevel).cuboid;
    const Rect coarse = coarseAreaFor(area, mLevel, sliceOf(whole.end));
    const Cuboid wanted =
        Cuboid{{coarse.x, coarse.y, block.begin.z}, {coarse.right(), coarse.bottom(), block.end.z}}
            .withMargin(addedMargin(inputs, mLevel))
            .clippedTo(whole);
    VolumeSegmenter segmenter(backends);
    segmenter.setInputs(std::move(inputs));
    const LabelMap solved = segmenter.solve({{mLevel, part.region.frame, wanted}}, monitor).labels;
    LabelMap labels(area.size(), block.extent().z);
    for (int z = 0; z < labels.count(); ++z) {
        enlargeLabels(solved.view().slice(block.begin.z - wanted.begin.z + z),
                      {wanted.begin.x, wanted.begin.y}, mLevel, {area.x, area.y}, labels.view().slice(z));
    }
    return labels;
}

} // namespace daub
