#include "gui/canvas/tiled_texture.h"

#include <QOpenGLPixelTransferOptions>
#include <QRect>

namespace daub::gui {
namespace {

template <typename Pixel>
constexpr bool holdsIds = std::is_same_v<Pixel, LabelId>;

template <typename Pixel>
constexpr auto pixelFormat = holdsIds<Pixel> ? QOpenGLTexture::Red : QOpenGLTexture::RGBA;

template <typename Pixel>
std::unique_ptr<QOpenGLTexture> allocateTile(Size size, bool mipmapped) {
    auto texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(holdsIds<Pixel> ? QOpenGLTexture::R8_UNorm : QOpenGLTexture::RGBA8_UNorm);
    texture->setSize(size.width, size.height);
    texture->setMipLevels(mipmapped ? texture->maximumMipLevels() : 1);
    texture->allocateStorage(pixelFormat<Pixel>, QOpenGLTexture::UInt8);
    texture->setAutoMipMapGenerationEnabled(false);
    const auto filter = holdsIds<Pixel> ? QOpenGLTexture::Nearest : QOpenGLTexture::Linear;
    texture->setMinMagFilters(mipmapped ? QOpenGLTexture::LinearMipMapLinear : filter, filter);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    return texture;
}

} // namespace

template <typename Pixel>
void TiledTexture<Pixel>::resize(Size size) {
    if (size == mSize) {
        return;
    }
    mSize = size;
    mTiles.clear();
    for (int y = 0; y < size.height; y += mLimit) {
        for (int x = 0; x < size.width; x += mLimit) {
            const Rect area = Rect{x, y, mLimit, mLimit}.clippedTo(size);
            mTiles.push_back({area, allocateTile<Pixel>(area.size(), mMipmapped), nullptr});
        }
    }
}

template <typename Pixel>
void TiledTexture<Pixel>::upload(Planes<const Pixel> source, Point corner) {
    QOpenGLPixelTransferOptions layout;
    layout.setAlignment(1);
    layout.setRowLength(static_cast<int>(source.rowStride));
    const QRect changed(corner.x, corner.y, source.size.width, source.size.height);
    for (const Tile& tile : mTiles) {
        const QRect part = changed & QRect(tile.area.x, tile.area.y, tile.area.width, tile.area.height);
        if (part.isEmpty()) {
            continue;
        }
        tile.texture->setData(part.x() - tile.area.x, part.y() - tile.area.y, 0, part.width(), part.height(),
                              1, pixelFormat<Pixel>, QOpenGLTexture::UInt8,
                              &source(part.x() - corner.x, part.y() - corner.y), &layout);
        if (mMipmapped) {
            tile.texture->generateMipMaps();
        }
    }
}

template <typename Pixel>
void TiledTexture<Pixel>::fill(Planes<const Pixel> source, TextureBridge& bridge) {
    for (Tile& tile : mTiles) {
        if (!tile.shared) {
            tile.shared = bridge.share(tile.texture->textureId());
        }
        tile.shared->fill(source.crop(tile.area));
    }
}

template <typename Pixel>
void TiledTexture<Pixel>::unshare() {
    for (Tile& tile : mTiles) {
        tile.shared.reset();
    }
}

template class TiledTexture<LabelId>;
template class TiledTexture<Rgba>;

} // namespace daub::gui
