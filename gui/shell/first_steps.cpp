#include "gui/shell/first_steps.h"

#include "gui/widgets/actions.h"

#include <QBoxLayout>
#include <QSettings>

namespace daub::gui {
namespace {

constexpr const char* hintsSeenKey = "window/hintsSeen";

bool followsOtherImages(const Document& document) {
    for (std::size_t index = 0; index < document.count() && document.paintedLabels().empty(); ++index) {
        if (index != document.current() && !document.entry(index).strokes.empty()) {
            return true;
        }
    }
    return false;
}

} // namespace

FirstSteps::FirstSteps(const Document& document, const Commands& commands)
    : mDocument(document), mCommands(commands),
      mToggle(makeAction(this,
                         {"showHints", tr("Show &Hints"), {}, {}, tr("Leads from an image to its export")})) {
    setObjectName("firstSteps");
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    mText->setObjectName("firstStep");
    mText->setWordWrap(true);
    // A change of height would move the picture under the brush.
    mText->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
    mText->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(mText, 1);
    for (QAction* command : {commands.open, commands.exportImage, commands.save}) {
        QToolButton* button = mButtons.emplace_back(makeButton(command));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(false);
        row->addWidget(button);
    }
    auto* dismissing =
        makeAction(this, {"dismissHints", tr("Dismiss the hints; Help has them"), {}, "close"});
    row->addWidget(makeButton(dismissing));

    mToggle->setCheckable(true);
    connect(mToggle, &QAction::toggled, this, &FirstSteps::setShown);
    connect(dismissing, &QAction::triggered, this, [this] { mToggle->setChecked(false); });
    connect(&document, &Document::scribblesChanged, this, &FirstSteps::refresh);
    connect(&document, &Document::saved, this, [this] {
        if (mExported) {
            mToggle->setChecked(false);
        }
    });
    hide();
}

void FirstSteps::showIfNew() {
    mToggle->setChecked(!QSettings().value(hintsSeenKey).toBool());
}

void FirstSteps::noteExport() {
    if (mToggle->isChecked() && !isAtPaintedSample()) {
        mExported = true;
        QSettings().setValue(hintsSeenKey, true);
        refresh();
    }
}

void FirstSteps::setShown(bool shown) {
    if (!shown) {
        QSettings().setValue(hintsSeenKey, true);
    }
    mExported = false;
    refresh();
    setVisible(shown);
}

bool FirstSteps::isAtPaintedSample() const {
    return mDocument.isAtSample() && mDocument.count() == 1 && !mDocument.entry(0).strokes.empty();
}

void FirstSteps::refresh() {
    if (!mToggle->isChecked()) {
        return;
    }
    if (mExported) {
        display(4, tr("Save the project, to keep your strokes for later. F1 lists all the keys."),
                mCommands.save);
    } else if (isAtPaintedSample()) {
        display(1,
                tr("This is a sample. Paint on it to see the result follow, then open an image of your own."),
                mCommands.open);
    } else if (followsOtherImages(mDocument)) {
        display(3, tr("Press M once an image is right, and D for the next. Ctrl+Shift+E exports them all."),
                nullptr);
    } else if (mDocument.paintedLabels().size() < 2 && !mDocument.hasImport()) {
        display(
            2,
            tr("Paint a stroke or two on the background, and on each kind of thing with a label of its own. "
               "The digit keys choose a label, and N adds one."),
            nullptr);
    } else {
        display(3,
                tr("Where the result is wrong, paint the right label; W goes to a doubtful place. "
                   "Export it when it looks right."),
                mCommands.exportImage);
    }
}

void FirstSteps::display(int step, const QString& hint, const QAction* offered) {
    mText->setText(tr("<b>%1 of 4</b>&nbsp; %2").arg(step).arg(hint));
    for (QToolButton* button : mButtons) {
        button->setVisible(button->defaultAction() == offered);
    }
}

} // namespace daub::gui
