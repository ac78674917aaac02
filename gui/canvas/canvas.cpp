#include "gui/canvas/canvas.h"

#include "engine/base/error.h"
#include "gui/canvas/floating_label.h"
#include "gui/canvas/scale_bar.h"
#include "gui/shell/theme/theme.h"
#include "gui/text.h"

#include <QOpenGLContext>

#include <algorithm>
#include <utility>

namespace daub::gui {

namespace {

LabelStore storeOf(const Runs& pixels, Size image) {
    LabelStore store(image);
    const Rect box = boxOf(pixels);
    LabelMap marked(box.size());
    fill(marked, pixels, 1, {box.x, box.y});
    store.write(box, marked.view());
    return store;
}

} // namespace

Canvas::Canvas(const Document& document, DisplayOptions options, QWidget* parent)
    : QOpenGLWidget(parent), mDocument(document), mOptions(options), mHint(new FloatingLabel(*this, "hint")),
      mCaption(new FloatingLabel(*this, "canvasCaption")) {
    setAccessibleName(tr("Canvas"));
    setMinimumSize(240, 180);
    setUpdateBehavior(PartialUpdate);

    connect(&document, &Document::pictureChanged, this, [this] {
        mPhoto = {mDocument.picture().display};
        mFrame.reset();
        mFilter = {};
        mObjectTags.reset();
        mCutOut = {};
        showSelection({});
        refreshBand();
        setTruth(nullptr);
        if (const std::shared_ptr<const Volume>& volume = mDocument.volume()) {
            const auto& [level, frame, cuboid] = mDocument.section();
            const QSizeF whole = QSizeF(volume->layout().extent.x, volume->layout().extent.y) / (1 << level);
            mView.setWhole({QPointF(-cuboid.begin.x, -cuboid.begin.y), whole}, mDocument.isSameVolume());
        } else {
            mView.setImageSize(mDocument.scribbles().size());
        }
        placeHint();
        emit viewChanged();
    });
    connect(&document, &Document::scribblesChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::labelsChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::retouchChanged, this, &Canvas::refreshBand);
    connect(this, &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
    new ScaleBar(*this);
}

Canvas::~Canvas() {
    releaseGraphics();
}

void Canvas::showPhoto(Photo photo) {
    mPhoto = std::move(photo);
    update();
}

void Canvas::showFrame(std::shared_ptr<const Frame> frame, Field field) {
    mField = field;
    mFrame = std::move(frame);
    update();
}

void Canvas::setHint(const QString& hint) {
    const QString text = mGraphicsError.isEmpty() ? hint : mGraphicsError;
    if (text == mHint->text()) {
        return;
    }
    mHint->setText(text);
    mHint->setVisible(!text.isEmpty());
    placeHint();
}

void Canvas::setCaption(const QString& caption) {
    mCaption->setText(caption);
    mCaption->setEnabled(true);
    mCaption->setVisible(!caption.isEmpty());
    placeCaption();
}

void Canvas::dimCaption() {
    mCaption->setEnabled(false);
}

void Canvas::showObjects(std::shared_ptr<const LabelMap> tags) {
    mObjectTags = std::move(tags);
    update();
}

void Canvas::showSelection(const Runs& pixels) {
    mSelection = storeOf(pixels, mDocument.scribbles().size());
    update();
}

void Canvas::showCutOut(QImage pixels) {
    mCutOut = std::move(pixels);
    update();
}

void Canvas::refreshBand() {
    mBand = storeOf(mDocument.retouch()->band, mDocument.scribbles().size());
    update();
}

void Canvas::setRing(const Ring& ring) {
    if (std::exchange(mRing, ring) != ring) {
        update();
    }
}

void Canvas::setSketch(const Sketch& sketch) {
    if (std::exchange(mSketch, sketch) != sketch) {
        update();
    }
}

void Canvas::markDoubt(const std::optional<DoubtMark>& doubt) {
    mDoubt = doubt;
    update();
}

void Canvas::setTruth(std::shared_ptr<const LabelMap> truth) {
    if (truth == mTruth) {
        return;
    }
    mTruth = std::move(truth);
    update();
    emit truthChanged();
}

void Canvas::showFilter(const FilterView& filter) {
    if (std::exchange(mFilter, filter) != filter) {
        update();
    }
}

std::optional<double> Canvas::divider() const {
    return mFilter.drawing && mFilter.split ? std::optional(mDividerShare * width()) : std::nullopt;
}

void Canvas::moveDivider(double x) {
    mDividerShare = std::clamp(x / width(), 0.0, 1.0);
    update();
}

void Canvas::setSettings(const ViewSettings& settings) {
    mSettings = settings;
    update();
    emit settingsChanged();
}

void Canvas::fit() {
    mView.fit();
    emit viewChanged();
}

void Canvas::zoomTo(double zoom, std::optional<QPointF> anchor) {
    mView.zoomTo(zoom, anchor.value_or(QRectF(rect()).center()));
    emit viewChanged();
}

void Canvas::panBy(QPointF distance) {
    mView.panBy(distance);
    emit viewChanged();
}

void Canvas::centreOn(const QRectF& area) {
    mView.centreOn(area);
    emit viewChanged();
}

void Canvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseGraphics,
            Qt::DirectConnection);
    try {
        mRenderer = std::make_unique<Renderer>(mOptions);
    } catch (const Error& failure) {
        mGraphicsError = tr("Nothing can be shown: %1").arg(toQString(failure.what()));
        setHint(mGraphicsError);
    }
}

void Canvas::resizeGL(int /*width*/, int /*height*/) {
    if (mRenderer) {
        mRenderer->invalidate();
    }
}

void Canvas::paintGL() {
    if (!mRenderer) {
        return;
    }
    // No event announces a move to a screen of another scale.
    if (devicePixelRatioF() != mView.pixelRatio()) {
        syncViewport();
    }

    const std::optional<double> split = divider();
    const bool showsCutOut = mSettings.view == View::CutOut && mSettings.showResult && !mCutOut.isNull();
    const Scene scene{showsCutOut ? Photo{mCutOut} : mPhoto,
                      mDocument.scribbles(),
                      mDocument.palette(),
                      mFrame,
                      mField,
                      mSettings,
                      mRing,
                      palette().color(surroundRole),
                      mFilter,
                      split ? std::optional(qRound(*split * mView.pixelRatio())) : std::nullopt,
                      mSketch,
                      areDense(mDocument.scribbles()),
                      mTruth,
                      mDoubt,
                      mDocument.background(),
                      mObjectTags,
                      mSelection,
                      mBand};
    mRenderer->draw(scene, mView, defaultFramebufferObject());

    if (mRenderer->path() != mPath) {
        mPath = mRenderer->path();
        QMetaObject::invokeMethod(this, &Canvas::displayPathChanged, Qt::QueuedConnection);
    }
}

void Canvas::resizeEvent(QResizeEvent* event) {
    syncViewport();
    placeHint();
    placeCaption();
    QOpenGLWidget::resizeEvent(event);
}

void Canvas::releaseGraphics() {
    if (!context()) {
        return;
    }
    disconnect(context(), nullptr, this, nullptr);
    makeCurrent();
    mRenderer.reset();
    doneCurrent();
}

void Canvas::syncViewport() {
    mView.setViewport(size(), devicePixelRatioF());
    QMetaObject::invokeMethod(this, &Canvas::viewChanged, Qt::QueuedConnection);
}

void Canvas::placeHint() {
    constexpr int inset = 20;
    mHint->setWordWrap(false);
    const int hintWidth = std::min(mHint->sizeHint().width() + inset, width() - 2 * inset);
    mHint->setWordWrap(true);
    const int hintHeight = mHint->heightForWidth(hintWidth);
    const int top = mDocument.hasPicture() ? inset : (height() - hintHeight) / 2;
    mHint->setGeometry((width() - hintWidth) / 2, top, hintWidth, hintHeight);
}

void Canvas::placeCaption() {
    constexpr int inset = 12;
    mCaption->adjustSize();
    mCaption->move(inset, height() - mCaption->height() - inset);
}

} // namespace daub::gui
