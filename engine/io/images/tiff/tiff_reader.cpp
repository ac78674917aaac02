#include "engine/io/images/tiff/tiff_reader.h"

#include "engine/io/files/text.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/tiff/imagej.h"
#include "engine/io/images/tiff/instrument_scale.h"
#include "engine/io/images/tiff/tiff_channels.h"
#include "engine/io/images/tiff/tiff_pixels.h"

#include <array>
#include <cmath>

namespace daub::io {
namespace {

Orientation orientationOf(const TiffHandle& tiff) {
    return orientationOfCode(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
}

/// Pixels in the unit that the file names; empty if the tags are missing or make no sense.
std::optional<std::pair<double, double>> pixelsPerUnit(const TiffHandle& tiff) {
    const auto across = tiff.field<float>(TIFFTAG_XRESOLUTION);
    const float down = tiff.field(TIFFTAG_YRESOLUTION, across);
    return std::isnormal(across * down) && across > 0 && down > 0
               ? std::optional(std::pair<double, double>(across, down))
               : std::nullopt;
}

std::optional<PrintResolution> resolutionOfTiff(const TiffHandle& tiff) {
    const auto unit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
    const auto counts = pixelsPerUnit(tiff);
    if (!counts || (unit != RESUNIT_INCH && unit != RESUNIT_CENTIMETER)) {
        return std::nullopt;
    }
    const double unitsPerInch = unit == RESUNIT_INCH ? 1 : 2.54;
    return PrintResolution{counts->first * unitsPerInch, counts->second * unitsPerInch};
}

/// Whether screens and printers have it. By default, it may be rounded to whole pixels in a centimetre.
bool isCustomaryDpi(double dpi, double tolerance = 1.3) {
    return std::ranges::any_of(std::array{72,  75,  96,  100, 120, 144, 150, 180, 200,  220,
                                          240, 300, 350, 360, 400, 500, 600, 720, 1200, 2400},
                               [=](int usual) { return std::abs(dpi - usual) < tolerance; });
}

std::optional<Calibration> scaleByResolution(const TiffHandle& tiff, std::string_view description) {
    const auto counts = pixelsPerUnit(tiff);
    if (!counts) {
        return std::nullopt;
    }
    const auto [across, down] = *counts;
    std::string unit = imageJField(description, "unit");
    if (unit.empty()) {
        // Nearly every program writes a resolution in inches, and only a microscope's is finer than a
        // printer's.
        constexpr double finestPrinter = 4800;
        const auto tagUnit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
        const bool measuredInCm =
            tagUnit == RESUNIT_CENTIMETER && across != 1 && !isCustomaryDpi(2.54 * across);
        unit = tagUnit == RESUNIT_INCH && across > finestPrinter ? "inch" : measuredInCm ? "cm" : "pixel";
    }
    // ImageJ makes a unit of the print resolution that it finds.
    if (unit.starts_with("pixel") || (unit.starts_with("inch") && isCustomaryDpi(across)) ||
        (unit == "cm" && isCustomaryDpi(2.54 * across, 0.03))) {
        return std::nullopt;
    }
    return Calibration{1 / across, 1 / down, unit};
}

Bytes profileOfTiff(const TiffHandle& tiff) {
    std::uint32_t length = 0;
    const std::uint8_t* profile = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile);
    return {profile, profile + length};
}

} // namespace

bool isTiff(ByteView file) {
    using namespace std::string_view_literals;
    return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                               [&](std::string_view start) { return asText(file).starts_with(start); });
}

bool isLonePicture(const std::filesystem::path& tiff) {
    const TiffHandle handle(tiff, "r");
    const std::string description = handle.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    return TIFFLastDirectory(handle.get()) != 0 && unlistedPages(handle, description) == 0 &&
           description.find("FileName=") == std::string::npos &&
           std::size_t{handle.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)} *
                   handle.field<std::uint32_t>(TIFFTAG_IMAGELENGTH) <=
               mostPixelsInMemory;
}

int unlistedPages(const TiffHandle& tiff, std::string_view description) {
    if (TIFFLastDirectory(tiff.get()) == 0 || TIFFIsTiled(tiff.get()) != 0 ||
        tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE) {
        return 0;
    }
    const int pages = std::max(parseNumber<int>(imageJField(description, "images")).value_or(1), 1);
    if (pages > 1 && tiff.fileSize() / pages < std::max<std::uint64_t>(tiff.pageBytes(), 1)) {
        throw Error("damaged TIFF (it describes " + std::to_string(pages) +
                    " images, but the file ends too early)");
    }
    return pages - 1;
}

std::optional<Calibration> tiffCalibration(const TiffHandle& tiff, std::string_view description) {
    const std::optional<Calibration> scale = instrumentScale(tiff, description);
    return scale ? scale : scaleByResolution(tiff, description);
}

TiffReader::TiffReader(ByteView file, int page)
    : mTiff(std::make_unique<TiffHandle>(file)),
      mDescription(mTiff->field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "")) {
    mUnlistedPages = unlistedPages(*mTiff, mDescription);
    for (int reached = 0; reached != page; ++reached) {
        if (!nextPage()) {
            throw Error("it has no page " + std::to_string(page) + ": its pages are 0 to " +
                        std::to_string(reached));
        }
    }
}

TiffReader::~TiffReader() = default;

bool TiffReader::nextPage() {
    if (mShifted < mUnlistedPages) {
        mTiff->shiftPixels(++mShifted);
        return true;
    }
    do {
        if (TIFFLastDirectory(mTiff->get()) != 0) {
            return false;
        }
        mTiff->forgetComplaint();
        if (TIFFReadDirectory(mTiff->get()) == 0) {
            mTiff->check(false);
        }
    } while ((mTiff->field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
             0);
    return true;
}

SampleType TiffReader::sampleType() const {
    return tiffSampleType(*mTiff);
}

std::optional<Calibration> TiffReader::calibration() const {
    std::optional<Calibration> scale = tiffCalibration(*mTiff, mDescription);
    if (scale && orientationOf(*mTiff).turn) {
        std::swap(scale->pixelWidth, scale->pixelHeight);
    }
    return scale;
}

std::optional<int> TiffReader::imageJCount(const std::string& key) const {
    return parseNumber<int>(imageJField(mDescription, key));
}

template <typename T>
Raster<T> TiffReader::samples() {
    mTiff->forgetComplaint();
    StoredImage extras;
    return upright(readTiffChannels<T>(*mTiff, mDescription, Intent::Picture, extras), orientationOf(*mTiff));
}

StoredImage TiffReader::stored(Intent intent) {
    // libtiff also complains of tags that it then does without.
    mTiff->forgetComplaint();
    const int compression = mTiff->field<std::uint16_t>(TIFFTAG_COMPRESSION);
    StoredImage page{.orientation = orientationOf(*mTiff),
                     .lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG};
    page.samples = readTiffChannels<float>(*mTiff, mDescription, intent, page);
    page.details.calibration = calibration();
    page.details.resolution = resolutionOfTiff(*mTiff);
    page.details.colourProfile = profileOfTiff(*mTiff);
    // Some writers leave alpha undeclared. A band that is 1 throughout measures nothing.
    if (page.isColour && page.samples.count() == 4 && page.details.alpha.empty() &&
        std::ranges::all_of(page.samples.values().last(page.size().area()), [](float v) { return v == 1; })) {
        takeLastPlaneAsAlpha(page);
    }
    return page;
}

int countTiffPages(ByteView file) {
    int count = 1;
    for (TiffReader reader(file); reader.nextPage();) {
        ++count;
    }
    return count;
}

template Raster<float> TiffReader::samples();
template Raster<double> TiffReader::samples();

} // namespace daub::io
