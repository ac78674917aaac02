#include "engine/workspace/label_deletions.h"

#include "engine/io/project/objects_json.h"

#include <algorithm>
#include <utility>

namespace daub {

void LabelDeletions::apply(const std::vector<LabelId>& ids, std::span<io::ProjectImage> images,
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
        if (index == shown || !(affect(entry.strokes) || affect(entry.frozen) || retouch != entry.retouch)) {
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

io::EncodedLabels LabelDeletions::importWithoutThem(const io::EncodedLabels& imported,
                                                    LabelId background) const {
    LabelMap labels = imported.decode().toMap();
    const auto isDeleted = [this](LabelId id) { return std::ranges::count(mIds, id) > 0; };
    const std::shared_ptr<const Objects> kept = imported.decodeObjects(labels.size());
    Objects objects = kept ? *kept : Objects();
    std::erase_if(objects, [&](const Object& object) { return isDeleted(object.label); });
    const auto [width, height] = labels.size();
    vacate(labels, runsWhere({0, 0, width, height}, [&](int x, int y) { return isDeleted(labels(x, y)); }),
           objects, background);
    io::EncodedLabels left{LabelStore(labels)};
    left.keepObjects(io::encodeObjects(objects));
    return left;
}

} // namespace daub
