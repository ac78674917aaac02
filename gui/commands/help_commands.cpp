#include "gui/commands/help_commands.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace daub::gui {
namespace {

class Help {
    Q_DECLARE_TR_FUNCTIONS(Help)

public:
    static void addTo(QWidget& window, QMenu& menu) {
        menu.addAction(tr("&Quick Guide"), Qt::Key_F1, &window,
                       [&window] { QMessageBox::about(&window, tr("Quick Guide"), guide()); });
        menu.addAction(tr("&About Daub"), &window,
                       [&window] { QMessageBox::about(&window, tr("About Daub"), about()); });
    }

private:
    static QString guide() {
        const std::pair<QString, QString> rows[] = {
            {tr("Paint"), tr("Left button")},
            {tr("Choose a label"), tr("1 to 9, then 0")},
            {tr("Brush, eraser"), tr("B, E")},
            {tr("Brush size"), tr("[ and ], or Shift+wheel")},
            {tr("Fill, polygon"), tr("G, P")},
            {tr("Contrast"), tr("Shift+C")},
            {tr("Zoom"), tr("Wheel; Ctrl+0 fits")},
            {tr("Pan"), tr("Middle button, or hold Space")},
            {tr("Hide result, strokes"), tr("C, S")},
            {tr("Filters, and back"), tr("F5 to F8, F4")},
            {tr("Previous, next image"), tr("A, D")},
            {tr("Save, export"), tr("Ctrl+S, Ctrl+E")},
            {tr("Where to paint next"), tr("W; Ctrl+7 shows all doubt")},
            {tr("Compare with a truth mask"), tr("Ctrl+T")}};
        QString text =
            tr("<p>Paint a stroke or two on each thing, the background too, each with its own label. "
               "Where the result is wrong, paint the right label there.</p>") +
            "<table cellpadding=3>";
        for (const auto& [task, keys] : rows) {
            text += QString("<tr><td>%1&nbsp;&nbsp;</td><td><b>%2</b></td></tr>").arg(task, keys);
        }
        return text + "</table>";
    }

    static QString about() {
        return tr("<h3>Daub %1</h3><p>Live scribble segmentation.</p>"
                  "<p>The sample photo is by Rachel Michetti (CC0), from scikit-image.</p>")
            .arg(DAUB_GUI_VERSION);
    }
};

} // namespace

void addHelpCommands(QWidget& window, QMenu& menu) {
    Help::addTo(window, menu);
}

} // namespace daub::gui
