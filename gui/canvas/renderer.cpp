#include "gui/canvas/renderer.h"

#include "gui/canvas/shader_program.h"

#include <QOpenGLContext>

#include <algorithm>

namespace daub::gui {
namespace {

DisplayOptions withinDriverLimit(DisplayOptions options) {
    GLint limit = 0;
    QOpenGLContext::currentContext()->functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    options.textureLimit = std::min(options.textureLimit, limit);
    return options;
}

void placeRectangle(QOpenGLShaderProgram& program, const QRectF& area, QSize viewport) {
    program.setUniformValue("viewport", QSizeF(viewport));
    program.setUniformValue("topLeft", area.topLeft());
    program.setUniformValue("bottomRight", area.bottomRight());
}

void uploadEdits(TiledTexture<LabelId>& texture, const LabelStore& store, const LabelStore& drawn) {
    texture.resize(store.size());
    for (const Rect area : store.changesSince(drawn)) {
        LabelMap patch(area.size());
        store.read(area, patch.view());
        texture.upload(patch.view(), {area.x, area.y});
    }
}

void uploadIfNew(TiledTexture<LabelId>& texture, const std::shared_ptr<const LabelMap>& map,
                 const std::shared_ptr<const LabelMap>& drawn) {
    texture.resize(map ? map->size() : Size());
    if (map && map != drawn) {
        texture.upload(map->view());
    }
}

float fillOpacity(const ViewSettings& settings) {
    if (settings.view == View::Overlay) {
        return static_cast<float>(settings.opacity);
    }
    return settings.view == View::Labels ? 1 : 0;
}

/// Whether the view lays one colour over the picture, which is then drawn in greys.
bool highlights(const ViewSettings& settings) {
    return settings.showResult && (settings.view == View::Uncertainty || settings.view == View::Errors);
}

} // namespace

Renderer::Renderer(DisplayOptions options)
    : QOpenGLFunctions(QOpenGLContext::currentContext()), mOptions(withinDriverLimit(options)),
      mPhoto(mOptions.textureLimit, Mipmaps::Generated), mStrokes(mOptions.textureLimit),
      mTruth(mOptions.textureLimit), mObjectTags(mOptions.textureLimit), mSelection(mOptions.textureLimit),
      mBand(mOptions.textureLimit), mPalette(labelIdCount), mResult(mOptions),
      mFiltered(mOptions.textureLimit, Mipmaps::Generated) {
    buildProgram(mPictureProgram, {"rectangle.vert", "picture.frag"});
    buildProgram(mIdProgram, {"rectangle.vert", "ids.frag"});
    buildProgram(mMarkProgram, {"rectangle.vert", "marks.frag"});
    mNoVertices.create();
    mPalette.resize({labelIdCount, 1});
}

void Renderer::draw(const Scene& scene, const ViewTransform& view, GLuint framebuffer) {
    const QRect area =
        mDrawnView == view ? changedArea(mDrawn, scene, view) : QRect({0, 0}, view.deviceSize());
    if (!scene.photo.pixels.isNull()) {
        uploadChanges(scene);
    }
    mLines.update(scene.filter, view);
    mSketch.update(scene.sketch, view);
    clipTo(area, view);
    glEnable(GL_SCISSOR_TEST);
    paint(scene, view, area, framebuffer);
    glDisable(GL_SCISSOR_TEST);
    mDrawn = scene;
    mDrawnView = view;
}

void Renderer::clipTo(const QRect& area, const ViewTransform& view) {
    glScissor(area.x(), view.deviceSize().height() - area.y() - area.height(), area.width(), area.height());
}

void Renderer::paint(const Scene& scene, const ViewTransform& view, const QRect& area, GLuint framebuffer) {
    const QOpenGLVertexArrayObject::Binder vertices(&mNoVertices);
    glViewport(0, 0, view.deviceSize().width(), view.deviceSize().height());
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    if (!scene.photo.pixels.isNull()) {
        drawIds(scene, view);
        drawObjectIds(scene, view);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(scene.background.redF(), scene.background.greenF(), scene.background.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (scene.photo.pixels.isNull()) {
        return;
    }

    const auto field = mResult.field();
    const bool grey = highlights(scene.settings);
    if (scene.settings.showResult && !grey && scene.field == fieldOf(scene.settings.view) && field.texture) {
        drawTiles(mPictureProgram, *field.texture, Placement::ofCells(field.cell), view);
    } else {
        constexpr float chequerSide = 8;
        mPictureProgram.bind();
        mPictureProgram.setUniformValue("chequerSide", chequerSide * static_cast<float>(view.pixelRatio()));
        mPictureProgram.setUniformValue("subdued", grey);
        const bool hasBackdrop = scene.settings.view == View::CutOut && scene.settings.backdrop.isValid();
        mPictureProgram.setUniformValue("backdrop",
                                        hasBackdrop ? scene.settings.backdrop : QColor(Qt::transparent));
        drawTiles(mPictureProgram, mPhoto, Placement::ofCells(scene.photo.cell), view);
        mPictureProgram.setUniformValue("chequerSide", 0.0F);
        mPictureProgram.setUniformValue("subdued", false);
    }
    if (scene.filter.drawing && scene.filter.showPicture) {
        clipTo(area & QRect({scene.divider.value_or(0), 0}, view.deviceSize()), view);
        glClear(GL_COLOR_BUFFER_BIT); // a result need not reach the image's edges
        drawTiles(mPictureProgram, mFiltered, scene.filter.drawing->placement, view);
        clipTo(area, view);
    }
    drawMarks(scene, view);
}

void Renderer::uploadChanges(const Scene& scene) {
    if (scene.photo.pixels.cacheKey() != mDrawn.photo.pixels.cacheKey()) {
        const Size size{scene.photo.pixels.width(), scene.photo.pixels.height()};
        const auto stride = scene.photo.pixels.bytesPerLine() / static_cast<qsizetype>(sizeof(Rgba));
        mPhoto.resize(size);
        mPhoto.upload({reinterpret_cast<const Rgba*>(scene.photo.pixels.constBits()), size, 1, stride, 0});
    }

    if (!scene.filter.drawing) {
        mFiltered.resize({});
    } else if (scene.filter.drawing != mDrawn.filter.drawing) {
        mFiltered.resize(scene.filter.drawing->picture.size());
        mFiltered.upload(scene.filter.drawing->picture.view());
    }

    uploadEdits(mStrokes, scene.scribbles, mDrawn.scribbles);
    uploadEdits(mSelection, scene.selection, mDrawn.selection);
    uploadEdits(mBand, scene.band, mDrawn.band);
    uploadIfNew(mTruth, scene.truth, mDrawn.truth);
    uploadIfNew(mObjectTags, scene.objectTags, mDrawn.objectTags);
    mPalette.upload({scene.palette.data(), mPalette.size(), 1, labelIdCount, 0});

    if (!scene.frame) {
        mResult.load({});
    } else if (scene.frame != mDrawn.frame) {
        mResult.load(*scene.frame);
    }
}

// Ids go through a screen-sized buffer, where outlines get one width at any zoom and across any tiles.
void Renderer::drawIds(const Scene& scene, const ViewTransform& view) {
    clearIds(mIds, view);
    if (const auto labels = mResult.labels(); labels.texture && scene.settings.showResult) {
        glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
        drawTiles(mIdProgram, *labels.texture, Placement::ofCells(labels.cell), view);
    }
    if (scene.settings.showStrokes && !(scene.settings.view == View::CutOut && scene.settings.showResult)) {
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        drawTiles(mIdProgram, mStrokes, {}, view);
    }
    glColorMask(GL_FALSE, GL_FALSE, GL_TRUE, GL_FALSE);
    if (scene.settings.view == View::Errors) {
        drawTiles(mIdProgram, mTruth, {}, view);
    }
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    if (const auto field = mResult.field();
        field.texture && scene.field == Field::Uncertainty && scene.settings.view == View::Uncertainty) {
        drawTiles(mIdProgram, *field.texture, Placement::ofCells(field.cell), view);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Renderer::drawObjectIds(const Scene& scene, const ViewTransform& view) {
    clearIds(mObjectIds, view);
    const bool showsObjects = scene.settings.showResult && scene.settings.view <= View::Labels;
    const std::array layers{std::pair{&mObjectTags, showsObjects},
                            std::pair{&mSelection, !scene.selection.labels().empty()},
                            std::pair{&mBand, scene.settings.showBand}};
    for (int channel = 0; channel < std::ssize(layers); ++channel) {
        if (const auto [texture, isShown] = layers[channel]; isShown) {
            glColorMask(channel == 0, channel == 1, channel == 2, GL_FALSE);
            drawTiles(mIdProgram, *texture, {}, view);
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Renderer::clearIds(std::unique_ptr<QOpenGLFramebufferObject>& ids, const ViewTransform& view) {
    if (!ids || ids->size() != view.deviceSize()) {
        ids = std::make_unique<QOpenGLFramebufferObject>(view.deviceSize());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, ids->handle());
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::drawMarks(const Scene& scene, const ViewTransform& view) {
    const View shown = scene.settings.view;
    const int lineWidth = std::max(1, qRound(view.pixelRatio()));
    const bool thinOutlines = shown == View::Overlay || highlights(scene.settings);
    const int outlineWidth = shown == View::Outlines ? 2 * lineWidth : thinOutlines ? lineWidth : 0;

    mMarkProgram.bind();
    placeRectangle(mMarkProgram, QRectF({0, 0}, view.deviceSize()), view.deviceSize());
    mMarkProgram.setUniformValue("ids", 0);
    mMarkProgram.setUniformValue("palette", 1);
    mMarkProgram.setUniformValue("fillOpacity", fillOpacity(scene.settings));
    mMarkProgram.setUniformValue("outlineWidth", outlineWidth);
    mMarkProgram.setUniformValue("lineWidth", lineWidth);
    mMarkProgram.setUniformValue("ringCentre", scene.ring.centre);
    mMarkProgram.setUniformValue("ringRadius", static_cast<float>(scene.ring.radius));
    mMarkProgram.setUniformValue("ringColour", scene.ring.colour);
    mMarkProgram.setUniformValue("lines", 2);
    mMarkProgram.setUniformValue("showLines", mLines.texture() != 0);
    mMarkProgram.setUniformValue("divider", static_cast<float>(scene.divider.value_or(0)));
    mMarkProgram.setUniformValue(
        "gripRadius", static_cast<float>(scene.divider ? dividerGripRadius * view.pixelRatio() : 0));
    mMarkProgram.setUniformValue(
        "solidDepth", scene.denseStrokes ? lineWidth : qRound(solidStrokeDepth * view.pixelRatio()));
    mMarkProgram.setUniformValue("sketch", 3);
    mMarkProgram.setUniformValue("showSketch", mSketch.texture() != 0);
    mMarkProgram.setUniformValue("sketchColour", scene.sketch.colour);
    mMarkProgram.setUniformValue("objectIds", 4);
    mMarkProgram.setUniformValue("background", scene.untinted);
    mMarkProgram.setUniformValue("tintsBackground", shown == View::Labels);
    mMarkProgram.setUniformValue("showsFilter", scene.filter.drawing && scene.filter.showPicture);
    placeDoubt(scene.doubt, view);

    glActiveTexture(GL_TEXTURE4);
    glBindTexture(GL_TEXTURE_2D, mObjectIds->texture());
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, mSketch.texture());
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, mLines.texture());
    glActiveTexture(GL_TEXTURE1);
    mPalette.tiles().front().texture->bind();
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mIds->texture());

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_BLEND);
}

void Renderer::placeDoubt(const std::optional<DoubtMark>& doubt, const ViewTransform& view) {
    mMarkProgram.setUniformValue("showDoubt", doubt.has_value());
    if (doubt) {
        mMarkProgram.setUniformValue("doubtCentre", view.origin() + doubt->bounds.center() * view.zoom());
        mMarkProgram.setUniformValue("doubtReach", doubt->bounds.size() * view.zoom() / 2);
        mMarkProgram.setUniformValue("doubtPixel", view.origin() + doubt->cross * view.zoom());
    }
}

template <typename Pixel>
void Renderer::drawTiles(QOpenGLShaderProgram& program, const TiledTexture<Pixel>& texture,
                         const Placement& placement, const ViewTransform& view) {
    const auto toDevice = [&](int x, int y) {
        return view.origin() + view.zoom() * QPointF(placement.originX + placement.stepX * (x - 0.5) + 0.5,
                                                     placement.originY + placement.stepY * (y - 0.5) + 0.5);
    };
    // The last cells of a coarse grid overhang the image.
    const QRectF bounds =
        QRectF({0, 0}, view.deviceSize()) &
        QRectF(view.origin(), QSizeF(mStrokes.size().width, mStrokes.size().height) * view.zoom());

    program.bind();
    program.setUniformValue("texelSize", QSizeF(placement.stepX, placement.stepY) * view.zoom());
    for (const auto& tile : texture.tiles()) {
        const QRectF whole(toDevice(tile.area.x, tile.area.y),
                           toDevice(tile.area.right(), tile.area.bottom()));
        const QRectF visible = whole & bounds;
        if (visible.isEmpty()) {
            continue;
        }
        placeRectangle(program, visible, view.deviceSize());
        program.setUniformValue("tileOrigin", whole.topLeft());
        tile.texture->bind();
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

} // namespace daub::gui
