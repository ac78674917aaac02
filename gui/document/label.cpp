#include "gui/document/label.h"

#include "gui/text.h"

#include <algorithm>
#include <array>

namespace daub::gui {
namespace {

QColor toQColor(Rgba colour) {
    const auto [red, green, blue, alpha] = colour;
    return {red, green, blue};
}

} // namespace

Rgba Label::rgba() const {
    return {static_cast<std::uint8_t>(colour.red()), static_cast<std::uint8_t>(colour.green()),
            static_cast<std::uint8_t>(colour.blue()), 255};
}

QColor colourAfter(const std::vector<Label>& labels) {
    // Only so many of the stock colours are safe, but files depend on the rest, which therefore stay.
    constexpr std::array<LabelId, 7> safeStock{1, 2, 3, 4, 5, 6, 7};
    // Each is as far as can be from those before it, for the eyes that see the least difference.
    constexpr QRgb further[] = {0x771144, 0x444400, 0xbbddaa, 0x003399,
                                0x88ffee, 0x885544, 0x8877ff, 0x0000ff};

    std::vector<QColor> safe;
    std::ranges::transform(toLabels(withLabels({}, safeStock)), std::back_inserter(safe), &Label::colour);
    safe.insert(safe.end(), std::begin(further), std::end(further));
    for (const QColor& colour : safe) {
        if (std::ranges::count(labels, colour, &Label::colour) == 0) {
            return colour;
        }
    }
    std::vector<Rgba> taken;
    std::ranges::transform(labels, std::back_inserter(taken), &Label::rgba);
    return toQColor(stockColour(taken));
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
        return Label{info.id, toQString(info.name), toQColor(info.colour)};
    });
    return labels;
}

} // namespace daub::gui
