#include "engine/io/images/tiff/instrument_scale.h"

#include "engine/data/volume.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/tiff/ome_xml.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace daub::io {
namespace {

std::optional<Calibration> ifValid(Calibration scale) {
    const auto isLength = [](double length) { return std::isnormal(length) && length > 0; };
    return isLength(scale.pixelWidth) && isLength(scale.pixelHeight) &&
                   std::ranges::count(lengthUnits(), scale.unit) > 0
               ? std::optional(std::move(scale))
               : std::nullopt;
}

/// A file may hold several images. Those of the page's size must agree.
std::optional<Calibration> omeScale(const TiffHandle& tiff, std::string_view description) {
    std::vector<std::optional<Calibration>> scales;
    for (const OmeImage& image : omeImagesIn(description)) {
        if (image.size == Size{static_cast<int>(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
                               static_cast<int>(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH))}) {
            scales.push_back(pixelSizeOf({.extent = {}, .spacing = image.spacing}));
        }
    }
    return !scales.empty() && std::ranges::count(scales, scales.front()) == std::ssize(scales)
               ? scales.front()
               : std::nullopt;
}

/// It holds for the first page only; the others are smaller copies and the slide's label.
std::optional<Calibration> aperioScale(const TiffHandle& tiff, std::string_view description) {
    constexpr std::string_view key = "|MPP = ";
    const std::size_t start = description.find(key);
    if (start == std::string_view::npos || TIFFCurrentDirectory(tiff.get()) != 0) {
        return std::nullopt;
    }
    description.remove_prefix(start + key.size());
    const double micrometres = parseNumber<double>(description.substr(0, description.find('|'))).value_or(0);
    return ifValid({micrometres, micrometres, "µm"});
}

/// Of a tag that libtiff does not know.
template <typename T>
std::span<const T> valuesOfTag(const TiffHandle& tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* kind = TIFFFindField(tiff.get(), tag, type);
    std::uint32_t count = 0;
    const T* values = nullptr;
    if (kind != nullptr && TIFFFieldReadCount(kind) == TIFF_VARIABLE2) {
        TIFFGetField(tiff.get(), tag, &count, &values);
    }
    return {values, count};
}

/// Only where a map's units are known to be metres on the ground.
std::optional<Calibration> geoScale(const TiffHandle& tiff) {
    constexpr std::uint32_t pixelScaleTag = 33550;
    constexpr std::uint32_t keyDirectoryTag = 34735;
    constexpr int modelKey = 1024;
    constexpr int projectionKey = 3072;
    constexpr int unitKey = 3076;
    constexpr int projected = 1;
    constexpr int metre = 9001;
    constexpr std::array mercators{3395, 3785, 3857};
    const auto scale = valuesOfTag<double>(tiff, pixelScaleTag, TIFF_DOUBLE);
    const auto directory = valuesOfTag<std::uint16_t>(tiff, keyDirectoryTag, TIFF_SHORT);
    // After a header of four numbers, each key has its id, a tag or 0, a count and its value.
    std::map<int, int> keys;
    for (std::size_t entry = 4; entry + 3 < directory.size(); entry += 4) {
        keys[directory[entry]] = directory[entry + 1] == 0 ? directory[entry + 3] : 0;
    }
    const int projection = keys[projectionKey];
    const bool isUtm = (projection / 100 == 326 || projection / 100 == 327) && projection % 100 <= 60;
    const bool isInMetres = keys[unitKey] == metre || (keys[unitKey] == 0 && isUtm);
    return scale.size() >= 2 && keys[modelKey] == projected && isInMetres &&
                   std::ranges::count(mercators, projection) == 0
               ? ifValid({scale[0], std::abs(scale[1]), "m"})
               : std::nullopt;
}

} // namespace

std::optional<Calibration> instrumentScale(const TiffHandle& tiff, std::string_view description) {
    if (description.starts_with("Aperio")) {
        return aperioScale(tiff, description);
    }
    const std::optional<Calibration> scale = omeScale(tiff, description);
    return scale ? scale : geoScale(tiff);
}

} // namespace daub::io
