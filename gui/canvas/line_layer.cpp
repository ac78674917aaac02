#include "gui/canvas/line_layer.h"

#include "gui/canvas/shader_program.h"

#include <QOpenGLContext>

#include <algorithm>

namespace daub::gui {

LineLayer::LineLayer() : QOpenGLFunctions(QOpenGLContext::currentContext()) {
    buildProgram(mProgram, {"segment.vert", "segment.geom", "segment.frag"});
    mLayout.create();
    mEnds.create();
    mEnds.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

void LineLayer::update(const FilterView& filter, const ViewTransform& view) {
    if (filter == mDrawn && view == mDrawnView) {
        return;
    }
    mDrawn = filter;
    mDrawnView = view;
    if (!filter.drawing || filter.drawing->centres.empty()) {
        mCover.reset();
        return;
    }

    // From afar, marks of the full size would bury the picture.
    const double boldness = std::clamp(view.zoom() / view.pixelRatio() / 2, 0.5, 1.0);
    redraw(view, [&] {
        if (filter.showLines) {
            draw(filter.drawing->centres, {{1, 0, 0, 1}, 0.9 * boldness}, view);
            draw(filter.drawing->junctions, {{0, 0, 1, 1}, 0.9 * boldness, 4 * boldness}, view);
        }
        if (filter.showEdges) {
            draw(filter.drawing->edges, {{0, 1, 0, 0}, 0.6 * boldness}, view);
        }
    });
}

void LineLayer::update(const Sketch& sketch, const ViewTransform& view) {
    if (sketch == mDrawnSketch && view == mDrawnView) {
        return;
    }
    mDrawnSketch = sketch;
    mDrawnView = view;
    if (sketch.corners.isEmpty()) {
        mCover.reset();
        return;
    }

    Segments sides;
    for (qsizetype i = 1; i < sketch.corners.size(); ++i) {
        sides.insert(sides.end(), {QVector2D(sketch.corners[i - 1]), QVector2D(sketch.corners[i])});
    }
    const QVector2D first(sketch.corners.front());
    redraw(view, [&] {
        draw(sides, {{1, 0, 0, 1}, 1}, view);
        if (!sketch.isClosed) {
            return;
        }
        draw({first, first}, {{1, 0, 0, 1}, 1, sketchStartRadius}, view);
        // The side that finishing would add is faint.
        draw({QVector2D(sketch.corners.back()), first}, {{0.6F, 0, 0, 0.4F}, 0.6}, view);
    });
}

void LineLayer::redraw(const ViewTransform& view, const std::function<void()>& drawAll) {
    if (!mCover || mCover->size() != view.deviceSize()) {
        mCover = std::make_unique<QOpenGLFramebufferObject>(view.deviceSize());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, mCover->handle());
    glViewport(0, 0, mCover->width(), mCover->height());
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    const QOpenGLVertexArrayObject::Binder layout(&mLayout);
    mEnds.bind();
    mProgram.bind();
    mProgram.enableAttributeArray(0);
    mProgram.setAttributeBuffer(0, GL_FLOAT, 0, 2);
    mProgram.setUniformValue("viewport", QSizeF(view.deviceSize()));
    mProgram.setUniformValue("origin", view.origin());
    mProgram.setUniformValue("zoom", static_cast<float>(view.zoom()));

    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    drawAll();
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    mEnds.release();
}

void LineLayer::draw(const Segments& segments, const Pen& pen, const ViewTransform& view) {
    mEnds.allocate(segments.data(), static_cast<int>(std::span(segments).size_bytes()));
    mProgram.setUniformValue("channels", pen.channels);
    mProgram.setUniformValue("halfWidth", static_cast<float>(pen.halfWidth * view.pixelRatio()));
    mProgram.setUniformValue("radius", static_cast<float>(pen.radius * view.pixelRatio()));
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(segments.size()));
}

} // namespace daub::gui
