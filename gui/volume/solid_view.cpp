#include "gui/volume/solid_view.h"

#include "gui/canvas/shader_program.h"
#include "gui/shell/theme/theme.h"

#include <QMouseEvent>
#include <QOpenGLContext>
#include <QVector2D>

#include <cmath>
#include <utility>

namespace daub::gui {

SolidView::SolidView(const Document& document) : mDocument(document) {
    setObjectName("solidView");
    setAccessibleName(tr("3D view"));
    setToolTip(tr("Drag to turn it. Hide a label to see behind it."));
    setCursor(Qt::OpenHandCursor);
    connect(&document, &Document::labelsChanged, this, [this] {
        mIsUploaded = false;
        update();
    });
}

SolidView::~SolidView() {
    releaseGraphics();
}

void SolidView::showLabels(std::shared_ptr<const RegionLabels> labels) {
    if (labels != mLabels) {
        mLabels = std::move(labels);
        mIsUploaded = false;
        update();
    }
}

void SolidView::releaseGraphics() {
    if (context() != nullptr) {
        disconnect(context(), nullptr, this, nullptr);
        makeCurrent();
        mGraphics.reset();
        doneCurrent();
    }
}

void SolidView::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &SolidView::releaseGraphics,
            Qt::DirectConnection);
    try {
        auto graphics = std::make_unique<Graphics>();
        buildProgram(graphics->program, {"rectangle.vert", "solids.frag"});
        graphics->noVertices.create();
        mGraphics = std::move(graphics);
        mIsUploaded = false;
    } catch (const Error& failure) {
        qWarning("There is no 3D view: %s", failure.what());
    }
}

void SolidView::upload() {
    // More would not show in a view of this size, and would slow software OpenGL.
    constexpr int mostTexels = 160;
    const Extent extent = mLabels->region.cuboid.extent();
    const Extent size = Cuboid{{}, extent}.clippedTo({{}, {mostTexels, mostTexels, mostTexels}}).end;
    Palette palette = mDocument.palette();
    palette[mDocument.background()] = {};
    std::vector<Rgba> texels;
    texels.reserve(voxelsIn(size));
    const auto sourceOf = [&](Voxel texel, int axis) {
        return (2 * texel[axis] + 1) * extent[axis] / (2 * size[axis]);
    };
    forEachVoxel({{}, size}, [&](Voxel texel) {
        texels.push_back(
            palette[mLabels->labels(sourceOf(texel, 0), sourceOf(texel, 1), sourceOf(texel, 2))]);
    });
    QOpenGLTexture& texture = mGraphics->colours.emplace(QOpenGLTexture::Target3D);
    texture.setFormat(QOpenGLTexture::RGBA8_UNorm);
    texture.setSize(size.x, size.y, size.z);
    texture.allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
    texture.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    texture.setWrapMode(QOpenGLTexture::ClampToBorder);
    texture.setData(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8, texels.data());
    mIsUploaded = true;
}

void SolidView::paintGL() {
    QOpenGLFunctions& gl = *context()->functions();
    const QColor ground = palette().color(surroundRole);
    gl.glClearColor(ground.redF(), ground.greenF(), ground.blueF(), 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);
    if (!mGraphics || !mLabels || !mDocument.volume()) {
        return;
    }
    if (!mIsUploaded) {
        upload();
    }
    const Extent extent = mLabels->region.cuboid.extent();
    const std::array<float, 3> sides = mDocument.volume()->relativeSides(0);
    const QVector3D real = QVector3D(extent.x, extent.y, extent.z) * QVector3D(sides[0], sides[1], sides[2]);
    const QSizeF viewport = QSizeF(size()) * devicePixelRatioF();
    QOpenGLShaderProgram& program = mGraphics->program;
    program.bind();
    program.setUniformValue("viewport", viewport);
    program.setUniformValue("topLeft", QPointF());
    program.setUniformValue("bottomRight", viewport);
    program.setUniformValue("box", real.normalized());
    program.setUniformValue("turn", mTurn.conjugated().toRotationMatrix());
    program.setUniformValue("zoom", mZoom);
    program.setUniformValue("ground", ground);
    mGraphics->colours->bind(0);
    const QOpenGLVertexArrayObject::Binder vertices(&mGraphics->noVertices);
    gl.glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void SolidView::mousePressEvent(QMouseEvent* event) {
    mLast = event->position();
}

void SolidView::mouseMoveEvent(QMouseEvent* event) {
    const QVector2D move(event->position() - std::exchange(mLast, event->position()));
    mTurn = (QQuaternion::fromAxisAndAngle(QVector3D(move.y(), -move.x(), 0), move.length() * 0.7F) * mTurn)
                .normalized();
    update();
}

void SolidView::wheelEvent(QWheelEvent* event) {
    mZoom = std::clamp(mZoom * std::exp2(static_cast<float>(event->angleDelta().y()) / 360), 0.5F, 16.0F);
    update();
}

} // namespace daub::gui
