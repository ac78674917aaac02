#include "gui/canvas/display_contrast.h"

#include "engine/data/value_range.h"

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

bool haveSameChannels(const Image& a, const Image& b) {
    return a.channels() == b.channels() && a.colourModel() == b.colourModel() &&
           a.details().fullScale == b.details().fullScale &&
           (a.colourModel() != ColourModel::Srgb || a.shownRange(0) == b.shownRange(0));
}

} // namespace

DisplayContrast::DisplayContrast(Canvas& canvas) : mCanvas(canvas) {
    mPreviewTimer.setSingleShot(true);
    mRestTimer.setSingleShot(true);
    mRestTimer.setInterval(std::chrono::milliseconds(150));
    connect(&mPreviewTimer, &QTimer::timeout, this, &DisplayContrast::drawPreview);
    connect(&mRestTimer, &QTimer::timeout, this, &DisplayContrast::drawInFull);
    connect(&canvas.document(), &Document::pictureChanged, this, &DisplayContrast::takePicture);
}

void DisplayContrast::setChannels(const std::array<std::optional<int>, 3>& channels) {
    mMapping.channels = channels;
    announceChange();
}

void DisplayContrast::setLevels(std::vector<ValueRange> levels) {
    mLevels = Levels::Manual;
    mMapping.levels = std::move(levels);
    announceChange();
}

void DisplayContrast::setGamma(double gamma) {
    mMapping.gamma = gamma;
    announceChange();
}

void DisplayContrast::useAuto() {
    mLevels = Levels::Auto;
    mMapping.levels = autoLevels();
    setGamma(1);
}

void DisplayContrast::useFullRange() {
    std::vector<ValueRange> levels = usualMapping(*mImage).levels;
    const std::size_t area = mImage->size().area();
    for (int channel = 0; channel < mImage->channels(); ++channel) {
        const auto [least, most] =
            std::ranges::minmax(mImage->samples().values().subspan(channel * area, area));
        levels[channel] = {std::min(levels[channel].low, least), std::max(levels[channel].high, most)};
    }
    mMapping.gamma = 1;
    setLevels(std::move(levels));
}

void DisplayContrast::setAdjusting(bool adjusting) {
    mAdjusting = adjusting;
    if (!adjusting && mCanvas.photo().cell > 1) {
        mRestTimer.start();
    }
}

void DisplayContrast::takePicture() {
    mImage = mCanvas.document().picture().image;
    mDrawing.cancel();
    mPreviewTimer.stop();
    mRestTimer.stop();
    if (mImage) {
        const auto earlier = std::exchange(mLastImage, mImage);
        const DisplayMapping usual = usualMapping(*mImage);
        if (!earlier || !haveSameChannels(*earlier, *mImage)) {
            mLevels = Levels::Usual;
            mMapping = usual;
        } else if (mLevels != Levels::Manual) {
            mMapping.levels = mLevels == Levels::Auto ? autoLevels() : usual.levels;
        }
        if (mMapping != usual) {
            drawPreview();
        }
    }
    emit imageChanged();
}

std::vector<ValueRange> DisplayContrast::autoLevels() const {
    if (mImage->colourModel() != ColourModel::Srgb) {
        return mImage->form().ranges;
    }
    // One range for all three keeps the hues.
    ConstFloatPlanes stacked = mImage->samples().view();
    stacked.size.height *= std::exchange(stacked.count, 1);
    return std::vector(3, robustRange(stacked));
}

void DisplayContrast::announceChange() {
    mDrawing.cancel();
    mRestTimer.stop();
    mPreviewTimer.start(); // a burst of the mouse's moves is drawn once
    emit changed();
}

int DisplayContrast::previewCell() const {
    constexpr double mostPixels = 1.5e6;
    return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(mImage->size().area()) / mostPixels)));
}

void DisplayContrast::drawPreview() {
    const int cell = previewCell();
    mCanvas.showPhoto({renderDisplay(*mImage, mMapping, cell), cell});
    setAdjusting(mAdjusting);
}

void DisplayContrast::drawInFull() {
    if (mAdjusting) {
        return;
    }
    mDrawing.start(
        [image = mImage, mapping = mMapping](const Monitor&) { return renderDisplay(*image, mapping); },
        [this](const QImage& pixels) { mCanvas.showPhoto({pixels}); },
        [](const QString&) { qWarning("There is too little memory to redraw the picture in full"); });
}

} // namespace daub::gui
