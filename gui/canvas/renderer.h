#pragma once

#include "gui/canvas/frame_textures.h"
#include "gui/canvas/view_settings.h"
#include "gui/canvas/view_transform.h"

#include <QColor>
#include <QImage>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace daub::gui {

/// A circle on the canvas, in device coordinates.
struct Ring {
    QPointF centre;
    double radius = 0; ///< Zero for none.
    QColor colour = Qt::white;

    bool operator==(const Ring&) const = default;
};

/// All that the canvas shows.
struct Scene {
    QImage photo; ///< Four bytes a pixel; null if nothing is open.
    Scribbles scribbles;
    Palette palette{};
    std::shared_ptr<const Frame> frame;
    Field field = Field::None; ///< What the frame's field shows.
    ViewSettings settings;
    Ring ring;
    QColor background;
};

/// Draws a scene, uploading only what changed since the last one. It needs its graphics context current
/// throughout, and throws Error if the driver rejects the shaders.
class Renderer : private QOpenGLFunctions {
public:
    explicit Renderer(DisplayOptions options);

    void draw(const Scene& scene, const ViewTransform& view, GLuint framebuffer);
    const DisplayPath& path() const { return mResult.path(); }

private:
    void uploadChanges(const Scene& scene);
    void drawIds(const Scene& scene, const ViewTransform& view);
    void drawMarks(const Scene& scene, const ViewTransform& view);
    template <typename Pixel>
    void drawTiles(QOpenGLShaderProgram& program, const TiledTexture<Pixel>& texture, int cell,
                   const ViewTransform& view);

    DisplayOptions mOptions;
    QOpenGLShaderProgram mPictureProgram;
    QOpenGLShaderProgram mIdProgram;
    QOpenGLShaderProgram mMarkProgram;
    QOpenGLVertexArrayObject mNoVertices;
    std::unique_ptr<QOpenGLFramebufferObject> mIds;

    TiledTexture<Rgba> mPhoto;
    TiledTexture<LabelId> mStrokes;
    TiledTexture<Rgba> mPalette;
    FrameTextures mResult;

    qint64 mPhotoKey = 0;
    Scribbles mUploadedStrokes;
    std::weak_ptr<const Frame> mUploadedFrame;
};

} // namespace daub::gui
