#include "engine/io/images/image_file.h"

#include <algorithm>

namespace daub::io {

ImageFile::ImageFile(ByteView contents) : mContents(contents) {
    const auto found = std::ranges::find_if(imageFormats(),
                                            [&](const ImageFormat& any) { return any.recognises(contents); });
    if (found == imageFormats().end()) {
        throw Error("it is not an image in a known format");
    }
    mFormat = &*found;
}

StoredImage ImageFile::stored(int page, Intent intent) const {
    if (const int count = page == 0 ? 1 : pages(); page < 0 || page >= count) {
        throw Error("there is no such page: it has " +
                    (count == 1 ? "only 1 page" : std::to_string(count) + " pages"));
    }
    return mFormat->decode(mContents, page, intent);
}

} // namespace daub::io
