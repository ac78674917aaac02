#pragma once

#include "engine/io/annotations/writer.h"
#include "engine/io/files/compression.h"

namespace daub::io::exports {

/// A result as square tiles at every level, each halved from the one before, for formats that are streamed.
class LabelPyramid {
public:
    /// The item must outlive this object.
    explicit LabelPyramid(const ExportItem& item);

    const ImageLayout& layout() const { return mLayout; }
    int levels() const { return mLevels; }
    int tileSide() const { return mTileSide; }
    Size sizeAt(int level) const { return sliceOf(mLayout.extent).coarsened(1 << level); }

    /// Calls `store(column, row, bytes)` with each tile, in reading order. Those at the edges are filled up
    /// with 0.
    void forEachTile(int level, int slice, Compression method,
                     const std::function<void(int, int, ByteView)>& store) const;

private:
    LabelMap sample(int level, Rect area, int slice) const;

    const ExportItem& mItem;
    ImageLayout mLayout;
    int mLevels = 1;
    int mTileSide;
};

} // namespace daub::io::exports
