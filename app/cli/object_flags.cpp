#include "app/cli/object_flags.h"

#include "engine/io/images/pixel_size.h"

#include <algorithm>
#include <limits>

namespace daub::app {

void ObjectFlags::addTo(CLI::App& command) {
    const std::string group = "Objects";
    const CLI::Validator isArea = CLI::Range(0, std::numeric_limits<int>::max()).description("");
    addOption(command, "--split", "ID", mSplit,
              "Separate this label's objects where they touch; may be repeated.")
        ->check(CLI::Range(1, labelIdCount - 1).description(""))
        ->allow_extra_args(false)
        ->take_all()
        ->group(group);
    addOption(command, "--min-area", "N", mMinArea, "Leave out objects of fewer pixels.")
        ->check(isArea)
        ->group(group);
    addOption(command, "--max-area", "N", mMaxArea, "Leave out objects of more pixels; 0 for no limit.")
        ->check(isArea)
        ->group(group);
    command
        .add_flag("--exclude-edge,!--include-edge", mWithoutEdge,
                  "Leave out objects that touch the image's edge.")
        ->group(group);
    addOption(command, "--pixel-size", "LENGTH", mPixelSize,
              "The side of a pixel, such as 0.25um, in place of the file's.")
        ->group(group);
}

void ObjectFlags::applyTo(ObjectSettings& settings) const {
    for (const int id : mSplit) {
        settings.split.set(id);
    }
    ObjectFilter& filter = settings.filter;
    filter = {mMinArea.value_or(filter.minArea), mMaxArea.value_or(filter.maxArea),
              mWithoutEdge.value_or(filter.withoutEdge)};
}

std::optional<Calibration> ObjectFlags::pixelSize() const {
    return mPixelSize ? std::optional(io::parsePixelSize(*mPixelSize)) : std::nullopt;
}

LabelId ObjectFlags::backgroundAmong(std::span<const LabelInfo> labels, LabelId marked) const {
    for (const int id : mSplit) {
        if (id == marked || (!labels.empty() && std::ranges::count(labels, id, &LabelInfo::id) == 0)) {
            throw Error("--split is " + std::to_string(id) +
                        (id == marked ? ", but that is the background" : ", but there is no such label"));
        }
    }
    const auto whole = std::ranges::find_if(
        labels, [&](const LabelInfo& label) { return std::ranges::count(mSplit, label.id) == 0; });
    return marked != unpainted || mSplit.empty() || whole == labels.end() ? marked : whole->id;
}

} // namespace daub::app
