#include "gui/panels/status_bar.h"

#include "gui/text.h"
#include "gui/widgets/elided_label.h"
#include "gui/widgets/steady_frame.h"

namespace daub::gui {

StatusBar::StatusBar(const Canvas& canvas, const Worker& worker, const QString& backendNote)
    : mBackendNote(backendNote.isEmpty() ? QString() : tr("Using the CPU: %1").arg(backendNote)),
      mNote(new ElidedLabel("backendNote")), mDevice(addField("device")), mPath(addField("displayPath")),
      mTime(addField("updateTime", tr("Updated in %L1 ms").arg(9999))), mZoom(addField("zoom", "12,800%")) {
    setSizeGripEnabled(false);
    mNote->setContentsMargins(4, 0, 0, 0);
    mNote->setForegroundRole(QPalette::PlaceholderText);
    addWidget(mNote, 1);

    mTime->setToolTip(tr("Work done from the last edit to its settled result"));
    mZoom->setToolTip(tr("Zoom, in screen pixels to one image pixel"));

    connect(&worker, &Worker::statusChanged, this, &StatusBar::display);
    connect(&canvas, &Canvas::displayPathChanged, this,
            [this, &canvas] { displayPath(canvas.displayPath()); });
    connect(&canvas, &Canvas::viewChanged, this, [this, &canvas] {
        const int level = canvas.document().volume() ? canvas.document().section().level : 0;
        const int percent = qRound(100 * canvas.view().zoom() / (1 << level));
        mZoom->setText(canvas.document().hasPicture() ? tr("%L1%").arg(percent) : QString());
    });
}

QString StatusBar::describeBackend() const {
    return (mDevice->text() + '\n' + mNote->text()).trimmed();
}

QLabel* StatusBar::addField(const char* name, const QString& widestNumber) {
    auto* field = new ElidedLabel(name);
    field->setContentsMargins(8, 0, 8, 0);
    field->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    if (widestNumber.isEmpty()) {
        addPermanentWidget(field);
    } else {
        addPermanentWidget(new SteadyFrame(field, widestNumber));
    }
    return field;
}

void StatusBar::display(const Update& update) {
    const QString reason = update.notice.empty() ? mBackendNote : toQString(update.notice);
    mNote->setText(reason);
    mNote->setToolTip(reason.isEmpty() ? QString() : plainToolTip(mNote->text()));
    if (update.device) {
        mDevice->setText(QString("%1: %2").arg(backendName(update.device->kind()),
                                               toQString(update.device->deviceName())));
    }

    const double milliseconds = update.workTime.count();
    if (!update.working && milliseconds > 0) {
        mTime->setText(tr("Updated in %L1 ms").arg(milliseconds, 0, 'f', milliseconds < 10 ? 1 : 0));
    }
}

void StatusBar::displayPath(const DisplayPath& path) {
    const bool direct = path.delivery == Delivery::Device;
    mPath->setText(direct ? tr("CUDA-OpenGL interop") : tr("Host copy"));
    mPath->setToolTip(
        plainToolTip(direct ? tr("Results reach the screen without leaving the GPU.")
                            : tr("Results reach the screen through main memory: %1").arg(path.obstacle)));
}

} // namespace daub::gui
