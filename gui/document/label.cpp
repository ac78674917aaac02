#include "gui/document/label.h"

#include "gui/text.h"

#include <algorithm>

namespace daub::gui {

Rgba Label::rgba() const {
    return {static_cast<std::uint8_t>(colour.red()), static_cast<std::uint8_t>(colour.green()),
            static_cast<std::uint8_t>(colour.blue()), 255};
}

std::vector<LabelInfo> toLabelInfos(const std::vector<Label>& labels) {
    std::vector<LabelInfo> infos(labels.size());
    std::ranges::transform(labels, infos.begin(), [](const Label& label) {
        return LabelInfo{label.id, label.name.toStdString(), label.rgba()};
    });
    return infos;
}

std::vector<Label> toLabels(const std::vector<LabelInfo>& infos) {
    std::vector<Label> labels(infos.size());
    std::ranges::transform(infos, labels.begin(), [](const LabelInfo& info) {
        const auto [red, green, blue, alpha] = info.colour;
        return Label{info.id, toQString(info.name), QColor(red, green, blue)};
    });
    return labels;
}

} // namespace daub::gui
