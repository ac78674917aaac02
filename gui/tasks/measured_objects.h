#pragma once

#include "engine/data/measurements.h"
#include "engine/objects/find_objects.h"
#include "engine/parameters/parameters.h"

namespace daub::gui {

/// A settled result's objects, as the window shows them. It never changes.
struct MeasuredObjects {
    /// Any thread may make one.
    MeasuredObjects(FoundObjects found, LabelMap settled, const ObjectInputs& inputs,
                    const ObjectFilter& filter, std::optional<Calibration> size);

    /// Null unless it passes the filter.
    const Object* find(ObjectId id) const;

    Objects objects; ///< Those that pass the filter, by ascending id.
    std::vector<Measurements> measurements;
    Objects filteredOut;
    std::optional<Calibration> pixelSize;
    std::shared_ptr<const LabelMap> labels;               ///< Without the deleted objects.
    std::array<std::int64_t, labelIdCount> areaChanges{}; ///< What that makes of each label's area.
    std::shared_ptr<const LabelMap> tags;                 ///< As in Scene.
    Roster roster;
};

} // namespace daub::gui
