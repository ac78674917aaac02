#pragma once

#include "engine/io/images/image_format.h"

namespace daub::io {

/// A file in memory, which must outlive this object, with its format recognised by content. Its pages come
/// out upright.
class ImageFile {
public:
    /// Throws Error if no format knows it.
    explicit ImageFile(ByteView contents);

    int pages() const { return mFormat->countPages(mContents); }
    Image read(int page) const { return imageFrom(stored(page, Intent::Picture)); }
    /// What a page holds, for callers that take it for something other than an image.
    StoredImage stored(int page, Intent intent) const;

private:
    ByteView mContents;
    const ImageFormat* mFormat;
};

inline Image decodeImage(ByteView file, int page = 0) {
    return ImageFile(file).read(page);
}

} // namespace daub::io
