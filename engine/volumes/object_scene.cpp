#include "engine/volumes/object_scene.h"

#include "engine/compute/formulas/voxel_cue_jobs.h"
#include "engine/data/label_set.h"
#include "engine/volumes/voxel_bank.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace daub {
namespace {

/// The root mean square distance of a label's sites in one frame from their middle.
float spreadOfSites(std::span<const Site> sites, LabelId label, int frame,
                    const std::array<float, 3>& sides) {
    double variance = 0;
    for (int axis = 0; axis < 3; ++axis) {
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (const Site& site : sites) {
            if (site.label == label && site.frame == frame) {
                const double place = sides[axis] * static_cast<double>(site.voxel[axis]);
                count += 1;
                sum += place;
                squares += place * place;
            }
        }
        variance += count > 0 ? (squares - sum * sum / count) / count : 0;
    }
    return static_cast<float>(std::sqrt(std::max(variance, 0.0)));
}

int keyFrameOf(std::span<const Site> sites) {
    std::map<int, LabelSet> byFrame;
    for (const Site& site : sites) {
        byFrame[site.frame].set(site.label);
    }
    return std::ranges::max_element(byFrame, {}, [](const auto& entry) { return entry.second.count(); })
        ->first;
}

class PaintedColours {
public:
    PaintedColours(const Examples& examples, int colours)
        : mValues(examples.bank), mBounds(labelBounds(examples)) {
        mColours =
            FloatVoxels(mValues.view(), {mValues.size().width, 1, 1}).planes(VoxelBank::firstColour, colours);
        const int labels = static_cast<int>(mBounds.size()) - 1;
        table = Raster<float>({ColourKernels::count + 2, labels}, colours);
        for (int label = 0; label < labels; ++label) {
            for (int colour = 0; colour < colours; ++colour) {
                fillRow(label, colour);
            }
            table(ColourKernels::count + 1, label) = 1.0F / ColourKernels::count;
            std::vector<float> own = typicalities(label, label);
            const auto usual = own.begin() + std::ssize(own) * 3 / 5;
            std::ranges::nth_element(own, usual);
            table(ColourKernels::count + 1, label) /= std::max(*usual, 0.01F);
        }
    }

    /// How typical of one label the other's paint is, over how typical its own is.
    float likeness(int label, int other) const {
        const auto meanOf = [](const std::vector<float>& values) {
            return std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
        };
        return meanOf(typicalities(label, other)) / meanOf(typicalities(label, label));
    }

    Raster<float> table;

private:
    void fillRow(int label, int colour) {
        const int count = mBounds[label + 1] - mBounds[label];
        std::vector<float> values(&mColours(mBounds[label], 0, 0, colour),
                                  &mColours(mBounds[label + 1], 0, 0, colour));
        // One channel's quantiles stand for its distribution better than chance picks do.
        if (mColours.count == 1) {
            std::ranges::sort(values);
        }
        for (int kernel = 0; kernel < ColourKernels::count; ++kernel) {
            table(kernel, label, colour) = values[(2 * kernel + 1) * count / (2 * ColourKernels::count)];
        }
        std::ranges::sort(values);
        constexpr float widthInQuartiles = 0.6F;
        constexpr float leastWidth = 0.004F;
        const float quartiles = values[3 * count / 4] - values[count / 4];
        table(ColourKernels::count, label, colour) =
            1 / std::max(widthInQuartiles * quartiles * std::sqrt(static_cast<float>(mColours.count)),
                         leastWidth);
    }

    std::vector<float> typicalities(int label, int painted) const {
        std::vector<float> values;
        for (int column = mBounds[painted]; column < mBounds[painted + 1]; ++column) {
            values.push_back(ColourKernels{table.view()}.typicality(mColours, {column, 0, 0}, label));
        }
        return values;
    }

    Raster<float> mValues;
    std::vector<int> mBounds;
    FloatVoxels mColours;
};

} // namespace

std::optional<ObjectScene> objectSceneOf(const Volume& volume, int level, std::span<const Site> sites,
                                         const Examples& examples, const std::vector<LabelId>& labels,
                                         const Parameters& parameters) {
    if (parameters.density.alpha == 0) {
        return std::nullopt;
    }
    ObjectScene scene{.keyFrame = keyFrameOf(sites)};
    std::vector<float> spreads;
    spreads.reserve(labels.size());
    for (const LabelId label : labels) {
        spreads.push_back(spreadOfSites(sites, label, scene.keyFrame, volume.relativeSides(level)));
    }
    scene.surround = static_cast<int>(std::ranges::max_element(spreads) - spreads.begin());
    const float widest = std::exchange(spreads[scene.surround], 0);
    constexpr float leastSpread = 3;
    scene.spread = std::max(std::ranges::max(spreads), leastSpread);

    // Position counts if each object's strokes keep together, and colour alone cannot tell some labels apart.
    constexpr float compactShare = 0.55F;
    constexpr float confusingLikeness = 0.35F;
    const bool isChosen = !parameters.features.classifier;
    // On a slide, people paint a kind of tissue in one place and mean it everywhere.
    if (!isChosen && (scene.spread > compactShare * widest || volume.layout().slices() == 1)) {
        return std::nullopt;
    }
    const PaintedColours colours(examples, colourCount(volume));
    bool areConfusable = isChosen;
    for (int label = 0; label < std::ssize(labels); ++label) {
        for (int other = 0; other < std::ssize(labels) && label != scene.surround && !areConfusable;
             ++other) {
            areConfusable = other != label && colours.likeness(label, other) >= confusingLikeness;
        }
    }
    scene.kernels = colours.table;
    scene.kernels(ColourKernels::count + 1, scene.surround) = 0;
    return areConfusable ? std::optional(std::move(scene)) : std::nullopt;
}

} // namespace daub
