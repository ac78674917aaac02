#include "gui/tasks/measured_objects.h"

#include "gui/canvas/object_tags.h"

#include <algorithm>

namespace daub::gui {

MeasuredObjects::MeasuredObjects(FoundObjects found, LabelMap settled, const ObjectInputs& inputs,
                                 const ObjectFilter& filter, std::optional<Calibration> size)
    : pixelSize(std::move(size)), roster(std::move(found.roster)) {
    if (inputs.background != unpainted) {
        forEachPixel(found.deleted, [&](int x, int y) { --areaChanges[settled(x, y)]; });
        vacate(settled, found.deleted, found.objects, inputs.background);
        forEachPixel(found.deleted, [&](int x, int y) { ++areaChanges[settled(x, y)]; });
    }
    for (Object& object : found.objects) {
        (filter.accepts(object, settled.size()) ? objects : filteredOut).push_back(std::move(object));
    }
    measurements = measure(objects, *inputs.image, pixelSize);
    tags = std::make_shared<const LabelMap>(
        tagsOf(objects, filteredOut, found.deleted, dividedLabels(inputs), settled.size()));
    labels = std::make_shared<const LabelMap>(std::move(settled));
}

const Object* MeasuredObjects::find(ObjectId id) const {
    const auto found = std::ranges::lower_bound(objects, id, {}, &Object::id);
    return found != objects.end() && found->id == id ? &*found : nullptr;
}

} // namespace daub::gui
