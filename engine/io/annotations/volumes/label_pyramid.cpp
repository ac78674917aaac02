#include "engine/io/annotations/volumes/label_pyramid.h"

#include "engine/base/parallel.h"

namespace daub::io::exports {

LabelPyramid::LabelPyramid(const ExportItem& item)
    : mItem(item), mLayout(item.layout()),
      mTileSide(std::min(roundUp(std::max(mLayout.extent.x, mLayout.extent.y), 16), 512)) {
    while (std::max(sizeAt(mLevels - 1).width, sizeAt(mLevels - 1).height) > 2 * mTileSide) {
        ++mLevels;
    }
}

LabelMap LabelPyramid::sample(int level, Rect area, int slice) const {
    if (mItem.tiles) {
        return mItem.tiles->sample(level, area, slice);
    }
    LabelMap part(area.size());
    forEachPixel(area, [&](int x, int y) {
        part(x - area.x, y - area.y) = mItem.labels(middleOfCell(x, level, mLayout.extent.x),
                                                    middleOfCell(y, level, mLayout.extent.y), slice);
    });
    return part;
}

void LabelPyramid::forEachTile(int level, int slice, Compression method,
                               const std::function<void(int, int, ByteView)>& store) const {
    constexpr int tilesAtOnce = 32;
    const Size size = sizeAt(level);
    for (int y = 0; y < size.height; y += mTileSide) {
        for (int x = 0; x < size.width; x += tilesAtOnce * mTileSide) {
            const LabelMap band =
                sample(level, Rect{x, y, tilesAtOnce * mTileSide, mTileSide}.clippedTo(size), slice);
            std::vector<Bytes> tiles(ceilDiv(band.size().width, mTileSide));
            forEachIndex(static_cast<int>(tiles.size()), [&](int index) {
                LabelMap tile({mTileSide, mTileSide});
                copyPixels(
                    band.view().crop(Rect{index * mTileSide, 0, mTileSide, mTileSide}.clippedTo(band.size())),
                    tile.view());
                tiles[index] = compressed(tile.values(), method);
            });
            for (int index = 0; index < std::ssize(tiles); ++index) {
                store(x / mTileSide + index, y / mTileSide, tiles[index]);
            }
        }
    }
}

} // namespace daub::io::exports
