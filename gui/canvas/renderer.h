#pragma once

#include "gui/canvas/frame_textures.h"
#include "gui/canvas/line_layer.h"
#include "gui/canvas/scene.h"

#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace daub::gui {

/// Draws a scene, uploading and repainting only what changed since the last one, which matters most where
/// OpenGL is done in software. It needs its graphics context current throughout, and throws Error if the
/// driver rejects the shaders.
class Renderer : private QOpenGLFunctions {
public:
    explicit Renderer(DisplayOptions options);

    void draw(const Scene& scene, const ViewTransform& view, GLuint framebuffer);
    /// Call when the framebuffer has lost its contents.
    void invalidate() { mDrawnView.reset(); }
    const DisplayPath& path() const { return mResult.path(); }

private:
    void clipTo(const QRect& area, const ViewTransform& view);
    void paint(const Scene& scene, const ViewTransform& view, const QRect& area, GLuint framebuffer);
    void uploadChanges(const Scene& scene);
    void drawIds(const Scene& scene, const ViewTransform& view);
    void drawObjectIds(const Scene& scene, const ViewTransform& view);
    void clearIds(std::unique_ptr<QOpenGLFramebufferObject>& ids, const ViewTransform& view);
    void drawMarks(const Scene& scene, const ViewTransform& view);
    void placeDoubt(const std::optional<DoubtMark>& doubt, const ViewTransform& view);
    template <typename Pixel>
    void drawTiles(QOpenGLShaderProgram& program, const TiledTexture<Pixel>& texture,
                   const Placement& placement, const ViewTransform& view);

    DisplayOptions mOptions;
    QOpenGLShaderProgram mPictureProgram;
    QOpenGLShaderProgram mIdProgram;
    QOpenGLShaderProgram mMarkProgram;
    QOpenGLVertexArrayObject mNoVertices;
    std::unique_ptr<QOpenGLFramebufferObject> mIds;
    std::unique_ptr<QOpenGLFramebufferObject> mObjectIds;

    TiledTexture<Rgba> mPhoto;
    TiledTexture<LabelId> mStrokes;
    TiledTexture<LabelId> mTruth;
    TiledTexture<LabelId> mObjectTags;
    TiledTexture<LabelId> mSelection;
    TiledTexture<LabelId> mBand;
    TiledTexture<Rgba> mPalette;
    FrameTextures mResult;
    TiledTexture<Rgba> mFiltered;
    LineLayer mLines;
    LineLayer mSketch;

    Scene mDrawn;
    std::optional<ViewTransform> mDrawnView;
};

} // namespace daub::gui
