#include "engine/volumes/slice_completer.h"

#include "engine/base/scramble.h"
#include "engine/data/runs.h"
#include "engine/stages/segmenter.h"
#include "engine/volumes/resampling.h"
#include "engine/volumes/site_lottery.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace daub {

std::vector<SliceCompleter::Slice> SliceCompleter::bestPainted(const LabelStore& strokes, int level) const {
    constexpr std::size_t mostSlices = 3;
    constexpr std::size_t mostPixels = 600'000;
    constexpr int surroundings = 64;
    std::map<int, Cuboid> bounds;
    for (const Cuboid& part : strokes.paintedParts()) {
        bounds[part.begin.z] = bounds[part.begin.z].joinedWith(part);
    }
    const std::vector<LabelId> all = strokes.labels();
    const int depth = mVolume.layout().extent.z;
    std::multimap<std::ptrdiff_t, Slice> byBlankness;
    for (const auto& [slice, painted] : bounds) {
        const Rect area = coarseAreaFor(painted.area(), level, sliceOf(mVolume.whole(level).cuboid.end))
                              .withMargin(surroundings)
                              .clippedTo(sliceOf(mVolume.whole(level).cuboid.end));
        if (area.size().area() > mostPixels) {
            continue;
        }
        LabelMap ids(area.size());
        strokes.readCoarse(area, level, ids.view(), slice);
        if (std::ranges::all_of(all, [&](LabelId id) {
                return std::memchr(ids.values().data(), id, ids.values().size()) != nullptr;
            })) {
            const std::ptrdiff_t blankness =
                std::ranges::count(ids.values(), unpainted) - std::ssize(ids.values());
            byBlankness.emplace(
                blankness, Slice{{level, slice / depth, Cuboid::of(area, slice % depth)}, std::move(ids)});
        }
        if (byBlankness.size() > mostSlices) {
            byBlankness.erase(std::prev(byBlankness.end()));
        }
    }
    std::vector<Slice> best;
    best.reserve(byBlankness.size());
    for (auto& [blankness, slice] : byBlankness) {
        best.push_back(std::move(slice));
    }
    return best;
}

std::vector<Site> SliceCompleter::complete(const LabelStore& strokes, int level, std::size_t most) {
    std::vector<Slice> slices = bestPainted(strokes, level);
    for (Slice& slice : slices) {
        const auto known = std::ranges::find_if(mSlices, [&](const Slice& earlier) {
            return earlier.region == slice.region && earlier.strokes == slice.strokes;
        });
        if (known != mSlices.end()) {
            slice.labels = known->labels;
            continue;
        }
        Inputs inputs{std::make_shared<const Image>(mVolume.section(slice.region)), LabelStore(slice.strokes),
                      presets().front().parameters};
        inputs.parameters.encoders = Encoders::None;
        Segmenter segmenter({mBackend, nullptr, {}});
        segmenter.setInputs(std::move(inputs));
        slice.labels = segmenter.labels();
    }
    mSlices = std::move(slices);

    std::vector<SiteLottery> lotteries(labelIdCount, SiteLottery(most));
    for (const Slice& slice : mSlices) {
        const Voxel corner = slice.region.cuboid.begin;
        forEachPixel(slice.region.cuboid.area(), [&](int x, int y) {
            const LabelId label = slice.labels(x - corner.x, y - corner.y);
            lotteries[label].enter(
                static_cast<double>(scramble(scramble(Point{x, y}) + corner.z + slice.region.frame)),
                {{x, y, corner.z}, slice.region.frame, label});
        });
    }
    std::vector<Site> sites;
    for (SiteLottery& lottery : lotteries) {
        lottery.addWinnersTo(sites);
    }
    return sites;
}

} // namespace daub
