#include "gui/tasks/live_cut_out.h"

#include "engine/io/annotations/cut_out.h"

#include <QClipboard>
#include <QColorSpace>
#include <QGuiApplication>

namespace daub::gui {
namespace {

QImage cutOutPicture(const Image& image, const LabelMap& labels, LabelId background, const Runs& band,
                     const Monitor& monitor) {
    const auto pixels = io::cutOut<std::uint8_t>(
        image, labels, background != unpainted ? background : io::commonestOnBorder(labels), band, monitor);
    QImage picture = QImage(pixels.values().front().data(), image.size().width, image.size().height,
                            QImage::Format_RGBA8888)
                         .copy();
    const std::vector<std::uint8_t>& profile = image.details().colourProfile;
    if (!profile.empty()) {
        picture.setColorSpace(QColorSpace::fromIccProfile(
            {reinterpret_cast<const char*>(profile.data()), std::ssize(profile)}));
    }
    return picture;
}

} // namespace

LiveCutOut::LiveCutOut(const LiveObjects& objects, Canvas& canvas, Notices& notices)
    : mObjects(objects), mCanvas(canvas), mNotices(notices) {
    connect(&objects, &LiveObjects::changed, this, &LiveCutOut::refresh);
    connect(&canvas, &Canvas::settingsChanged, this, &LiveCutOut::refresh);
}

void LiveCutOut::copy() {
    mIsToBeCopied = mObjects.shown() != nullptr;
    mNotices.announce(mIsToBeCopied ? tr("Cutting it out…") : tr("There is no result to cut out yet"));
    refresh();
}

void LiveCutOut::refresh() {
    const Document& document = mCanvas.document();
    if (!mObjects.shown() || (mCanvas.settings().view != View::CutOut && !mIsToBeCopied)) {
        mTask.cancel();
        mIsToBeCopied = false;
        mLabels.reset();
        mPixels = {};
        mCanvas.showCutOut({});
        return;
    }
    const std::shared_ptr<const LabelMap>& labels = mObjects.shown()->labels;
    if (mLabels && *mLabels == *labels && mBackground == document.background() &&
        mBand == document.retouch()->band) {
        deliver();
        return;
    }
    mLabels = labels;
    mBackground = document.background();
    mBand = document.retouch()->band;
    mPixels = {};
    mTask.start(
        [image = document.image(), labels, background = mBackground, band = mBand](const Monitor& monitor) {
            const QImage pixels = cutOutPicture(*image, *labels, background, band, monitor);
            return std::pair(pixels, pixels.convertToFormat(QImage::Format_RGBA8888_Premultiplied));
        },
        [this](const std::pair<QImage, QImage>& made) {
            mPixels = made.first;
            mCanvas.showCutOut(made.second);
            deliver();
        },
        [this](const QString& cause) {
            mIsToBeCopied = false;
            mLabels.reset();
            mNotices.announce(tr("There is no cut-out: %1").arg(cause));
        });
}

void LiveCutOut::deliver() {
    if (!mPixels.isNull() && mObjects.isCurrent() && std::exchange(mIsToBeCopied, false)) {
        QGuiApplication::clipboard()->setImage(mPixels);
        mNotices.announce(tr("The cut-out is on the clipboard"));
    }
}

} // namespace daub::gui
