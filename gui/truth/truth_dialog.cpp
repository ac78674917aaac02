#include "gui/truth/truth_dialog.h"

#include "gui/commands/mask_dialog.h"
#include "gui/theme/theme.h"
#include "gui/widgets/dialog_parts.h"

#include <QFormLayout>
#include <QLabel>

#include <algorithm>
#include <numeric>

namespace daub::gui {
namespace {

/// The label that has the value's colour but another id, as when a palette is in another order.
const Label* lookAlikeOf(LabelId value, const Document& document, const io::ScribbleFile& truth) {
    const auto entry = std::ranges::find(truth.colours, value, &LabelInfo::id);
    const Rgba colour = value == unpainted             ? truth.ground
                        : entry == truth.colours.end() ? Rgba{}
                                                       : entry->colour;
    if (const Label* own = document.findLabel(value); own && own->rgba() == colour) {
        return nullptr;
    }
    const auto other = std::ranges::find(document.labels(), colour, &Label::rgba);
    return other == document.labels().end() ? nullptr : &*other;
}

/// None if all match labels. Otherwise those that do may do so by chance, like the 1 of a mask of 0 and 1.
std::vector<LabelId> valuesToAskAbout(const Document& document, const io::ScribbleFile& truth) {
    constexpr std::size_t mostQuestions = 12; // more would not fit a small screen; the rest keep their ids
    const std::bitset<labelIdCount> present = valuesIn(truth.ids);
    std::vector<LabelId> values;
    std::vector<LabelId> matched;
    for (int value = 0; value < labelIdCount; ++value) {
        if (const auto id = static_cast<LabelId>(value); present[id]) {
            (document.findLabel(id) && !lookAlikeOf(id, document, truth) ? matched : values).push_back(id);
        }
    }
    if (!values.empty()) {
        std::ranges::copy(matched, std::back_inserter(values));
    }
    values.resize(std::min(values.size(), mostQuestions));
    std::ranges::sort(values);
    return values;
}

} // namespace

TruthDialog::TruthDialog(const Document& document, const io::ScribbleFile& truth, QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(tr("Load Truth Mask"));
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(new QLabel(tr("Some values of the mask match no label. What does each value stand for?")));

    const std::vector<Label> colours = toLabels(truth.colours);
    for (const LabelId id : valuesToAskAbout(document, truth)) {
        const int value = id;
        auto* meaning = mMeanings[id] = new QComboBox;
        meaning->setObjectName(QString("truthValue%1").arg(value));
        if (id != unpainted && !document.findLabel(id)) {
            meaning->addItem(tr("Label %1, still to be added").arg(value), value);
        }
        meaning->addItem(tr("Not scored"), int{unpainted});
        for (const Label& label : document.labels()) {
            meaning->addItem(label.name, int{label.id});
        }
        meaning->setCurrentIndex(meaning->findData(value));
        const auto coloured = std::ranges::find(colours, id, &Label::id);
        form->addRow(coloured == colours.end() ? QString::number(value) : coloured->colour.name(), meaning);
        if (const Label* lookAlike = lookAlikeOf(id, document, truth)) {
            auto* remark = new QLabel(tr("Its value is %1, but it has the colour of “%2”.")
                                          .arg(QString::number(value), lookAlike->name));
            remark->setObjectName(QString("truthRemark%1").arg(value));
            remark->setTextFormat(Qt::PlainText);
            remark->setForegroundRole(errorRole);
            form->addRow(QString(), remark);
        }
    }

    form->addRow(makeDialogButtons(*this));
}

void TruthDialog::applyTo(LabelMap& truth) const {
    std::array<LabelId, labelIdCount> labelOf{};
    std::iota(labelOf.begin(), labelOf.end(), 0);
    for (const auto& [value, meaning] : mMeanings) {
        labelOf[value] = static_cast<LabelId>(meaning->currentData().toInt());
    }
    std::ranges::transform(truth.values(), truth.values().begin(), [&](LabelId id) { return labelOf[id]; });
}

} // namespace daub::gui
