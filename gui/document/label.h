#pragma once

#include "engine/label_info.h"

#include <QColor>
#include <QString>

#include <vector>

namespace daub::gui {

struct Label {
    LabelId id = unpainted;
    QString name;
    QColor colour;

    Rgba rgba() const;
    bool operator==(const Label&) const = default;
};

/// For a label that the user adds. The first fifteen stay apart under protanopia, deuteranopia and
/// tritanopia.
QColor colourAfter(const std::vector<Label>& labels);

std::vector<LabelInfo> toLabelInfos(const std::vector<Label>& labels);
std::vector<Label> toLabels(const std::vector<LabelInfo>& infos);

} // namespace daub::gui
