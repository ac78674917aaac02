#include "gui/project/shared_labels.h"

#include "gui/widgets/actions.h"

#include <QCoreApplication>
#include <QMessageBox>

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

    static bool mayDelete(QWidget& window, const OpenProject& project, const Label& label) {
        int others = 0;
        for (std::size_t index = 0; index < project.count(); ++index) {
            others +=
                index != project.shown() && std::ranges::binary_search(project.paintedLabels(index), label.id)
                    ? 1
                    : 0;
        }
        if (others == 0) {
            return true;
        }
        QMessageBox question(QMessageBox::Warning, tr("Delete Label"), {},
                             QMessageBox::Yes | QMessageBox::Cancel, &window);
        question.setTextFormat(Qt::PlainText);
        question.setText(tr("Delete “%1” and its strokes on every image?\n\nOther images that have it: %2\n"
                            "Undo brings it all back, until you go to another image.")
                             .arg(label.name, QString::number(others)));
        question.setDefaultButton(QMessageBox::Cancel);
        return question.exec() == QMessageBox::Yes;
    }
};

} // namespace

void addSharedLabelCommands(QWidget& window, const OpenProject& project, Document& document, QMenu& menu) {
    SharedLabels::addBackgroundCommand(document, menu);
    document.setDeletionCheck(
        [&](LabelId id) { return SharedLabels::mayDelete(window, project, *document.findLabel(id)); });
}

} // namespace daub::gui
