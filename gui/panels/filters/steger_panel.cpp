#include "gui/panels/filters/steger_panel.h"

#include "engine/filters/steger/line_strokes.h"

namespace daub::gui {

StegerPanel::StegerPanel(FilterContext context) : FilterPanel(context, filterNamed("steger")) {
    auto* shown = new QHBoxLayout;
    shown->addWidget(new QLabel(tr("Show")));
    mOverMap = addTick(shown, "showMap", tr("Map"), tr("Without it, the lines lie over the picture itself."));
    mLines = addTick(shown, "showLines", tr("Lines"),
                     tr("Their centres in yellow, with a ring at each junction."));
    mEdges = addTick(shown, "showEdges", tr("Widths"), tr("The edges of each line, in blue."));
    column()->addLayout(shown);
    mOverMap->setChecked(true);
    mLines->setChecked(true);
    for (const QCheckBox* tick : {mOverMap, mLines, mEdges}) {
        connect(tick, &QCheckBox::toggled, this, &FilterPanel::viewChanged);
    }

    mToStrokes = addButton(column(), "linesToStrokes", tr("Turn lines into strokes"),
                           tr("Paints every line with the current label, sparing earlier strokes."));
    connect(mToStrokes, &QPushButton::clicked, this, &StegerPanel::turnLinesIntoStrokes);
    connect(&document(), &Document::currentLabelChanged, this, &StegerPanel::refresh);
}

FilterView StegerPanel::view() const {
    FilterView shown = FilterPanel::view();
    shown.showPicture = mOverMap->isChecked();
    shown.showLines = mLines->isChecked();
    shown.showEdges = mEdges->isChecked();
    return shown;
}

void StegerPanel::refresh() {
    FilterPanel::refresh();
    mToStrokes->setEnabled(document().hasPicture() && document().currentLabel() != unpainted);
}

void StegerPanel::turnLinesIntoStrokes() {
    const auto work = [this, wanted = request(), label = document().currentLabel()](FilterRun& run,
                                                                                    const Monitor& monitor) {
        // Painting waits for the reply, since the strokes may change meanwhile.
        return [this, wanted, label, found = run.result(wanted, monitor)] {
            if (wanted.image != document().picture().image || !document().findLabel(label)) {
                return;
            }
            if (!found->lines || found->lines->lines.empty()) {
                context().dialogs.announce(tr("There are no lines to turn into strokes"));
                return;
            }
            document().setHidden(label, false);
            document().editScribbles(withLinesPainted(document().scribbles(), *found->lines,
                                                      wanted.settings.of<StegerSettings>().sigma, label),
                                     "Lines into Strokes");
        };
    };
    context().worker.enqueue({work, [this](const QString& cause) {
                                  context().dialogs.warn(tr("No lines could be found."), cause);
                              }});
}

} // namespace daub::gui
