#pragma once

#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/workspace/evaluation/truth_meanings.h"
#include "gui/document/document.h"

#include <QComboBox>
#include <QDialog>

#include <map>

namespace daub::gui {

/// Asks what the values of a truth mask stand for, if any is not a label of the document. It suggests what
/// `daub evaluate` takes them for.
class TruthDialog : public QDialog {
    Q_OBJECT

public:
    TruthDialog(const Document& document, const io::ScribbleFile& truth, QWidget* parent);

    bool hasQuestions() const { return !mMeanings.empty(); }
    void applyTo(LabelMap& truth) const;

private:
    TruthMeanings mSuggested;
    std::map<LabelId, QComboBox*> mMeanings;
};

} // namespace daub::gui
