#pragma once

#include "engine/compute/texture_bridge.h"

#include <QOpenGLTexture>

#include <memory>
#include <span>
#include <vector>

namespace daub::gui {

enum class Mipmaps { None, Generated };

/// A grid of `Pixel` (LabelId or Rgba) of any size, in as many textures as the driver's limit demands.
/// Every call, the destructor included, needs the graphics context current.
template <typename Pixel>
class TiledTexture {
public:
    struct Tile {
        Rect area;
        std::unique_ptr<QOpenGLTexture> texture;
        std::unique_ptr<SharedTexture> shared; // after the texture, so that it goes first
    };

    /// Mipmaps smooth a picture that is drawn reduced; only `upload` keeps them current.
    explicit TiledTexture(int limit, Mipmaps mipmaps = Mipmaps::None)
        : mLimit(limit), mMipmapped(mipmaps == Mipmaps::Generated) {}

    /// Keeps the textures if the size is unchanged; otherwise their contents are undefined.
    void resize(Size size);
    Size size() const { return mSize; }
    std::span<const Tile> tiles() const { return mTiles; }

    /// Copies host memory to the rectangle whose top-left pixel is `corner`.
    void upload(Planes<const Pixel> source, Point corner = {});
    /// Copies device memory of the whole size. Throws a back end's Error.
    void fill(Planes<const Pixel> source, TextureBridge& bridge);
    /// Must be called before the bridge is destroyed.
    void unshare();

private:
    int mLimit;
    bool mMipmapped;
    Size mSize;
    std::vector<Tile> mTiles;
};

extern template class TiledTexture<LabelId>;
extern template class TiledTexture<Rgba>;

} // namespace daub::gui
