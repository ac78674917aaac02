#include "gui/truth/truth_dialog.h"

#include "gui/commands/mask_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>

#include <algorithm>
#include <numeric>

namespace daub::gui {

TruthDialog::TruthDialog(const Document& document, const io::ScribbleFile& truth, QWidget* parent)
    : QDialog(parent) {
    constexpr std::size_t mostQuestions = 12; // more would not fit a small screen; the rest keep their ids
    setWindowTitle(tr("Load Truth Mask"));
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(new QLabel(tr("These values of the mask match no label. What do they stand for?")));

    const std::bitset<labelIdCount> values = valuesIn(truth.ids);
    const std::vector<Label> colours = toLabels(truth.colours);
    for (int value = 0; value < labelIdCount && mMeanings.size() < mostQuestions; ++value) {
        const auto id = static_cast<LabelId>(value);
        if (!values[id] || document.findLabel(id)) {
            continue;
        }
        auto* meaning = mMeanings[id] = new QComboBox;
        meaning->setObjectName(QString("truthValue%1").arg(value));
        if (id != unpainted) {
            meaning->addItem(tr("Label %1, still to be added").arg(value), value);
        }
        meaning->addItem(tr("Not scored"), int{unpainted});
        for (const Label& label : document.labels()) {
            meaning->addItem(label.name, int{label.id});
        }
        const auto coloured = std::ranges::find(colours, id, &Label::id);
        form->addRow(coloured == colours.end() ? QString::number(value) : coloured->colour.name(), meaning);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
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
