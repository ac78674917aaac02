#pragma once

#include "engine/io/project/project.h"

#include <algorithm>
#include <map>
#include <utility>

namespace daub {

/// Carries the deletion of labels to the images that are not shown, and takes it back on an undo.
class LabelDeletions {
public:
    /// In the order of their deletion, since the image in hand was shown.
    const std::vector<LabelId>& ids() const { return mIds; }
    /// The ids of the first `earlier` deletions may be in it as other labels.
    bool affect(const io::EncodedLabels& map, std::size_t earlier = 0) const {
        const auto since = std::span(mIds).subspan(std::min(earlier, mIds.size()));
        return std::ranges::find_first_of(map.labels(), since) != map.labels().end();
    }
    bool haveChanged(std::size_t image) const { return mBefore.contains(image); }

    void apply(const std::vector<LabelId>& ids, std::span<io::ProjectImage> images,
               std::optional<std::size_t> shown) {
        mIds = ids;
        for (const auto& [index, before] : std::exchange(mBefore, {})) {
            io::ProjectImage& entry = images[index];
            std::tie(entry.strokes, entry.frozen, entry.done, entry.withoutResult) =
                std::tie(before.strokes, before.frozen, before.done, before.withoutResult);
        }
        for (std::size_t index = 0; index < images.size(); ++index) {
            io::ProjectImage& entry = images[index];
            if (index == shown || !(affect(entry.strokes) || affect(entry.frozen))) {
                continue;
            }
            mBefore[index] = entry;
            entry.done = entry.withoutResult = false;
            entry.frozen = {};
            if (affect(entry.strokes)) {
                LabelStore remaining = entry.strokes.decode();
                std::ranges::for_each(mIds, [&](LabelId id) { remaining.eraseLabel(id); });
                entry.strokes = io::EncodedLabels(remaining);
            }
        }
    }

private:
    std::vector<LabelId> mIds;
    std::map<std::size_t, io::ProjectImage> mBefore;
};

} // namespace daub
