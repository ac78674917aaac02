#pragma once

#include "engine/io/project/objects_json.h"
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
               std::optional<std::size_t> shown, LabelId background) {
        mIds = ids;
        for (const auto& [index, before] : std::exchange(mBefore, {})) {
            io::ProjectImage& entry = images[index];
            std::tie(entry.strokes, entry.frozen, entry.done, entry.withoutResult) =
                std::tie(before.strokes, before.frozen, before.done, before.withoutResult);
            entry.retouch = before.retouch;
        }
        for (const auto& [index, before] : std::exchange(mImportsBefore, {})) {
            images[index].imported = before;
        }
        for (std::size_t index = 0; index < images.size(); ++index) {
            io::ProjectImage& entry = images[index];
            if (affect(entry.imported)) {
                mImportsBefore[index] =
                    std::exchange(entry.imported, importWithoutThem(entry.imported, background));
            }
            Shared<Retouch> retouch = entry.retouch;
            std::ranges::for_each(mIds, [&](LabelId id) { retouch = withoutLabel(retouch, id); });
            if (index == shown ||
                !(affect(entry.strokes) || affect(entry.frozen) || retouch != entry.retouch)) {
                continue;
            }
            mBefore[index] = entry;
            entry.done = entry.withoutResult = false;
            entry.frozen = {};
            entry.retouch = retouch;
            if (affect(entry.strokes)) {
                LabelStore remaining = entry.strokes.decode();
                std::ranges::for_each(mIds, [&](LabelId id) { remaining.eraseLabel(id); });
                entry.strokes = io::EncodedLabels(remaining);
            }
        }
    }

private:
    io::EncodedLabels importWithoutThem(const io::EncodedLabels& imported, LabelId background) const {
        LabelMap labels = imported.decode().toMap();
        std::ranges::for_each(mIds,
                              [&](LabelId id) { std::ranges::replace(labels.values(), id, background); });
        io::EncodedLabels left{LabelStore(labels)};
        if (const auto kept = imported.decodeObjects(labels.size())) {
            Objects objects = *kept;
            std::erase_if(objects,
                          [&](const Object& object) { return std::ranges::count(mIds, object.label) > 0; });
            left.keepObjects(io::encodeObjects(objects));
        }
        return left;
    }

    std::vector<LabelId> mIds;
    std::map<std::size_t, io::ProjectImage> mBefore;
    std::map<std::size_t, io::EncodedLabels> mImportsBefore;
};

} // namespace daub
