#include "gui/shell/help_commands.h"

#include "gui/shell/shortcut_sheet.h"
#include "gui/widgets/actions.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace daub::gui {
namespace {

class Help {
    Q_DECLARE_TR_FUNCTIONS(Help)

public:
    static void addTo(QMainWindow& window, const StatusBar& status, QAction* hints, QMenu& menu) {
        addCommand(menu, &window, {"shortcuts", tr("&Keys and Mouse"), {Qt::Key_F1}},
                   [&window] { ShortcutSheet(window).exec(); });
        menu.addAction(hints);
        addCommand(menu, &window, {"about", tr("&About Daub")},
                   [&window, &status] { QMessageBox::about(&window, tr("About Daub"), about(status)); });
    }

private:
    static QString about(const StatusBar& status) {
        return tr("<h3>Daub %1</h3><p>Live scribble segmentation.</p><p>Back end: %2</p>"
                  "<p>For a bug report, run <b>daub&nbsp;info</b> in a terminal and attach what it "
                  "prints.</p>"
                  "<p>The sample photo is by Rachel Michetti (CC0), from scikit-image.</p>")
            .arg(DAUB_VERSION, status.describeBackend().toHtmlEscaped().replace('\n', "<br>"));
    }
};

} // namespace

void addHelpCommands(QMainWindow& window, const StatusBar& status, QAction* hints, QMenu& menu) {
    Help::addTo(window, status, hints, menu);
}

} // namespace daub::gui
