#pragma once

#include "gui/document/document.h"

#include <QLabel>
#include <QToolButton>

namespace daub::gui {

/// A strip for above the canvas, whose hint follows a new user from the sample to a first export.
class FirstSteps : public QFrame {
    Q_OBJECT

public:
    /// What the hints offer to do.
    struct Commands {
        QAction* open;
        QAction* exportImage;
        QAction* save;
    };

    /// It starts hidden.
    FirstSteps(const Document& document, const Commands& commands);

    /// Shows it unless it has been dismissed, or followed to the end, in an earlier run.
    void showIfNew();
    /// Shows it from its beginning, or dismisses it.
    QAction* toggleAction() const { return mToggle; }
    void noteExport();

private:
    void setShown(bool shown);
    bool isAtPaintedSample() const;
    void refresh();
    void display(int step, const QString& hint, const QAction* offered);

    const Document& mDocument;
    Commands mCommands;
    bool mExported = false;
    QAction* mToggle;
    QLabel* mText = new QLabel;
    std::vector<QToolButton*> mButtons;
};

} // namespace daub::gui
