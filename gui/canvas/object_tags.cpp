#include "gui/canvas/object_tags.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace daub::gui {

LabelMap tagsOf(const Objects& objects, const Objects& filteredOut, const Runs& deleted,
                const LabelSet& mayTouch, Size image) {
    constexpr std::uint8_t filteredTag = 254;
    constexpr std::uint8_t deletedTag = 255;
    LabelMap tags(image);
    fill(tags, deleted, deletedTag);
    for (const Object& object : filteredOut) {
        fill(tags, object.runs, filteredTag);
    }
    std::array<std::vector<Rect>, filteredTag> boxesByTag;
    for (const Object* object : inDrawingOrder(objects)) {
        if (!mayTouch[object->label]) {
            continue;
        }
        auto tag = static_cast<std::uint8_t>(1 + object->id % (filteredTag - 1));
        const auto isBeside = [&](const PixelRun& run) {
            const Rect around = Rect{run.begin, run.y, run.end - run.begin, 1}.withMargin(1).clippedTo(image);
            return std::memchr(&tags(around.x, around.y), tag, around.width) != nullptr ||
                   std::memchr(&tags(around.x, around.bottom() - 1), tag, around.width) != nullptr ||
                   tags(around.x, run.y) == tag || tags(around.right() - 1, run.y) == tag;
        };
        const Rect box = boxOf(object->runs);
        const auto isNear = [&](Rect other) {
            return box.y <= other.bottom() && other.y <= box.bottom() && box.x <= other.right() &&
                   other.x <= box.right();
        };
        for (int tries = 1; tries < filteredTag && std::ranges::any_of(boxesByTag[tag], isNear) &&
                            std::ranges::any_of(object->runs, isBeside);
             ++tries) {
            tag = 1 + tag % (filteredTag - 1);
        }
        fill(tags, object->runs, tag);
        boxesByTag[tag].push_back(box);
    }
    return tags;
}

} // namespace daub::gui
