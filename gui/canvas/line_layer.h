#pragma once

#include "gui/canvas/filter_drawing.h"
#include "gui/canvas/sketch.h"
#include "gui/canvas/view_transform.h"

#include <QOpenGLBuffer>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <functional>

namespace daub::gui {

/// A filter's lines as a texture of the screen's size, so that moving the brush over a great many does not
/// draw them again. Red is the cover of centres, green of edges, blue of junctions and alpha of their rims.
/// It needs its graphics context current throughout, and throws Error if the driver rejects the shaders.
class LineLayer : private QOpenGLFunctions {
public:
    LineLayer();

    /// Call it with the scissor test off. It changes the bound framebuffer and the viewport.
    void update(const FilterView& filter, const ViewTransform& view);
    /// A layer serves either a filter or a sketch, which it draws as centres.
    void update(const Sketch& sketch, const ViewTransform& view);
    /// Zero while there are no lines.
    GLuint texture() const { return mCover ? mCover->texture() : 0; }

private:
    struct Pen {
        QVector4D channels;
        double halfWidth = 0; ///< Lengths are in logical pixels.
        double radius = 0;    ///< Of a ring round the segment.
    };

    void redraw(const ViewTransform& view, const std::function<void()>& drawAll);
    void draw(const Segments& segments, const Pen& pen, const ViewTransform& view);

    QOpenGLShaderProgram mProgram;
    QOpenGLVertexArrayObject mLayout;
    QOpenGLBuffer mEnds;
    std::unique_ptr<QOpenGLFramebufferObject> mCover;
    FilterView mDrawn;
    Sketch mDrawnSketch;
    ViewTransform mDrawnView;
};

} // namespace daub::gui
