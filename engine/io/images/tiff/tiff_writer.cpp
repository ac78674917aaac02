#include "engine/io/images/tiff/tiff_writer.h"

#include "engine/io/images/tiff/imagej.h"
#include "engine/io/images/tiff/tiff_handle.h"

#include <algorithm>

namespace daub::io {
namespace {

template <typename Value>
void setTag(const TiffHandle& tiff, std::uint32_t tag, Value value) {
    tiff.check(TIFFSetField(tiff.get(), tag, value) != 0);
}

void setCalibration(const TiffHandle& tiff, const Calibration& calibration, int page) {
    const int unit = calibration.unit == "inch" ? RESUNIT_INCH
                     : calibration.unit == "cm" ? RESUNIT_CENTIMETER
                                                : RESUNIT_NONE;
    setTag(tiff, TIFFTAG_RESOLUTIONUNIT, unit);
    setTag(tiff, TIFFTAG_XRESOLUTION, 1 / calibration.pixelWidth);
    setTag(tiff, TIFFTAG_YRESOLUTION, 1 / calibration.pixelHeight);
    // Without it, inches and centimetres could pass for a print resolution.
    if (page == 0) {
        setTag(tiff, TIFFTAG_IMAGEDESCRIPTION, imageJDescription(calibration.unit).c_str());
    }
}

} // namespace

template <typename T>
Bytes encodeTiff(const Raster<T>& pages, const std::optional<Calibration>& calibration) {
    constexpr std::size_t stripBytes = 1 << 20;
    constexpr std::size_t tagBytes = 1024;
    const auto [width, height] = pages.size();
    const std::size_t pixelBytes = pages.values().size_bytes();
    const int stripRows = std::clamp(static_cast<int>(stripBytes / (width * sizeof(T))), 1, height);
    TiffHandle tiff(pixelBytes + tagBytes * (pages.count() + pixelBytes / stripBytes));
    // libtiff may alter what it is given to write.
    std::vector<T> strip;
    for (int page = 0; page < pages.count(); ++page) {
        setTag(tiff, TIFFTAG_IMAGEWIDTH, width);
        setTag(tiff, TIFFTAG_IMAGELENGTH, height);
        setTag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
        setTag(tiff, TIFFTAG_BITSPERSAMPLE, int{8 * sizeof(T)});
        setTag(tiff, TIFFTAG_SAMPLEFORMAT,
               std::is_floating_point_v<T> ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
        setTag(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        setTag(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        setTag(tiff, TIFFTAG_ROWSPERSTRIP, stripRows);
        if (calibration) {
            setCalibration(tiff, *calibration, page);
        }
        for (int top = 0; top < height; top += stripRows) {
            strip.assign(pages.view().row(top, page),
                         pages.view().row(std::min(top + stripRows, height), page));
            tiff.check(TIFFWriteEncodedStrip(tiff.get(), top / stripRows, strip.data(),
                                             std::ssize(strip) * sizeof(T)) >= 0);
        }
        tiff.check(TIFFWriteDirectory(tiff.get()) != 0);
    }
    return tiff.finish();
}

template Bytes encodeTiff(const Raster<float>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<double>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint8_t>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint16_t>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint32_t>&, const std::optional<Calibration>&);

} // namespace daub::io
