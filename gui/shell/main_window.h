#pragma once

#include "gui/canvas/canvas_input.h"
#include "gui/commands/doubt_commands.h"
#include "gui/commands/encoder_commands.h"
#include "gui/commands/export_commands.h"
#include "gui/commands/file_commands.h"
#include "gui/commands/import_commands.h"
#include "gui/commands/object_commands.h"
#include "gui/commands/open_commands.h"
#include "gui/commands/relinker.h"
#include "gui/commands/tool_commands.h"
#include "gui/commands/truth_commands.h"
#include "gui/commands/view_commands.h"
#include "gui/panels/filmstrip.h"
#include "gui/panels/filters/front_filter.h"
#include "gui/panels/settings_panel.h"
#include "gui/panels/status_bar.h"
#include "gui/shell/first_steps.h"
#include "gui/tasks/live_cut_out.h"
#include "gui/tasks/live_result.h"
#include "gui/tasks/live_score.h"
#include "gui/volume/solid_table.h"
#include "gui/volume/volume_panel.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>

namespace daub::gui {

/// Puts the document, the workers, the canvas, the panels and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const BackendChoice& backends, Parameters parameters, DisplayOptions display = {});

    Document& document() { return mDocument; }
    Worker& worker() { return mWorker; }
    LiveObjects& objects() { return mObjects; }
    SectionNavigator& sections() { return mSections; }
    Canvas& canvas() { return mCanvas; }
    FilterWorker& filterWorker() { return mFilterWorker; }
    FileDialogs& dialogs() { return mDialogs; }
    OpenCommands& openCommands() { return *mOpening; }

    /// As it was when a window last closed, or with the hints for a new user.
    void restoreLayout();
    /// Whether no thread has anything left to do or to deliver.
    bool isIdle() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(QWidget* panel, const char* name, const QString& title, Qt::DockWidgetArea area);
    void addFileCommands(const BackendChoice& backends, QMenu& menu, QToolBar& toolBar);
    void addFilmstrip(QMenu& menu);
    void addLeftPanels(QMenu& labelMenu, SettingsPanel& settings);
    void addRightPanels(SettingsPanel& settings, QMenu& solverMenu, QMenu& filterMenu);
    void addFirstSteps(QBoxLayout& middle);
    void addHelpCommands(const StatusBar& status, QMenu& menu);
    void enablePictureCommands();
    void refreshTitle();

    // Destroyed from the bottom up, so each part goes before those that it refers to.
    Document mDocument;
    Navigator mNavigator;
    LiveModel mModel;
    LiveLesson mLesson;
    LiveEmbeddings mEmbeddings;
    FolderDoubts mFolderDoubts;
    JournalKeeper mJournal;
    Freezer mFreezer;
    Worker mWorker;
    FilterWorker mFilterWorker;
    Canvas mCanvas;
    CanvasInput mInput;
    SectionNavigator mSections;
    LiveResult mResult;
    LiveScore mScore;
    LiveObjects mObjects;
    ResultThumbnails mThumbnails;
    FileDialogs mDialogs;
    LiveCutOut mCutOut;
    BackgroundWrites mWrites;
    std::unique_ptr<SaveCommands> mSaving;
    std::unique_ptr<OpenCommands> mOpening;
    std::unique_ptr<FileCommands> mFiles;
    std::unique_ptr<ImportCommands> mImports;
    std::unique_ptr<TruthCommands> mTruth;
    std::unique_ptr<ExportCommands> mExports;
    std::unique_ptr<Filmstrip> mFilmstrip;
    std::unique_ptr<Relinker> mRelinker;
    std::unique_ptr<ToolCommands> mTools;
    std::unique_ptr<ObjectCommands> mObjectCommands;
    std::unique_ptr<ViewCommands> mViews;
    std::unique_ptr<VolumePanel> mVolumePanel;
    SolidTable* mSolids = nullptr; ///< Its panel owns it.
    std::unique_ptr<DoubtCommands> mDoubts;
    std::unique_ptr<EncoderCommands> mEncoders;
    std::unique_ptr<FirstSteps> mFirstSteps;
    std::vector<std::unique_ptr<QDockWidget>> mDocks;
    FrontFilter mFrontFilter;
    QByteArray mStandardLayout;
};

} // namespace daub::gui
