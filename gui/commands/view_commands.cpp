#include "gui/commands/view_commands.h"

#include "gui/panels/display_panel.h"

#include <QActionGroup>
#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QSlider>

#include <numbers>

namespace daub::gui {

ViewCommands::ViewCommands(Canvas& canvas, QMenu& menu, QToolBar& toolBar)
    : QObject(&toolBar), mCanvas(canvas), mContrast(canvas) {
    addViews(menu, toolBar);
    addCueList(toolBar);
    addBackdropList(toolBar);
    addOpacity(toolBar);

    const QList<QAction*> toggles{
        makeToggle({"showResult", tr("Show &Result"), {Qt::Key_C}, "shown"}, &ViewSettings::showResult),
        makeToggle({"showStrokes", tr("Show S&trokes"), {Qt::Key_S}, "strokes"}, &ViewSettings::showStrokes)};
    menu.addSeparator();
    menu.addActions(toggles);
    toolBar.addActions(toggles);
    addDisplayPanel(menu, toolBar);

    menu.addSeparator();
    toolBar.addSeparator();
    addZoom(menu, toolBar);
}

void ViewCommands::addViews(QMenu& menu, QToolBar& toolBar) {
    const std::pair<QString, QString> views[] = {
        // In the order of View.
        {tr("O&verlay"), tr("The labels' colours over the picture")},
        {tr("Outli&nes"), tr("The boundaries between labels")},
        {tr("La&bels alone"), tr("The label map without the picture")},
        {tr("&Likelihood"), tr("How well each pixel matches the current label's strokes")},
        {tr("&Soft solution"), tr("The solver's mixture of labels, before the largest is chosen")},
        {tr("Edge &weight"), tr("What a boundary costs: dark where the picture has an edge")},
        {tr("&Uncertainty"), tr("Magenta where the result may well be wrong, and a stroke would help")},
        {tr("&Errors"), tr("Red where the result differs from the truth mask")},
        {tr("Cut-out (&matted)"), tr("The picture without its background, as it is exported and copied")}};

    auto* list = new QComboBox;
    list->setObjectName("view");
    list->setAccessibleName(tr("View"));
    list->setToolTip(tr("View (Ctrl+1 to Ctrl+8; Shift+V for the cut-out)"));
    auto* group = new QActionGroup(this);
    for (const auto& [title, help] : views) {
        const int index = list->count();
        const QKeyCombination key = static_cast<View>(index) == View::CutOut
                                        ? Qt::SHIFT | Qt::Key_V
                                        : Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index);
        QAction* action = group->addAction(makeAction(this, {"", title, {key}, {}, help}));
        action->setCheckable(true);
        action->setChecked(index == 0);
        list->addItem(nameOf(*action));
        list->setItemData(index, help, Qt::ToolTipRole);
        connect(action, &QAction::triggered, this, [this, index] {
            ViewSettings settings = mCanvas.settings();
            settings.view = static_cast<View>(index);
            settings.showResult = true;
            mCanvas.setSettings(settings);
        });
    }
    connect(list, &QComboBox::activated, this, [group](int index) { group->actions().at(index)->trigger(); });
    connect(&mCanvas, &Canvas::settingsChanged, this, [this, list, group] {
        list->setCurrentIndex(static_cast<int>(mCanvas.settings().view));
        group->actions().at(list->currentIndex())->setChecked(true);
    });
    menu.addActions(group->actions());
    toolBar.addWidget(list);
}

void ViewCommands::addCueList(QToolBar& toolBar) {
    auto* list = new QComboBox;
    list->setObjectName("cue");
    list->setAccessibleName(tr("Cue"));
    list->setToolTip(tr("Whose likelihood is shown"));
    list->addItem(tr("All cues"));
    const std::array<std::pair<QString, CueName>, 6> cues{{{tr("Density"), CueName::Density},
                                                           {tr("Context"), CueName::Context},
                                                           {tr("SAM's masks"), CueName::RegionMasks},
                                                           {tr("Classifier"), CueName::Classifier},
                                                           {tr("DINOv2's features"), CueName::Dinov2},
                                                           {tr("SAM's features"), CueName::Sam}}};
    for (const auto& [title, cue] : cues) {
        list->addItem(title);
    }
    QAction* place = toolBar.addWidget(list);
    place->setVisible(false);
    connect(list, &QComboBox::activated, this, [this, cues](int index) {
        ViewSettings settings = mCanvas.settings();
        settings.cue = index > 0 ? std::optional(cues[index - 1].second) : std::nullopt;
        mCanvas.setSettings(settings);
    });
    connect(&mCanvas, &Canvas::settingsChanged, place,
            [this, place] { place->setVisible(mCanvas.settings().view == View::Likelihood); });
}

void ViewCommands::addBackdropList(QToolBar& toolBar) {
    auto* list = new QComboBox;
    list->setObjectName("backdrop");
    list->setAccessibleName(tr("Backdrop"));
    list->setToolTip(tr("What the cut-out is shown on"));
    list->addItem(tr("Chequerboard"), QColor());
    list->addItem(tr("White"), QColor(Qt::white));
    list->addItem(tr("Black"), QColor(Qt::black));
    list->addItem(tr("Other colour…"), QColor(Qt::darkGreen));
    QAction* place = toolBar.addWidget(list);
    place->setVisible(false);
    connect(list, &QComboBox::activated, this, [this, list](int index) {
        if (index == list->count() - 1) {
            const QColor chosen =
                QColorDialog::getColor(list->itemData(index).value<QColor>(), list, tr("Backdrop"));
            list->setItemData(index, chosen.isValid() ? chosen : list->itemData(index));
        }
        ViewSettings settings = mCanvas.settings();
        settings.backdrop = list->itemData(index).value<QColor>();
        mCanvas.setSettings(settings);
    });
    connect(&mCanvas, &Canvas::settingsChanged, place,
            [this, place] { place->setVisible(mCanvas.settings().view == View::CutOut); });
}

void ViewCommands::addOpacity(QToolBar& toolBar) {
    auto* caption = new QLabel(tr("Opacity"));
    caption->setContentsMargins(8, 0, 2, 0);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("opacity");
    slider->setAccessibleName(caption->text());
    slider->setRange(0, 100);
    slider->setValue(qRound(100 * mCanvas.settings().opacity));
    slider->setFixedWidth(110);
    toolBar.addWidget(caption);
    toolBar.addWidget(slider);

    connect(slider, &QSlider::valueChanged, this, [this](int percent) {
        ViewSettings settings = mCanvas.settings();
        settings.opacity = percent / 100.0;
        mCanvas.setSettings(settings);
    });
    connect(&mCanvas, &Canvas::settingsChanged, this, [this, caption, slider] {
        caption->setEnabled(mCanvas.settings().view == View::Overlay);
        slider->setEnabled(caption->isEnabled());
    });
}

QAction* ViewCommands::makeToggle(const ActionSpec& spec, bool ViewSettings::*setting) {
    QAction* action = makeAction(this, spec);
    action->setCheckable(true);
    action->setChecked(mCanvas.settings().*setting);
    connect(action, &QAction::triggered, this, [this, setting](bool on) {
        ViewSettings settings = mCanvas.settings();
        settings.*setting = on;
        mCanvas.setSettings(settings);
    });
    connect(&mCanvas, &Canvas::settingsChanged, action,
            [this, action, setting] { action->setChecked(mCanvas.settings().*setting); });
    return action;
}

void ViewCommands::addDisplayPanel(QMenu& menu, QToolBar& toolBar) {
    mDisplayPanel = std::make_unique<DisplayPanel>(mContrast, &toolBar);
    auto* action = makeAction(this, {"display",
                                     tr("Contrast and &Channels…"),
                                     {Qt::SHIFT | Qt::Key_C},
                                     "contrast",
                                     tr("Changes how the picture is shown, not how it is segmented")});
    action->setEnabled(false);
    connect(&mContrast, &DisplayContrast::imageChanged, action,
            [this, action] { action->setEnabled(mContrast.image() != nullptr); });
    connect(action, &QAction::triggered, this, [this, &toolBar] {
        // At the window's side, where it covers the least of the picture.
        mDisplayPanel->adjustSize();
        mDisplayPanel->move(
            toolBar.mapToGlobal(QPoint(toolBar.width() - mDisplayPanel->width(), toolBar.height())));
        mDisplayPanel->show();
    });
    menu.addAction(action);
    toolBar.addAction(action);
}

void ViewCommands::addZoom(QMenu& menu, QToolBar& toolBar) {
    addCommand(menu, this, {"zoomIn", tr("Zoom &In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}},
               [this] { mCanvas.zoomTo(mCanvas.view().zoom() * std::numbers::sqrt2); });
    addCommand(menu, this, {"zoomOut", tr("Zoom &Out"), {Qt::CTRL | Qt::Key_Minus}},
               [this] { mCanvas.zoomTo(mCanvas.view().zoom() / std::numbers::sqrt2); });
    addCommand(menu, this, {"actualSize", tr("&Actual Size"), {Qt::CTRL | Qt::Key_9}},
               [this] { mCanvas.zoomTo(1); });
    toolBar.addAction(addCommand(menu, this, {"fit", tr("&Fit to Window"), {Qt::CTRL | Qt::Key_0}, "fit"},
                                 [this] { mCanvas.fit(); }));
}

} // namespace daub::gui
