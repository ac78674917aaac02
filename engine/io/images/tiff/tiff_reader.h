#pragma once

#include "engine/io/files/file.h"
#include "engine/io/images/samples.h"
#include "engine/io/images/stored_image.h"

#include <memory>
#include <optional>

namespace daub::io {

class TiffHandle;

/// Classic or BigTIFF.
bool isTiff(ByteView file);

/// Goes through the pages of a TIFF in memory, which must outlive it. Failures throw Error.
class TiffReader {
public:
    /// Starts on that page, counted from 0.
    explicit TiffReader(ByteView file, int page = 0);
    ~TiffReader();

    /// Moves on, past thumbnails and masks. After it has returned false, there is no page to read.
    bool nextPage();

    SampleType sampleType() const;
    std::optional<Calibration> calibration() const;
    /// The number that ImageJ's description gives for "images", "channels", "slices" or "frames".
    std::optional<int> imageJCount(const std::string& key) const;

    /// The page's channels as floats or doubles, upright and without alpha. Palettes, inks and other colour
    /// models become red, green and blue. An integer type's greatest value is 1; floats stay as they are.
    template <typename T>
    Raster<T> samples();
    /// The same with all that the page says beside them, and not yet upright.
    StoredImage stored(Intent intent = Intent::Picture);

private:
    std::uint64_t pageBytes() const;

    std::unique_ptr<TiffHandle> mTiff;
    std::string mDescription; ///< The first page's, where ImageJ describes them all.
    int mUnlistedPages = 0;   ///< Still to come; ImageJ may put them after the first without directories.
};

int countTiffPages(ByteView file);

} // namespace daub::io
