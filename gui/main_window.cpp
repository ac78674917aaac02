#include "gui/main_window.h"

#include "gui/commands/help_commands.h"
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
    : mDocument(std::move(parameters)), mWorker(backends), mCanvas(mDocument, display, this),
      mInput(mCanvas, mDocument), mResult(mDocument, mWorker, mCanvas) {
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
    mFiles = std::make_unique<FileCommands>(*this, mDocument, mWorker, menu(tr("&File")), toolBar);
    mTools = std::make_unique<ToolCommands>(mDocument, mInput, menu(tr("&Edit")), toolBar);
    QMenu& viewMenu = menu(tr("&View"));
    mViews = std::make_unique<ViewCommands>(mCanvas, viewMenu, toolBar);
    viewMenu.addSeparator();
    QMenu& labelMenu = menu(tr("&Labels"));
    addPanels(labelMenu, menu(tr("&Solver")), *viewMenu.addMenu(tr("&Panels")));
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

void MainWindow::addPanels(QMenu& labelMenu, QMenu& solverMenu, QMenu& panelMenu) {
    const auto addPanel = [&](QWidget* panel, const char* name, const QString& title,
                              Qt::DockWidgetArea area) {
        QDockWidget* dock = mDocks.emplace_back(std::make_unique<QDockWidget>(title)).get();
        dock->setObjectName(name);
        dock->setWidget(panel);
        addDockWidget(area, dock);
        panelMenu.addAction(dock->toggleViewAction());
        return dock;
    };
    auto* labels = new LabelPanel(mDocument, labelMenu);
    auto* pixel = new PixelPanel(mDocument);
    auto* labelDock = addPanel(labels, "labels", tr("Labels"), Qt::LeftDockWidgetArea);
    addPanel(pixel, "pixel", tr("Under the Cursor"), Qt::LeftDockWidgetArea);
    auto* solverDock =
        addPanel(new SolverPanel(mWorker, solverMenu), "solver", tr("Solver"), Qt::LeftDockWidgetArea);
    addPanel(new SettingsPanel(mDocument), "settings", tr("Settings"), Qt::RightDockWidgetArea);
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

void MainWindow::refreshTitle() {
    // Doubling keeps Qt from taking part of a file's name for its "modified" placeholder.
    const QString name = QString(mDocument.picture().title).replace("[*]", "[*][*]");
    setWindowTitle(mDocument.hasPicture() ? tr("%1[*] – Daub").arg(name) : tr("Daub[*]"));
}

} // namespace daub::gui
