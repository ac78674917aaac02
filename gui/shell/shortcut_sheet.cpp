#include "gui/shell/shortcut_sheet.h"

#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QBoxLayout>
#include <QMenuBar>
#include <QScreen>
#include <QStyle>
#include <QTextBrowser>

#include <numeric>

namespace daub::gui {
namespace {

struct SheetSection {
    QString title;
    std::vector<std::pair<QString, QString>> rows; ///< A task and its keys.

    std::size_t height() const { return rows.size() + 2; }
};

SheetSection mouseSection() {
    const auto tr = [](const char* text) { return ShortcutSheet::tr(text); };
    return {tr("Mouse"),
            {{tr("Use the tool"), tr("Left button")},
             {tr("Zoom"), tr("Wheel")},
             {tr("Brush size"), tr("Shift+wheel")},
             {tr("Pan"), tr("Space+drag, middle button")},
             {tr("Finish a polygon"), tr("Double click")},
             {tr("Rename, recolour a label"), tr("Double click")}}};
}

QString keysOf(const QAction& action) {
    QStringList names;
    for (const QKeySequence& key : action.shortcuts()) {
        // The keypad's twin of Return needs no mention.
        if (key != QKeySequence(Qt::Key_Enter)) {
            names << key.toString(QKeySequence::NativeText);
        }
    }
    return names.join(", ");
}

SheetSection sectionOf(const QMenu& menu) {
    SheetSection section{nameOf(*menu.menuAction()), {}};
    for (const QAction* action : menu.actions()) {
        QString keys = keysOf(*action);
        // A submenu with keys is a numbered series.
        if (const QList<QAction*> series = action->menu() ? action->menu()->actions() : QList<QAction*>();
            !series.isEmpty() && !series.front()->shortcut().isEmpty()) {
            keys = keysOf(*series.front()) + " … " + keysOf(*series.back());
        }
        if (!keys.isEmpty()) {
            section.rows.emplace_back(nameOf(*action), keys);
        }
    }
    return section;
}

QString htmlOf(const SheetSection& section, const QPalette& palette) {
    QString html = QString("<tr><td colspan=2 bgcolor=%1><b>%2</b></td></tr>")
                       .arg(palette.color(QPalette::Window).name(), section.title.toHtmlEscaped());
    for (const auto& [task, keys] : section.rows) {
        html += QString("<tr><td>%1&nbsp;&nbsp;&nbsp;</td><td align=right>%2</td></tr>")
                    .arg(task.toHtmlEscaped(), keys.toHtmlEscaped());
    }
    return html + "<tr><td></td></tr>";
}

/// A section goes to the column that its middle would fall in, if all were of one height.
QString inColumns(const std::vector<SheetSection>& sections, const QPalette& palette) {
    std::array<QString, 3> columns;
    const std::size_t total = std::transform_reduce(sections.begin(), sections.end(), std::size_t{0},
                                                    std::plus(), std::mem_fn(&SheetSection::height));
    std::size_t above = 0;
    for (const SheetSection& section : sections) {
        columns[(above + section.height() / 2) * columns.size() / total] += htmlOf(section, palette);
        above += section.height();
    }
    QString html = "<table cellspacing=0 cellpadding=10><tr>";
    for (const QString& column : columns) {
        html += "<td><table cellspacing=0 cellpadding=1>" + column + "</table></td>";
    }
    return html + "</tr></table>";
}

} // namespace

ShortcutSheet::ShortcutSheet(QMainWindow& window) : QDialog(&window) {
    setWindowTitle(tr("Keys and Mouse"));
    std::vector<SheetSection> sections{mouseSection()};
    for (const QAction* heading : window.menuBar()->actions()) {
        sections.push_back(sectionOf(*heading->menu()));
    }

    auto* text = new QTextBrowser;
    text->setObjectName("sheet");
    text->setAccessibleName(windowTitle());
    text->setFrameShape(QFrame::NoFrame);
    text->setLineWrapMode(QTextEdit::NoWrap);
    text->setHtml(inColumns(sections, palette()));
    QDialogButtonBox* buttons = makeDialogButtons(*this, QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(this);
    column->addWidget(text);
    column->addWidget(buttons);

    // Without room for both scroll bars, one that is there at first keeps the other in place.
    const int bar = style()->pixelMetric(QStyle::PM_ScrollBarExtent) + 2;
    const QSize wanted = text->document()->size().toSize().grownBy(column->contentsMargins()) +
                         QSize(bar, bar + column->spacing() + buttons->sizeHint().height());
    resize(wanted.boundedTo(screen()->availableSize() * 0.95));
}

} // namespace daub::gui
