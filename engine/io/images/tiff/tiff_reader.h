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

/// Whether a TIFF has one page and no more, which fits in memory. It reads no pixels.
bool isLonePicture(const std::filesystem::path& tiff);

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
    std::unique_ptr<TiffHandle> mTiff;
    std::string mDescription; ///< The first page's, where ImageJ describes them all.
    int mUnlistedPages = 0;
    int mShifted = 0; ///< How many of those it has gone past.
};

int countTiffPages(ByteView file);
/// ImageJ may put pages after the first without directories. The handle is on that first, whose description
/// this is.
int unlistedPages(const TiffHandle& tiff, std::string_view description);
/// Of the current page, not yet upright.
std::optional<Calibration> tiffCalibration(const TiffHandle& tiff, std::string_view description);

} // namespace daub::io
