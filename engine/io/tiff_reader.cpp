#include "engine/io/tiff_reader.h"

#include "engine/io/imagej.h"
#include "engine/io/text.h"
#include "engine/io/tiff_pixels.h"

#include <array>
#include <cmath>

namespace daub::io {
namespace {

enum class TiffColours { Bands, InvertedBands, Rgb, Palette, Cmyk, ConvertedByLibtiff };

TiffColours coloursOf(const TiffHandle& tiff) {
    const int samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::uint16_t likeliest = samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    switch (const int model = tiff.field(TIFFTAG_PHOTOMETRIC, likeliest)) {
    case PHOTOMETRIC_MINISWHITE:
        return TiffColours::InvertedBands;
    case PHOTOMETRIC_RGB:
        return samples >= 3 ? TiffColours::Rgb : TiffColours::Bands;
    case PHOTOMETRIC_PALETTE:
        return TiffColours::Palette;
    case PHOTOMETRIC_SEPARATED:
        return samples >= 4 && tiff.field<std::uint16_t>(TIFFTAG_INKSET) == INKSET_CMYK ? TiffColours::Cmyk
                                                                                        : TiffColours::Bands;
    case PHOTOMETRIC_YCBCR:
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
        return TiffColours::ConvertedByLibtiff;
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_MASK:
        return TiffColours::Bands;
    default:
        throw Error("a TIFF with colour model " + std::to_string(model) + " is not supported");
    }
}

/// An EXTRASAMPLE value for each sample. Only those after the colour's own can be alpha.
std::vector<std::uint16_t> sampleRoles(const TiffHandle& tiff, TiffColours colours) {
    std::vector<std::uint16_t> roles(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL));
    const std::size_t own = colours == TiffColours::Cmyk ? 4 : colours == TiffColours::Rgb ? 3 : 1;
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    for (std::size_t fromEnd = 1; fromEnd <= extraCount && own + fromEnd <= roles.size(); ++fromEnd) {
        roles[roles.size() - fromEnd] = extras[extraCount - fromEnd];
    }
    return roles;
}

template <typename T>
std::span<T> planeOf(Raster<T>& planes, int plane) {
    return {planes.view().row(0, plane), planes.size().area()};
}

/// Empty if no sample is alpha.
template <typename T>
Raster<std::uint8_t> alphaIn(Raster<T>& stored, std::span<const std::uint16_t> roles) {
    const auto role = std::ranges::find_if(roles, [](int any) { return any != EXTRASAMPLE_UNSPECIFIED; });
    if (role == roles.end()) {
        return {};
    }
    Raster<std::uint8_t> alpha(stored.size());
    std::ranges::transform(planeOf(stored, static_cast<int>(role - roles.begin())), alpha.values().begin(),
                           opacityOf);
    return alpha;
}

template <typename T>
Raster<T> withoutAlpha(Raster<T> stored, std::span<const std::uint16_t> roles) {
    const auto kept = static_cast<int>(std::ranges::count(roles, EXTRASAMPLE_UNSPECIFIED));
    if (kept == stored.count()) {
        return stored;
    }
    Raster<T> result(stored.size(), kept);
    for (int sample = 0, channel = 0; sample < stored.count(); ++sample) {
        if (roles[sample] == EXTRASAMPLE_UNSPECIFIED) {
            std::ranges::copy(planeOf(stored, sample), planeOf(result, channel++).begin());
        }
        // The channels before an associated alpha have been multiplied by it.
        for (int earlier = 0; roles[sample] == EXTRASAMPLE_ASSOCALPHA && earlier < channel; ++earlier) {
            const std::span<T> values = planeOf(result, earlier);
            std::ranges::transform(values, planeOf(stored, sample), values.begin(),
                                   [](T value, T alpha) { return alpha > 0 ? value / alpha : value; });
        }
    }
    return result;
}

template <typename T>
Raster<T> lightThrough(Raster<T> inks) {
    Raster<T> result(inks.size(), 3);
    for (int channel = 0; channel < 3; ++channel) {
        std::ranges::transform(planeOf(inks, channel), planeOf(inks, 3), planeOf(result, channel).begin(),
                               [](T ink, T black) { return (1 - ink) * (1 - black); });
    }
    return result;
}

template <typename T>
Raster<T> lookUpPalette(const TiffHandle& tiff, Raster<T>& indices) {
    const SampleType type = tiffSampleType(tiff);
    std::array<const std::uint16_t*, 3> tables{};
    if (type.kind != SampleKind::Unsigned || type.bits > 16 ||
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &tables[0], &tables[1], &tables[2]) == 0) {
        throw Error("damaged TIFF (it has no palette for its indices)");
    }
    unsigned usedBits = 0;
    for (const std::uint16_t* table : tables) {
        std::for_each_n(table, 1 << type.bits, [&](std::uint16_t entry) { usedBits |= entry; });
    }
    // Many writers put 8-bit colours into just the high or the low byte.
    const T full = usedBits <= 0xFF ? 0xFF : (usedBits & 0xFF) == 0 ? 0xFF00 : 0xFFFF;
    Raster<T> result(indices.size(), 3);
    for (int channel = 0; channel < 3; ++channel) {
        std::ranges::transform(planeOf(indices, 0), planeOf(result, channel).begin(),
                               [&](T index) { return tables[channel][static_cast<int>(index)] / full; });
    }
    return result;
}

/// Scribbles need the indices too, unless there are more of them than of labels.
template <typename T>
void keepIndices(const Raster<T>& indices, const Raster<T>& colours, StoredImage& extras) {
    const std::span<const T> values = indices.values().first(indices.size().area());
    if (std::ranges::max(values) >= labelIdCount) {
        return;
    }
    extras.indices = Raster<std::uint8_t>(indices.size());
    extras.palette.resize(labelIdCount);
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        const auto level = [&](int channel) {
            return static_cast<std::uint8_t>(
                std::lround(colours.values()[channel * values.size() + pixel] * 255));
        };
        const std::uint8_t index = extras.indices.values()[pixel] = static_cast<std::uint8_t>(values[pixel]);
        if (extras.palette[index].alpha == 0) {
            extras.palette[index] = {level(0), level(1), level(2), 255};
        }
    }
}

/// Alpha and a palette go to `extras`.
template <typename T>
Raster<T> storedChannels(const TiffHandle& tiff, StoredImage& extras) {
    const TiffColours colours = coloursOf(tiff);
    if (colours == TiffColours::ConvertedByLibtiff) {
        return readTiffAsRgb<T>(tiff);
    }
    const std::vector<std::uint16_t> roles = sampleRoles(tiff, colours);
    std::vector<SampleScale> scales(roles.size(), fullScale(tiffSampleType(tiff)));
    if (colours == TiffColours::Palette) {
        scales.front() = {};
    }
    if (colours == TiffColours::InvertedBands) {
        for (std::size_t sample = 0; sample < roles.size() && roles[sample] == EXTRASAMPLE_UNSPECIFIED;
             ++sample) {
            std::swap(scales[sample].zero, scales[sample].one);
        }
    }
    Raster<T> samples = readTiffSamples<T>(tiff, scales);
    extras.details.alpha = alphaIn(samples, roles);
    if (colours == TiffColours::Palette) {
        Raster<T> lookedUp = lookUpPalette(tiff, samples);
        keepIndices(samples, lookedUp, extras);
        return lookedUp;
    }
    Raster<T> channels = withoutAlpha(std::move(samples), roles);
    return colours == TiffColours::Cmyk ? lightThrough(std::move(channels)) : std::move(channels);
}

Orientation orientationOf(const TiffHandle& tiff) {
    return orientationOfCode(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
}

} // namespace

bool isTiff(ByteView file) {
    using namespace std::string_view_literals;
    return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                               [&](std::string_view start) { return asText(file).starts_with(start); });
}

TiffReader::TiffReader(ByteView file, int page)
    : mTiff(std::make_unique<TiffHandle>(file)),
      mDescription(mTiff->field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "")) {
    for (int reached = 0; reached != page; ++reached) {
        if (!nextPage()) {
            throw Error("it has no page " + std::to_string(page) + ": its pages are 0 to " +
                        std::to_string(reached));
        }
    }
}

TiffReader::~TiffReader() = default;

bool TiffReader::nextPage() {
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
    const auto tagUnit = mTiff->field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
    std::string unit = imageJField(mDescription, "unit");
    if (unit.empty()) {
        unit = tagUnit == RESUNIT_INCH ? "inch" : tagUnit == RESUNIT_CENTIMETER ? "cm" : "pixel";
    }
    // The tags count pixels in a unit.
    auto across = mTiff->field<float>(TIFFTAG_XRESOLUTION);
    float down = mTiff->field(TIFFTAG_YRESOLUTION, across);
    if (unit.starts_with("pixel") || !std::isnormal(across * down) || across < 0 || down < 0) {
        return std::nullopt;
    }
    if (orientationOf(*mTiff).turn) {
        std::swap(across, down);
    }
    return Calibration{1.0 / across, 1.0 / down, unit};
}

std::optional<int> TiffReader::imageJCount(const std::string& key) const {
    return parseNumber<int>(imageJField(mDescription, key));
}

template <typename T>
Raster<T> TiffReader::samples() {
    mTiff->forgetComplaint();
    StoredImage extras;
    return upright(storedChannels<T>(*mTiff, extras), orientationOf(*mTiff));
}

StoredImage TiffReader::stored() {
    // libtiff also complains of tags that it then does without.
    mTiff->forgetComplaint();
    const TiffColours colours = coloursOf(*mTiff);
    const int compression = mTiff->field<std::uint16_t>(TIFFTAG_COMPRESSION);
    StoredImage page{.isColour = colours != TiffColours::Bands && colours != TiffColours::InvertedBands,
                     .orientation = orientationOf(*mTiff),
                     .lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG};
    page.samples = storedChannels<float>(*mTiff, page);
    page.details.calibration = calibration();
    const bool converted = colours == TiffColours::Palette || colours == TiffColours::ConvertedByLibtiff;
    page.details.fullScale = converted ? 255 : fullScale(sampleType()).one;
    // Some writers leave alpha undeclared. A band that is 1 throughout measures nothing.
    if (colours == TiffColours::Rgb && page.samples.count() == 4 && page.details.alpha.empty() &&
        std::ranges::all_of(planeOf(page.samples, 3), [](float value) { return value == 1; })) {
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
