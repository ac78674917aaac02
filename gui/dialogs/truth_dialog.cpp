#include "gui/dialogs/truth_dialog.h"

#include "engine/io/files/hex.h"
#include "gui/dialogs/mask_dialog.h"
#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QFormLayout>
#include <QLabel>

#include <algorithm>

namespace daub::gui {
namespace {

/// None if all are labels. Otherwise those that are may be so by chance, like the 1 of a mask of 0 and 1.
std::vector<LabelId> valuesToAskAbout(const Document& document, const LabelMap& truth,
                                      const TruthMeanings& meanings) {
    constexpr std::size_t mostQuestions =
        12; // more would not fit a small screen; the rest keep their meanings
    std::vector<LabelId> values = idsIn(valuesIn(truth));
    const auto isInDoubt = [&](LabelId value) {
        return !document.findLabel(value) || meanings.labelOf[value] != value;
    };
    if (std::stable_partition(values.begin(), values.end(), isInDoubt) == values.begin() &&
        meanings.problem.empty()) {
        return {};
    }
    values.resize(std::min(values.size(), mostQuestions));
    std::ranges::sort(values);
    return values;
}

} // namespace

TruthDialog::TruthDialog(const Document& document, const io::ScribbleFile& truth, QWidget* parent)
    : QDialog(parent), mSuggested(meaningsOf(truth.ids, document.scribbles().toMap())) {
    setWindowTitle(tr("Load Truth Mask"));
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(new QLabel(tr("Some values of the mask match no label. What does each value stand for?")));
    // With only its object scored, any result that covers the object would be perfect.
    if (const std::vector<LabelId> values = idsIn(valuesIn(truth.ids));
        !mSuggested.problem.empty() && values.size() == 2 && values[0] == unpainted &&
        document.labels().size() > 1) {
        mSuggested.labelOf[values[0]] = document.labels()[0].id;
        mSuggested.labelOf[values[1]] = document.labels()[1].id;
    }

    for (const LabelId value : valuesToAskAbout(document, truth.ids, mSuggested)) {
        const int suggested = mSuggested.labelOf[value];
        auto* meaning = mMeanings[value] = new QComboBox;
        meaning->setObjectName(QString("truthValue%1").arg(value));
        if (suggested != unpainted && !document.findLabel(mSuggested.labelOf[value])) {
            meaning->addItem(tr("Label %1, still to be added").arg(suggested), suggested);
        }
        meaning->addItem(tr("Not scored"), int{unpainted});
        for (const LabelInfo& label : document.labels()) {
            meaning->addItem(toQString(label.name), int{label.id});
        }
        meaning->setCurrentIndex(meaning->findData(suggested));
        const auto own = std::ranges::find(truth.labels, value, &LabelInfo::id);
        const bool hasColour =
            own != truth.labels.end() && !document.findLabel(value) && !isStockColour(own->colour);
        form->addRow(hasColour ? toQString(io::hexColour(own->colour)) : QString::number(value), meaning);
    }

    form->addRow(makeDialogButtons(*this));
}

void TruthDialog::applyTo(LabelMap& truth) const {
    TruthMeanings chosen = mSuggested;
    for (const auto& [value, meaning] : mMeanings) {
        chosen.labelOf[value] = static_cast<LabelId>(meaning->currentData().toInt());
    }
    chosen.applyTo(truth);
}

} // namespace daub::gui
