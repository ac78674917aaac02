#pragma once

#include "engine/data/image_source.h"
#include "engine/io/images/image_format.h"

namespace daub::io {

/// A file in memory, which must outlive this object, with its format recognised by content. Its slices come
/// out upright.
class ImageFile : public ImageSource {
public:
    /// Throws Error if no format knows it.
    explicit ImageFile(ByteView contents);

    int depth() const override { return mFormat->countPages(mContents); }
    ImageLayout layout(int z) override;
    Image read(int level, const Box& box) override;

    /// What a page holds, for callers that take it for something other than an image.
    StoredImage stored(int page, Intent intent) const;

private:
    ByteView mContents;
    const ImageFormat* mFormat;
    /// These formats decode whole pages, so the last is kept for further parts of it.
    std::optional<std::pair<int, Image>> mLatest;
};

inline Image decodeImage(ByteView file, int page = 0) {
    return ImageFile(file).read(0, {page});
}

} // namespace daub::io
