#include "gui/commands/encoder_commands.h"

#include "engine/workspace/installed_encoders.h"
#include "gui/dialogs/task_progress.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"

#include <QPushButton>
#include <QSettings>
#include <QStatusBar>

namespace daub::gui {
namespace {

constexpr const char* answeredKey = "encoders/answered";

} // namespace

EncoderCommands::EncoderCommands(QMainWindow& window, Document& document, LiveEmbeddings& embeddings,
                                 FileDialogs& dialogs, QMenu& menu)
    : QObject(&window), mDocument(document), mEmbeddings(embeddings), mDialogs(dialogs),
      mBanner(new Banner(*window.centralWidget(), "encoderBanner", Qt::AlignBottom)) {
    menu.addSeparator();
    QAction* download = addCommand(
        menu, this,
        {"downloadEncoders",
         tr("&Download Encoders"),
         {},
         {},
         tr("Fetches DINOv2 and SAM 2.1 from Hugging Face (244 MB), which make results more accurate")},
        [this] { install({}); });
    QAction* copy = addCommand(menu, this, {"copyEncoders", tr("Install &Encoders from a Folder…")}, [this] {
        if (const QString folder = mDialogs.askForFolder(tr("Folder of Models")); !folder.isEmpty()) {
            install(toPath(folder));
        }
    });
    connect(mBanner->addButton("encodersDownload", tr("Download")), &QPushButton::clicked, download,
            &QAction::trigger);
    connect(mBanner->addButton("encodersCopy", tr("From a Folder…")), &QPushButton::clicked, copy,
            &QAction::trigger);
    connect(mBanner->addButton("encodersDismiss", tr("No, Thanks")), &QPushButton::clicked, this,
            &EncoderCommands::dismiss);
    connect(&mTask, &Task::busyChanged, this, [this, download, copy](bool busy) {
        download->setEnabled(!busy);
        copy->setEnabled(!busy);
        refresh();
    });
    new TaskProgress(window, mTask, "encoderDownload", tr("Installing encoders"));

    mActivity->setObjectName("encoding");
    mActivity->setToolTip(tr("Paint on: the built-in cues answer until the encoders are ready"));
    window.statusBar()->insertPermanentWidget(1, mActivity);
    connect(&embeddings, &LiveEmbeddings::statusChanged, this, &EncoderCommands::refresh);
    refresh();
}

void EncoderCommands::offerOnce() {
    if (!mDocument.parameters().features.classifier) {
        return;
    }
    if (const auto [usable, problem] = installedEncoders(); !problem.empty()) {
        mMessage = tr("Daub goes on without an encoder: %1.").arg(toQString(problem));
    } else if (usable != Encoders::All && !QSettings().value(answeredKey).toBool()) {
        mMessage =
            tr("Two pretrained models make results more accurate. Download them from Hugging Face (244 MB)?");
    }
    refresh();
}

void EncoderCommands::install(const std::filesystem::path& source) {
    QSettings().setValue(answeredKey, true);
    mMessage.clear();
    const Encoders before = installedEncoders().usable;
    mTask.start(
        [source](const Monitor& monitor) {
            fetchEncoders(source, monitor);
            return installedEncoders().usable;
        },
        [this, before](Encoders usable) { adopt(before, usable); },
        [this, before](const QString& cause) {
            mMessage = tr("Daub goes on with the cues that it has: %1.").arg(cause);
            if (const Encoders usable = installedEncoders().usable; usable != before) {
                adopt(before, usable);
            }
            refresh();
        });
}

void EncoderCommands::adopt(Encoders before, Encoders usable) {
    // A saved project keeps its results.
    if (Parameters parameters = mDocument.parameters();
        parameters.features.classifier && parameters.encoders == before && mDocument.file().empty()) {
        parameters.encoders = usable;
        mDocument.setParameters(parameters);
    }
    mDialogs.announce(
        mDocument.parameters().encodersInUse() == usable
            ? tr("The encoders are installed")
            : tr("The encoders are installed. Choose them under Settings to use them in this project."));
    emit installed();
}

void EncoderCommands::dismiss() {
    QSettings().setValue(answeredKey, true);
    mMessage.clear();
    mDismissedError = mEmbeddings.error();
    refresh();
}

void EncoderCommands::refresh() {
    const QString error = mEmbeddings.error();
    const bool tellsError = mMessage.isEmpty() && !error.isEmpty() && error != mDismissedError;
    mBanner->setText(
        mTask.isBusy() ? QString()
        : tellsError
            ? tr("This is only a preview by the built-in cues, and cannot be exported: %1.").arg(error)
            : mMessage);
    const std::optional<int> percent = mEmbeddings.progress();
    mActivity->setText(percent           ? tr("Encoding… %1%").arg(*percent)
                       : error.isEmpty() ? tr("Encoding…")
                                         : tr("Preview without the encoders"));
    mActivity->setVisible(percent || mEmbeddings.isAwaited() || !error.isEmpty());
}

} // namespace daub::gui
