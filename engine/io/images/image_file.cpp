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
    if (const int pages = page == 0 ? 1 : depth(); page < 0 || page >= pages) {
        throw Error("there is no such page: it has " +
                    (pages == 1 ? "only 1 page" : std::to_string(pages) + " pages"));
    }
    return mFormat->decode(mContents, page, intent);
}

ImageLayout ImageFile::layout(int z) {
    const Image whole = read(0, {z});
    return {.size = whole.size(), .form = whole.form(), .spacing = whole.details().calibration};
}

Image ImageFile::read(int level, const Box& box) {
    if (level != 0) {
        throw Error("there is no level " + std::to_string(level) + ": it has no pyramid");
    }
    if (!mLatest || mLatest->first != box.z) {
        mLatest.emplace(box.z, imageFrom(stored(box.z, Intent::Picture)));
    }
    return box.area ? mLatest->second.crop(*box.area) : mLatest->second;
}

} // namespace daub::io
