#include "gui/shell/main_window.h"

#include "gui/panels/filters/hmax_panel.h"
#include "gui/panels/filters/low_pass_panel.h"
#include "gui/panels/filters/steger_panel.h"
#include "gui/panels/filters/wavelet_panel.h"
#include "gui/panels/label_panel.h"
#include "gui/panels/object_panel.h"
#include "gui/panels/pixel_panel.h"
#include "gui/panels/solver_panel.h"
#include "gui/shell/shortcut_sheet.h"
#include "gui/shell/theme/theme.h"
#include "gui/text.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>

#include <malloc.h>

namespace daub::gui {
namespace {

/// Every edit needs the same buffers again, and faulting them in takes a fifth of a split's time.
void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

/// A layout that was saved under another number lacks some of these panels, and is not restored.
constexpr int layoutVersion = 1;

} // namespace

MainWindow::MainWindow(const BackendChoice& backends, Parameters parameters, DisplayOptions display)
    : mDocument(std::move(parameters)), mNavigator(mDocument), mModel(mDocument, backends),
      mLesson(mDocument, backends), mEmbeddings(mDocument, mModel, backends),
      mFolderDoubts(mDocument, backends), mJournal(mDocument), mFreezer(mDocument, mEmbeddings, backends),
      mWorker(backends), mFilterWorker(backends), mCanvas(mDocument, display, this), mInput(mCanvas),
      mSections(mDocument, mCanvas, mInput),
      mResult(mDocument, mNavigator, mModel, mLesson, mEmbeddings, mWorker, mCanvas),
      mScore(mWorker, mCanvas), mObjects(mDocument, mWorker, backends),
      mThumbnails(mDocument, mObjects, backends), mDialogs(*this, mDocument),
      mCutOut(mObjects, mCanvas, mDialogs), mWrites(*this, mDialogs), mFrontFilter(mCanvas) {
    keepFreedMemory();
    setCentralWidget(new QWidget);
    auto* middle = new QVBoxLayout(centralWidget());
    middle->setContentsMargins({});
    middle->setSpacing(0);
    middle->addWidget(&mCanvas, 1);
    auto* status = new StatusBar(mCanvas, mWorker, toQString(backends.note));
    setStatusBar(status);
    setAcceptDrops(true);

    QToolBar& toolBar = *addToolBar(tr("Tools"));
    toolBar.setObjectName("tools");
    toolBar.setMovable(false);
    toolBar.setIconSize({20, 20});
    toolBar.layout()->setSpacing(4);
    toolBar.toggleViewAction()->setVisible(false);

    const auto menu = [this](const QString& title) -> QMenu& { return *menuBar()->addMenu(title); };
    addFileCommands(backends, menu(tr("&File")), toolBar);
    QMenu& editMenu = menu(tr("&Edit"));
    mTools = std::make_unique<ToolCommands>(mDocument, mObjects, mCanvas, mInput, mWorker, mDialogs, editMenu,
                                            toolBar);
    editMenu.addSeparator();
    addCommand(editMenu, this,
               {"copyCutOut",
                tr("Cop&y Cut-out"),
                {Qt::CTRL | Qt::Key_C},
                {},
                tr("Copies the picture without its background")},
               [this] { mCutOut.copy(); });
    QMenu& viewMenu = menu(tr("&View"));
    mViews = std::make_unique<ViewCommands>(mCanvas, viewMenu, toolBar);
    mDoubts = std::make_unique<DoubtCommands>(mWorker, mCanvas, mSections, mDialogs, viewMenu, toolBar);
    viewMenu.addSeparator();
    addFilmstrip(menu(tr("&Images")));
    mVolumePanel =
        std::make_unique<VolumePanel>(VolumeScene{mDocument, mSections, mCanvas, mViews->contrast(), *mTools},
                                      mCanvas, mInput, mWorker, menu(tr("Vol&ume")));
    middle->addWidget(mVolumePanel.get());
    connect(&mSections, &SectionNavigator::failed, this, [this](const QString& cause) {
        mDialogs.announce(tr("That part cannot be shown: %1").arg(cause));
    });
    QMenu& labelMenu = menu(tr("&Labels"));
    mObjectCommands = std::make_unique<ObjectCommands>(mDocument, mObjects, mCanvas, mDialogs, *mTools,
                                                       menu(tr("&Objects")));
    QMenu& solverMenu = menu(tr("&Solver"));
    auto* settings = new SettingsPanel(mDocument);
    addLeftPanels(labelMenu, *settings);
    addRightPanels(*settings, solverMenu, menu(tr("Fil&ters")));
    mEncoders = std::make_unique<EncoderCommands>(*this, mDocument, mEmbeddings, mDialogs, solverMenu);
    connect(mEncoders.get(), &EncoderCommands::installed, &mEmbeddings, &LiveEmbeddings::retry);
    connect(mEncoders.get(), &EncoderCommands::installed, &mModel, &LiveModel::learnAgain);
    addThemeCommands(viewMenu);
    QMenu& panelMenu = *viewMenu.addMenu(tr("&Panels"));
    for (const auto& dock : mDocks) {
        panelMenu.addAction(dock->toggleViewAction());
    }
    panelMenu.addAction(mFilmstrip->toggleViewAction());
    addCommand(viewMenu, this, {"resetLayout", tr("Reset La&yout")}, [this] {
        restoreState(mStandardLayout);
        mFilmstrip->showIfNeeded();
    });
    connect(&mDocument, &Document::turned, this, &MainWindow::enablePictureCommands);
    addFirstSteps(*middle);
    addHelpCommands(*status, menu(tr("&Help")));

    for (const auto change : {&Document::replaced, &Document::saved, &Document::turned,
                              &Document::currentChanged, &Document::imagesChanged}) {
        connect(&mDocument, change, this, &MainWindow::refreshTitle);
    }
    for (const auto edit : {&Document::strokesEdited, &Document::settingsEdited}) {
        connect(&mDocument, edit, this, [this] { setWindowModified(mDocument.hasUnsavedWork()); });
    }
    refreshTitle();
    constexpr QMargins roomForFrame{4, 40, 4, 8};
    resize(QSize(1440, 860).boundedTo(screen()->availableSize().shrunkBy(roomForFrame)));
    mStandardLayout = saveState();
    mCanvas.setFocus();
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/panels").toByteArray(), layoutVersion);
    mFilmstrip->showIfNeeded();
    // A filter's panel in front would cover the picture with its preview.
    findChild<QDockWidget*>("objects")->raise();
    mFirstSteps->showIfNew();
    mEncoders->offerOnce();
}

bool MainWindow::isIdle() const {
    return mOpening->isIdle() && mNavigator.isIdle() && mRelinker->isIdle() && mFilmstrip->isIdle() &&
           mModel.isIdle() && mLesson.isIdle() && mSections.isIdle() && mVolumePanel->isIdle() &&
           mSolids->isIdle() && mEmbeddings.isIdle() && mFolderDoubts.isIdle() && mEncoders->isIdle() &&
           mFreezer.isIdle() && mExports->isIdle() && mWorker.isIdle() && mScore.isIdle() &&
           mObjects.isIdle() && mCutOut.isIdle() && mThumbnails.isIdle() && mFilterWorker.isIdle();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(!mWrites.holdUpClosing() && mSaving->mayDiscard());
    if (event->isAccepted()) {
        mJournal.close();
        QSettings settings;
        settings.setValue("window/geometry", saveGeometry());
        settings.setValue("window/panels", saveState(layoutVersion));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // A move would invite the file manager to delete the original.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(OpenCommands::canOpen(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    mOpening->open(*event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

QDockWidget* MainWindow::addPanel(QWidget* panel, const char* name, const QString& title,
                                  Qt::DockWidgetArea area) {
    QDockWidget* dock = mDocks.emplace_back(std::make_unique<QDockWidget>(QString(title).remove('&'))).get();
    dock->toggleViewAction()->setText(title);
    dock->setObjectName(name);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addFileCommands(const BackendChoice& backends, QMenu& menu, QToolBar& toolBar) {
    mSaving = std::make_unique<SaveCommands>(*this, mDocument, mJournal, mFreezer, mDialogs);
    mOpening = std::make_unique<OpenCommands>(*this, mDocument, mNavigator, mJournal, *mSaving, mDialogs);
    mOpening->addTo(menu, toolBar);
    menu.addSeparator();
    mSaving->addTo(menu, toolBar);
    mExports = std::make_unique<ExportCommands>(*this, mDocument, mFreezer, mDialogs, mWrites, backends, menu,
                                                toolBar);
    menu.addSeparator();
    mFiles = std::make_unique<FileCommands>(mDocument, mDialogs, menu);
    mImports = std::make_unique<ImportCommands>(*this, mDocument, mNavigator, mFreezer, mDialogs, menu);
    menu.addSeparator();
    mTruth = std::make_unique<TruthCommands>(mCanvas, mDialogs, menu);
    menu.addSeparator();
    addCommand(menu, this, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, &QWidget::close);
    toolBar.addSeparator();
}

void MainWindow::addFilmstrip(QMenu& menu) {
    mFilmstrip = std::make_unique<Filmstrip>(mDocument, mNavigator, mFolderDoubts, mThumbnails, menu);
    mRelinker = std::make_unique<Relinker>(*this, mDocument, mNavigator, mDialogs, menu);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::BottomDockWidgetArea, mFilmstrip.get());
    mFilmstrip->showIfNeeded();

    auto* source = new QLabel(tr("Using other images' strokes"));
    source->setObjectName("modelInUse");
    statusBar()->insertPermanentWidget(1, source);
    source->hide();
    connect(&mModel, &LiveModel::modelChanged, source,
            [this, source] { source->setVisible(mModel.trained() != nullptr); });
    connect(&mFreezer, &Freezer::failed, source, [this](const QString& cause) {
        mDialogs.announce(tr("The image cannot be marked as done: %1").arg(cause));
    });
    connect(&mFolderDoubts, &FolderDoubts::found, source, [this](std::optional<std::size_t> index) {
        if (index) {
            mNavigator.goTo(*index);
        } else {
            mDialogs.announce(
                tr("That needs the classifier, two painted labels and another image without strokes"));
        }
    });
    // What a first stroke does must not depend on how far the survey of the folder has come.
    connect(&mWorker, &Worker::updated, source, [this](const Update& update) {
        if (update.strangeness && mDocument.shown() && update.image.lock() == mDocument.image()) {
            mDocument.noteStrangeness(*mDocument.shown(), update.strangeness);
        }
    });
    connect(&mModel, &LiveModel::kept, source, [this] {
        mDialogs.announce(tr("Your strokes add to those of the other images. K uses this image's alone."));
    });
    connect(&mModel, &LiveModel::outgrown, source, [this] {
        mDialogs.announce(tr("This image now uses its own strokes alone. K brings back the others'."));
    });
}

void MainWindow::addLeftPanels(QMenu& labelMenu, SettingsPanel& settings) {
    auto* labels = new LabelPanel(mDocument, labelMenu);
    auto* pixel = new PixelPanel(mDocument, mObjects);
    auto* labelDock = addPanel(labels, "labels", tr("La&bels"), Qt::LeftDockWidgetArea);
    addPanel(settings.makeMainSliders(), "tuning", tr("&Tuning"), Qt::LeftDockWidgetArea);
    addPanel(pixel, "pixel", tr("&Under the Cursor"), Qt::LeftDockWidgetArea);
    resizeDocks({labelDock}, {fontMetrics().averageCharWidth() * 48}, Qt::Horizontal);

    connect(&mDocument, &Document::nameRefused, labels, [this](const QString& name) {
        mDialogs.announce(tr("Another label is already called “%1”").arg(name));
    });
    connect(&mResult, &LiveResult::areasChanged, labels, &LabelPanel::setAreas);
    connect(&mObjects, &LiveObjects::changed, labels,
            [this, labels] { labels->setObjects(mObjects.shown()); });
    connect(&mWorker, &Worker::submitted, pixel, &PixelPanel::awaitProbe);
    connect(&mWorker, &Worker::probed, pixel, &PixelPanel::setProbe);
    const auto probe = [this, pixel] {
        pixel->setPixel(mInput.hoveredPixel());
        mWorker.setProbedPixel(mInput.hoveredPixel());
    };
    connect(&mInput, &CanvasInput::hoveredPixelChanged, pixel, probe);
    for (const auto change : {&Document::currentLabelChanged, &Document::labelsChanged, &Document::turned}) {
        connect(&mDocument, change, pixel, probe);
    }
}

void MainWindow::addRightPanels(SettingsPanel& settings, QMenu& solverMenu, QMenu& filterMenu) {
    const auto addRaising = [&](QDockWidget* dock, const ActionSpec& spec) {
        addCommand(filterMenu, dock, spec, [dock] {
            dock->show();
            dock->raise();
        });
    };
    connect(&mWorker, &Worker::statusChanged, &settings, [&settings](const Update& update) {
        // Until the features are made, a cause in the image is not known, and the note would flicker.
        if (update.progress.phase != Phase::Features) {
            settings.showWhyNoContext(update.whyNoContext);
        }
    });
    const auto command = [this](const char* name) { return findChild<QAction*>(name); };
    const ObjectPanel::Commands commands{command("pixelSize"),
                                         {command("mergeObjects"), command("deleteObjects")},
                                         {command("export"), command("exportTable"), command("copyCutOut")}};
    mSolids = new SolidTable(mDocument, mWorker, mSections);
    QDockWidget* objects = addPanel(new ObjectPanel(mDocument, mObjects, mCanvas, mSolids, commands),
                                    "objects", tr("Ob&jects"), Qt::RightDockWidgetArea);
    tabifyDockWidget(objects, addPanel(&settings, "settings", tr("S&ettings"), Qt::RightDockWidgetArea));
    tabifyDockWidget(objects, addPanel(new SolverPanel(mWorker, solverMenu), "solver", tr("S&olver"),
                                       Qt::RightDockWidgetArea));
    const auto addFilter = [&](FilterPanel* panel, const char* name, const QString& text,
                               const QKeySequence& key, const QString& help) {
        QDockWidget* dock = addPanel(panel, name, text, Qt::RightDockWidgetArea);
        tabifyDockWidget(objects, dock);
        mFrontFilter.watch(*dock, *panel);
        addRaising(dock, {"", text, {key}, {}, help});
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
    for (const Filter& filter : filters()) {
        if (const std::string name(filter.key); !findChild<QDockWidget*>(toQString(name))) {
            addFilter(new FilterPanel(context, filter), name.c_str(), toQString(filter.title), {},
                      toQString(filter.help));
        }
    }
    filterMenu.addSeparator();
    addRaising(objects, {"", tr("&Back to Objects"), {Qt::Key_F4}, {}, tr("Ends the preview")});
    setTabPosition(Qt::RightDockWidgetArea, QTabWidget::East);
    objects->raise();
}

void MainWindow::addFirstSteps(QBoxLayout& middle) {
    const auto command = [this](const char* name) { return findChild<QAction*>(name); };
    mFirstSteps = std::make_unique<FirstSteps>(
        mDocument, FirstSteps::Commands{command("open"), command("export"), command("save")});
    middle.insertWidget(0, mFirstSteps.get());
    connect(mFirstSteps->toggleAction(), &QAction::toggled, &mResult, &LiveResult::setGuided);
    connect(mExports.get(), &ExportCommands::exported, mFirstSteps.get(), &FirstSteps::noteExport);
}

void MainWindow::addHelpCommands(const StatusBar& status, QMenu& menu) {
    addCommand(menu, this, {"shortcuts", tr("&Keys and Mouse"), {Qt::Key_F1}},
               [this] { ShortcutSheet(*this).exec(); });
    menu.addAction(mFirstSteps->toggleAction());
    addCommand(menu, this, {"about", tr("&About Daub")}, [this, &status] {
        const QString backend = status.describeBackend().toHtmlEscaped().replace('\n', "<br>");
        const QString text =
            tr("<h3>Daub %1</h3><p>Live scribble segmentation.</p><p>Back end: %2</p>"
               "<p>For a bug report, run <b>daub&nbsp;info</b> in a terminal and attach what it prints.</p>"
               "<p>The samples are by Rachel Michetti, the 2018 Data Science Bowl, CMMI, NASA and SpaceX, "
               "and are free of copyright restrictions.</p>");
        QMessageBox::about(this, tr("About Daub"), text.arg(DAUB_VERSION, backend));
    });
}

void MainWindow::enablePictureCommands() {
    for (const char* name :
         {"matteBrush", "newObject", "selectObjects", "cutObjects", "scaleTool", "copyCutOut"}) {
        auto* command = findChild<QAction*>(name);
        command->setEnabled(!mDocument.volume());
        if (command->isChecked() && !command->isEnabled()) {
            mTools->chooseBrush();
        }
    }
}

void MainWindow::refreshTitle() {
    QStringList parts;
    if (mDocument.count() > 0) {
        parts << titleOf(mDocument.entry(mDocument.current()));
    }
    if (!mDocument.file().empty()) {
        parts << fromPath(mDocument.file().filename());
    }
    // Doubling keeps Qt from taking part of a file's name for its "modified" placeholder.
    const QString name = parts.join(" – ").replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? tr("Daub[*]") : tr("%1[*] – Daub").arg(name));
    setWindowModified(mDocument.hasUnsavedWork());
}

} // namespace daub::gui
