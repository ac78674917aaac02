#include "gui/commands/shared_labels.h"

#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QCoreApplication>

#include <algorithm>

namespace daub::gui {
namespace {

class SharedLabels {
    Q_DECLARE_TR_FUNCTIONS(SharedLabels)

public:
    static void addBackgroundCommand(Document& document, QMenu& menu) {
        menu.addSeparator();
        QAction* action = addCommand(
            menu, &menu,
            {"backgroundLabel",
             tr("Is the &Background"),
             {},
             {},
             tr("Exports make no objects of the background, and cut it away")},
            [&document](bool is) { document.setBackground(is ? document.currentLabel() : unpainted); });
        action->setCheckable(true);
        const auto refresh = [&document, action] {
            action->setEnabled(document.currentLabel() != unpainted);
            action->setChecked(action->isEnabled() && document.currentLabel() == document.background());
        };
        QObject::connect(&document, &Document::labelsChanged, action, refresh);
        QObject::connect(&document, &Document::currentLabelChanged, action, refresh);
    }

    static bool mayDelete(QWidget& window, const Document& document, const LabelInfo& label) {
        int others = 0;
        for (std::size_t index = 0; index < document.count(); ++index) {
            const bool hasIt = std::ranges::binary_search(document.labelsPaintedOn(index), label.id) ||
                               std::ranges::binary_search(document.entry(index).frozen.labels(), label.id);
            others += index != document.shown() && hasIt ? 1 : 0;
        }
        if (others == 0) {
            return true;
        }
        PlainMessage question(
            window, QMessageBox::Warning, tr("Delete Label"),
            tr("Delete “%1” and its strokes on every image?\n\nOther images that have it: %2\n"
               "Any of them that is done is taken up again.\nUndo brings it all back, until you go to "
               "another image.")
                .arg(toQString(label.name), QString::number(others)),
            QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
        question.button(QMessageBox::Yes)->setText(tr("&Delete"));
        return question.exec() == QMessageBox::Yes;
    }
};

} // namespace

void addSharedLabelCommands(QWidget& window, Document& document, QMenu& menu) {
    SharedLabels::addBackgroundCommand(document, menu);
    document.setDeletionCheck(
        [&](LabelId id) { return SharedLabels::mayDelete(window, document, *document.findLabel(id)); });
}

} // namespace daub::gui
