#include "gui/main_window.h"

#include "gui/commands/help_commands.h"
#include "gui/filters/hmax_panel.h"
#include "gui/filters/low_pass_panel.h"
#include "gui/filters/steger_panel.h"
#include "gui/filters/wavelet_panel.h"
#include "gui/panels/label_panel.h"
#include "gui/panels/pixel_panel.h"
#include "gui/panels/settings_panel.h"
#include "gui/panels/solver_panel.h"
#include "gui/panels/status_bar.h"
#include "gui/text.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>

namespace daub::gui {

MainWindow::MainWindow(const BackendChoice& backends, Parameters parameters, DisplayOptions display)
    : mDocument(std::move(parameters)), mWorker(backends), mFilterWorker(backends),
      mCanvas(mDocument, display, this), mInput(mCanvas, mDocument), mResult(mDocument, mWorker, mCanvas),
      mDialogs(*this, mDocument), mWrites(*this, mDialogs), mFrontFilter(mCanvas) {
    setCentralWidget(&mCanvas);
    setStatusBar(new StatusBar(mCanvas, mWorker, toQString(backends.note)));
    setAcceptDrops(true);

    QToolBar& toolBar = *addToolBar(tr("Tools"));
    toolBar.setObjectName("tools");
    toolBar.setMovable(false);
    toolBar.setIconSize({20, 20});
    toolBar.layout()->setSpacing(4);
    toolBar.toggleViewAction()->setVisible(false);

    const auto menu = [this](const QString& title) -> QMenu& { return *menuBar()->addMenu(title); };
    mFiles = std::make_unique<FileCommands>(*this, mDocument, mWorker, mDialogs, mWrites, menu(tr("&File")),
                                            toolBar);
    mTools = std::make_unique<ToolCommands>(mDocument, mInput, mWorker, mDialogs, menu(tr("&Edit")), toolBar);
    QMenu& viewMenu = menu(tr("&View"));
    mViews = std::make_unique<ViewCommands>(mCanvas, viewMenu, toolBar);
    viewMenu.addSeparator();
    QMenu& labelMenu = menu(tr("&Labels"));
    addLeftPanels(labelMenu, menu(tr("&Solver")));
    addRightPanels(menu(tr("F&ilters")));
    QMenu& panelMenu = *viewMenu.addMenu(tr("&Panels"));
    for (const auto& dock : mDocks) {
        panelMenu.addAction(dock->toggleViewAction());
    }
    addHelpCommands(*this, menu(tr("&Help")));

    connect(&mDocument, &Document::pictureChanged, this, &MainWindow::refreshTitle);
    connect(&mDocument.undoStack(), &QUndoStack::cleanChanged, &mInput,
            [this](bool clean) { setWindowModified(!clean); });
    refreshTitle();
    resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
    mCanvas.setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mFiles->mayClose());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // A move would invite the file manager to delete the original.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(FileCommands::canOpen(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    mFiles->openLater(*event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

QDockWidget* MainWindow::addPanel(QWidget* panel, const char* name, const QString& title,
                                  Qt::DockWidgetArea area) {
    QDockWidget* dock = mDocks.emplace_back(std::make_unique<QDockWidget>(title)).get();
    dock->setObjectName(name);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addLeftPanels(QMenu& labelMenu, QMenu& solverMenu) {
    auto* labels = new LabelPanel(mDocument, labelMenu);
    auto* pixel = new PixelPanel(mDocument);
    auto* labelDock = addPanel(labels, "labels", tr("Labels"), Qt::LeftDockWidgetArea);
    addPanel(pixel, "pixel", tr("Under the Cursor"), Qt::LeftDockWidgetArea);
    auto* solverDock =
        addPanel(new SolverPanel(mWorker, solverMenu), "solver", tr("Solver"), Qt::LeftDockWidgetArea);
    resizeDocks({labelDock, solverDock}, {360, 230}, Qt::Vertical);
    resizeDocks({labelDock}, {fontMetrics().averageCharWidth() * 38}, Qt::Horizontal);

    connect(&mResult, &LiveResult::areasChanged, labels, &LabelPanel::setAreas);
    connect(&mWorker, &Worker::probed, pixel, &PixelPanel::setProbe);
    const auto probe = [this, pixel] {
        pixel->setPixel(mInput.hoveredPixel());
        mWorker.setProbedPixel(mInput.hoveredPixel());
    };
    connect(&mInput, &CanvasInput::hoveredPixelChanged, pixel, probe);
    connect(&mDocument, &Document::currentLabelChanged, pixel, probe);
}

void MainWindow::addRightPanels(QMenu& filterMenu) {
    const auto addCommand = [&](QDockWidget* dock, const ActionSpec& spec) {
        QAction* action = makeAction(dock, spec);
        filterMenu.addAction(action);
        connect(action, &QAction::triggered, dock, [dock] {
            dock->show();
            dock->raise();
        });
    };
    QDockWidget* settings =
        addPanel(new SettingsPanel(mDocument), "settings", tr("Settings"), Qt::RightDockWidgetArea);
    const auto addFilter = [&](FilterPanel* panel, const char* name, const QString& text, Qt::Key key,
                               const QString& help) {
        QDockWidget* dock = addPanel(panel, name, QString(text).remove('&'), Qt::RightDockWidgetArea);
        tabifyDockWidget(settings, dock);
        mFrontFilter.watch(*dock, *panel);
        addCommand(dock, {"", text, {key}, {}, help});
    };
    const FilterContext context{mDocument, mFilterWorker, mDialogs, mWrites};
    addFilter(new LowPassPanel(context), "lowpass", tr("&Low-pass"), Qt::Key_F5,
              tr("Smoothing and pyramids"));
    addFilter(new WaveletPanel(context), "wavelet", tr("&Wavelets"), Qt::Key_F6,
              tr("Sub-bands and denoising"));
    addFilter(new StegerPanel(context), "steger", tr("&Steger"), Qt::Key_F7,
              tr("Finds vessels, cracks and other lines"));
    addFilter(new HmaxPanel(context), "hmax", tr("&HMAX"), Qt::Key_F8,
              tr("Finds regions like the painted ones"));
    filterMenu.addSeparator();
    addCommand(settings, {"", tr("&Back to Settings"), {Qt::Key_F4}, {}, tr("Ends the preview")});
    setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
    settings->raise();
}

void MainWindow::refreshTitle() {
    // Doubling keeps Qt from taking part of a file's name for its "modified" placeholder.
    const QString name = QString(mDocument.picture().title).replace("[*]", "[*][*]");
    setWindowTitle(mDocument.hasPicture() ? tr("%1[*] – Daub").arg(name) : tr("Daub[*]"));
}

} // namespace daub::gui
