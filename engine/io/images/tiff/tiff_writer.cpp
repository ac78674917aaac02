#include "engine/io/images/tiff/tiff_writer.h"

#include "engine/io/files/text.h"
#include "engine/io/images/tiff/imagej.h"
#include "engine/io/images/tiff/tiff_handle.h"

#include <algorithm>

namespace daub::io {
namespace {

void setCalibration(const TiffHandle& tiff, const Calibration& calibration) {
    const int unit = calibration.unit == "inch" ? RESUNIT_INCH
                     : calibration.unit == "cm" ? RESUNIT_CENTIMETER
                                                : RESUNIT_NONE;
    tiff.set(TIFFTAG_RESOLUTIONUNIT, unit);
    tiff.set(TIFFTAG_XRESOLUTION, 1 / calibration.pixelWidth);
    tiff.set(TIFFTAG_YRESOLUTION, 1 / calibration.pixelHeight);
}

template <typename T>
Bytes encodePages(const Raster<T>& pages, const std::optional<Calibration>& calibration,
                  const std::string& description) {
    constexpr std::size_t stripBytes = 1 << 20;
    constexpr std::size_t tagBytes = 1024;
    const auto [width, height] = pages.size();
    const std::size_t pixelBytes = pages.values().size_bytes();
    const int stripRows = std::clamp(static_cast<int>(stripBytes / (width * sizeof(T))), 1, height);
    TiffHandle tiff(pixelBytes + tagBytes * (pages.count() + pixelBytes / stripBytes));
    // libtiff may alter what it is given to write.
    std::vector<T> strip;
    for (int page = 0; page < pages.count(); ++page) {
        tiff.set(TIFFTAG_IMAGEWIDTH, width);
        tiff.set(TIFFTAG_IMAGELENGTH, height);
        tiff.set(TIFFTAG_SAMPLESPERPIXEL, 1);
        tiff.set(TIFFTAG_BITSPERSAMPLE, int{8 * sizeof(T)});
        tiff.set(TIFFTAG_SAMPLEFORMAT, std::is_floating_point_v<T> ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
        tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        tiff.set(TIFFTAG_ROWSPERSTRIP, stripRows);
        if (calibration) {
            setCalibration(tiff, *calibration);
        }
        if (page == 0 && !description.empty()) {
            tiff.set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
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

} // namespace

template <typename T>
Bytes encodeTiff(const Raster<T>& pages, const std::optional<Calibration>& calibration) {
    // Without a description, inches and centimetres could pass for a print resolution.
    return encodePages(pages, calibration, calibration ? imageJDescription(calibration->unit) : "");
}

template <typename T>
Bytes encodeHyperstack(const Raster<T>& slices, const ImageLayout& layout) {
    const auto [sides, given] = layout.spacing.value_or(Spacing());
    const std::string unit = given.empty() ? "pixel" : given;
    return encodePages(slices, Calibration{sides[0], sides[1], unit},
                       imageJDescription(unit) + "slices=" + std::to_string(layout.extent.z) +
                           "\nframes=" + std::to_string(layout.frames) + "\nhyperstack=true\n" +
                           (layout.spacing ? "spacing=" + formatNumber(sides[2]) + '\n' : ""));
}

template Bytes encodeHyperstack(const Raster<std::uint16_t>&, const ImageLayout&);
template Bytes encodeHyperstack(const Raster<std::uint32_t>&, const ImageLayout&);
template Bytes encodeTiff(const Raster<float>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<double>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint8_t>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint16_t>&, const std::optional<Calibration>&);
template Bytes encodeTiff(const Raster<std::uint32_t>&, const std::optional<Calibration>&);

} // namespace daub::io
