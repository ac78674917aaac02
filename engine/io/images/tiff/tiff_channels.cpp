#include "engine/io/images/tiff/tiff_channels.h"

#include "engine/data/colour.h"
#include "engine/io/images/tiff/imagej.h"
#include "engine/io/images/tiff/tiff_pixels.h"

#include <array>
#include <cmath>

namespace daub::io {
namespace {

enum class TiffColours { Bands, InvertedBands, Rgb, Palette, Cmyk, Lab, ConvertedByLibtiff };

/// A display table mostly runs evenly from one entry to the next; the colours of an indexed picture jump
/// about.
bool hasEvenPalette(const TiffHandle& tiff) {
    std::array<const std::uint16_t*, 3> tables{};
    if (tiffSampleType(tiff).bits != 8 ||
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &tables[0], &tables[1], &tables[2]) == 0) {
        return true;
    }
    int entries = 256;
    while (entries > 0 &&
           std::ranges::all_of(tables, [&](const std::uint16_t* table) { return table[entries - 1] == 0; })) {
        --entries;
    }
    int even = 0;
    for (int entry = 1; entry + 1 < entries; ++entry) {
        const auto isEven = [entry](const std::uint16_t* table) {
            return std::abs(table[entry - 1] - 2 * table[entry] + table[entry + 1]) <= 2 * 257;
        };
        even += std::ranges::all_of(tables, isEven) ? 1 : 0;
    }
    return 2 * even > entries;
}

/// ImageJ records how it displayed the values as min-is-white or as a palette.
TiffColours coloursOf(const TiffHandle& tiff, std::string_view description, Intent intent) {
    const bool fromImageJ = isFromImageJ(description);
    // tifffile marks an array of booleans as min-is-white.
    const bool isBooleanArray = description.starts_with("{\"shape\"") && tiffSampleType(tiff).bits == 1;
    const int samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::uint16_t likeliest = samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    switch (const int model = tiff.field(TIFFTAG_PHOTOMETRIC, likeliest)) {
    case PHOTOMETRIC_MINISWHITE:
        return fromImageJ || isBooleanArray || intent == Intent::Numbers ? TiffColours::Bands
                                                                         : TiffColours::InvertedBands;
    case PHOTOMETRIC_RGB:
        return samples >= 3 ? TiffColours::Rgb : TiffColours::Bands;
    case PHOTOMETRIC_PALETTE:
        return fromImageJ && (intent == Intent::Numbers || !imageJField(description, "channels").empty() ||
                              hasEvenPalette(tiff))
                   ? TiffColours::Bands
                   : TiffColours::Palette;
    case PHOTOMETRIC_SEPARATED:
        return samples >= 4 && tiff.field<std::uint16_t>(TIFFTAG_INKSET) == INKSET_CMYK ? TiffColours::Cmyk
                                                                                        : TiffColours::Bands;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
        return samples >= 3 ? TiffColours::Lab : TiffColours::Bands;
    case PHOTOMETRIC_YCBCR:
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
    const std::size_t own = colours == TiffColours::Cmyk                                 ? 4
                            : colours == TiffColours::Rgb || colours == TiffColours::Lab ? 3
                                                                                         : 1;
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

/// From L, a and b relative to D50, whose white becomes sRGB's.
std::array<double, 3> srgbOfLab(double lightness, double a, double b) {
    const auto cubed = [](double root) {
        return root * root * root > lab::rootKnee ? root * root * root
                                                  : (root - lab::rootOffset) / lab::rootSlope;
    };
    const auto encoded = [](double light) {
        return light * lab::gammaSlope <= lab::gammaKnee
                   ? std::max(light, 0.0) * lab::gammaSlope
                   : (1 + lab::gammaOffset) * std::pow(std::min(light, 1.0), 1 / lab::gammaExponent) -
                         lab::gammaOffset;
    };
    const double root = (lightness + 16) / 116;
    const double y = cubed(root);
    const double dx = cubed(root + a / 500) - y;
    const double dz = cubed(root - b / 200) - y;
    // Bradford's adaptation and sRGB's matrix in one. Differences from y keep greys exactly grey.
    return {encoded(y + 3.021727 * dx - 0.404860 * dz), encoded(y - 0.943748 * dx + 0.027607 * dz),
            encoded(y + 0.069371 * dx + 1.159621 * dz)};
}

/// The samples are shares of their type's greatest value.
template <typename T>
Raster<T> coloursOfLab(const TiffHandle& tiff, Raster<T> samples) {
    const SampleType type = tiffSampleType(tiff);
    const bool offset = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_ICCLAB;
    const double levels = std::ldexp(1.0, type.bits);
    const auto unsignedAt = [&](int x, int y, int plane) {
        return std::fmod(std::round(samples(x, y, plane) * fullScale(type).one) + levels, levels);
    };
    const auto chromaAt = [&](int x, int y, int plane) {
        return std::fmod(unsignedAt(x, y, plane) * 256 / levels + (offset ? 0 : 128), 256) - 128;
    };
    Raster<T> result(samples.size(), 3);
    for (int y = 0; y < samples.size().height; ++y) {
        for (int x = 0; x < samples.size().width; ++x) {
            const std::array<double, 3> colour =
                type.kind == SampleKind::Float
                    ? srgbOfLab(samples(x, y, 0), samples(x, y, 1), samples(x, y, 2))
                    : srgbOfLab(100 * unsignedAt(x, y, 0) / (levels - 1), chromaAt(x, y, 1),
                                chromaAt(x, y, 2));
            for (int channel = 0; channel < 3; ++channel) {
                result(x, y, channel) = static_cast<T>(colour[channel]);
            }
        }
    }
    return result;
}

/// A colour is missing only if all its components are, since one of them may well be 0 or 255.
template <typename T>
void markNoData(Raster<T>& channels, T marker, bool isColour, T replacement) {
    // The tag's text may have fewer digits than the type's lowest number, which is a usual marker.
    const auto isMarker = [marker](T value) {
        return value == marker || (std::isnan(value) && std::isnan(marker)) ||
               (std::abs(marker) > 1e38 && std::abs(value / marker - 1) < 1e-5);
    };
    const std::span<T> values = channels.values();
    const std::size_t area = channels.size().area();
    for (std::size_t pixel = 0; pixel < area; ++pixel) {
        bool missing = true;
        for (std::size_t index = pixel; isColour && index < values.size(); index += area) {
            missing = missing && isMarker(values[index]);
        }
        for (std::size_t index = pixel; missing && index < values.size(); index += area) {
            values[index] = isMarker(values[index]) ? replacement : values[index];
        }
    }
}

template <typename T>
Raster<T> paletteColours(const TiffHandle& tiff, Raster<T>& indices, StoredImage& extras) {
    Raster<T> colours = lookUpPalette(tiff, indices);
    keepIndices(indices, colours, extras);
    extras.details.fullScale = 255;
    if (const std::optional<double> marker = noDataValue(tiff); marker && extras.details.alpha.empty()) {
        extras.details.alpha = Raster<std::uint8_t>(indices.size());
        std::ranges::transform(planeOf(indices, 0), extras.details.alpha.values().begin(),
                               [missing = *marker](T index) { return index == missing ? 0 : 255; });
    }
    return colours;
}

} // namespace

template <typename T>
Raster<T> readTiffChannels(const TiffHandle& tiff, std::string_view description, Intent intent,
                           StoredImage& extras, const std::optional<Rect>& area) {
    const TiffColours colours = coloursOf(tiff, description, intent);
    extras.isColour = colours != TiffColours::Bands && colours != TiffColours::InvertedBands;
    if (colours == TiffColours::ConvertedByLibtiff) {
        extras.details.fullScale = 255;
        return readTiffAsRgb<T>(tiff, area);
    }
    const std::vector<std::uint16_t> roles = sampleRoles(tiff, colours);
    std::vector<SampleScale> scales(roles.size(), fullScale(tiffSampleType(tiff)));
    extras.details.fullScale = scales.front().one;
    if (colours == TiffColours::Palette) {
        scales.front() = {};
    } else if (colours == TiffColours::InvertedBands) {
        for (std::size_t sample = 0; sample < roles.size() && roles[sample] == EXTRASAMPLE_UNSPECIFIED;
             ++sample) {
            std::swap(scales[sample].zero, scales[sample].one);
        }
    } else if (const auto function = imageJValueFunction(description);
               function && roles.size() == 1 && (intent == Intent::Picture || function->offset == -32768)) {
        const auto [offset, slope] = *function;
        const double full = extras.details.fullScale = offset == -32768 && slope == 1 ? 32767 : 1;
        scales.front() = {-offset / slope, (full - offset) / slope};
    }
    Raster<T> samples = readTiffSamples<T>(tiff, scales, area);
    extras.details.alpha = alphaIn(samples, roles);
    if (colours == TiffColours::Palette) {
        return paletteColours(tiff, samples, extras);
    }
    Raster<T> channels = withoutAlpha(std::move(samples), roles);
    if (colours == TiffColours::Cmyk || colours == TiffColours::Lab) {
        return colours == TiffColours::Cmyk ? lightThrough(std::move(channels))
                                            : coloursOfLab(tiff, std::move(channels));
    }
    if (const std::optional<double> marker = noDataValue(tiff)) {
        const bool isSingle = tiffSampleType(tiff) == sampleTypeOf<float>;
        markNoData(channels,
                   static_cast<T>(scales.front().of(isSingle ? static_cast<float>(*marker) : *marker)),
                   extras.isColour, intent == Intent::Numbers ? 0 : std::numeric_limits<T>::quiet_NaN());
    }
    return channels;
}

template Raster<float> readTiffChannels(const TiffHandle&, std::string_view, Intent, StoredImage&,
                                        const std::optional<Rect>&);
template Raster<double> readTiffChannels(const TiffHandle&, std::string_view, Intent, StoredImage&,
                                         const std::optional<Rect>&);

} // namespace daub::io
