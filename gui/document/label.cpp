#include "gui/document/label.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <cmath>

namespace daub::gui {
namespace {

QColor stockColour(std::size_t index) {
    // Okabe and Ito's set, which stays distinct under the common kinds of colour blindness.
    constexpr std::array<QRgb, 7> distinct{0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442,
                                           0xcc79a7, 0x0072b2, 0xd55e00};
    if (index < distinct.size()) {
        return QColor(distinct[index]);
    }

    // Beyond it, successive colours differ in lightness as well as in hue.
    constexpr std::array<float, 3> lightness{0.56F, 0.82F, 0.32F};
    constexpr double goldenTurn = 0.381966;
    const auto hue = static_cast<float>(std::fmod(static_cast<double>(index) * goldenTurn, 1.0));
    return QColor(QColor::fromHslF(hue, 0.7F, lightness[index % lightness.size()]).rgb());
}

} // namespace

Label makeLabel(LabelId id, const std::vector<Label>& others) {
    std::size_t index = 0;
    while (std::ranges::find(others, stockColour(index), &Label::colour) != others.end()) {
        ++index;
    }
    return {id, QCoreApplication::translate("Label", "Label %1").arg(id), stockColour(index)};
}

} // namespace daub::gui
