// One picture of any format, or a folder of them in natural order.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/pixel_size.h"

#include <algorithm>

namespace daub::io {
namespace {

class PictureStack : public StoredArray {
public:
    PictureStack(const std::filesystem::path& path, Intent intent)
        : mFiles(isFolder(path) ? listFolder(path, Subfolders::Ignored).images : std::vector{path}),
          mIntent(intent) {
        if (mFiles.empty()) {
            throw Error("there are no images in it");
        }
        const StoredImage first = decode(0);
        const std::optional<Calibration>& pixel = first.details.calibration;
        mDescription = {
            .shapes = {{std::ssize(mFiles), mSlice.size().height, mSlice.size().width, mSlice.count()}},
            .axes = "QYXS",
            .fullScale = first.details.fullScale,
            .isColour = first.isColour,
            .spacing = pixel ? spacingFrom({pixel->pixelWidth, pixel->pixelHeight, 0},
                                           {pixel->unit, pixel->unit, pixel->unit})
                             : std::nullopt,
            .firstPage = isFolder(path) ? FirstPage::Nothing : FirstPage::All};
    }

    void read(int /*level*/, const ArrayWindow& window) override {
        const Indices& shape = mDescription.shapes.front();
        for (std::int64_t index = window.start[0]; index < window.start[0] + window.count[0]; ++index) {
            if (index != mIndex &&
                (decode(index).details.fullScale != mDescription.fullScale ||
                 Indices{shape[0], mSlice.size().height, mSlice.size().width, mSlice.count()} != shape)) {
                mIndex = -1;
                throw Error(mFiles[index].filename().string() + " differs from " +
                            mFiles[0].filename().string() + " in its size, channels or type");
            }
            copyPlanes(mSlice, {index, 0, 0, 0}, window);
        }
    }

private:
    /// Keeps the samples, and returns the rest.
    StoredImage decode(std::int64_t index) {
        const auto read = [&] {
            const Bytes file = readBytes(mFiles[index]);
            if (ImageFile(file).pages() > 1) {
                throw Error("it has several pages, but a stack's slice has one");
            }
            return ImageFile(file).stored(0, mIntent);
        };
        StoredImage stored =
            mFiles.size() == 1 ? read() : withContext(mFiles[index].filename().string(), read);
        if (mIntent == Intent::Numbers) {
            takeIndicesAsSamples(stored);
        }
        if (stored.samples.empty()) {
            expandPalette(stored);
        }
        mSlice = upright(std::move(stored.samples), stored.orientation);
        mIndex = index;
        return stored;
    }

    std::vector<std::filesystem::path> mFiles;
    Intent mIntent;
    std::int64_t mIndex = -1;
    Raster<float> mSlice;
};

} // namespace

ArrayFormat pictureStackFormat() {
    return {{},
            [](const std::filesystem::path& /*path*/, ByteView /*start*/) { return true; },
            openAs<PictureStack>};
}

} // namespace daub::io
