#pragma once

#include "engine/planes.h"

#include <QColor>
#include <QString>

#include <vector>

namespace daub::gui {

struct Label {
    LabelId id = unpainted;
    QString name;
    QColor colour;

    bool operator==(const Label&) const = default;
};

/// A label named after its id, in the first stock colour that none of `others` has.
Label makeLabel(LabelId id, const std::vector<Label>& others);

} // namespace daub::gui
