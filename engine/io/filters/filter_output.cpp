#include "engine/io/filters/filter_output.h"

#include "engine/base/wording.h"
#include "engine/filters/hmax/hmax.h"
#include "engine/io/annotations/scribbles/colours.h"
#include "engine/io/files/text.h"
#include "engine/io/filters/line_file.h"
#include "engine/io/images/array_file.h"
#include "engine/io/images/png.h"

#include <algorithm>

namespace daub::io {
namespace {

std::vector<OutputFormat> formatsFor(bool hasLines, bool hasVector) {
    const OutputFormat npy{"NumPy array", {".npy"}};
    const OutputFormat tiff{"Floating-point TIFF", {".tif", ".tiff"}};
    const OutputFormat png{"PNG picture", {".png"}};
    if (hasLines) {
        return {{"Lines as JSON", {".json"}},
                {"Lines as CSV", {".csv"}},
                {"Lines as SVG", {".svg"}},
                npy,
                tiff,
                png};
    }
    if (hasVector) {
        return {npy, {"Vector as CSV", {".csv"}}, {"Vector as JSON", {".json"}}, tiff, png};
    }
    return {npy, tiff, png};
}

Bytes encodeResultPng(const Raster<Rgba>& drawn) {
    Raster<Pixel<std::uint8_t>> pixels(drawn.size());
    std::ranges::transform(drawn.values(), pixels.values().begin(), std::bit_cast<Pixel<std::uint8_t>, Rgba>);
    LabelMap grey(drawn.size());
    std::ranges::transform(drawn.values(), grey.values().begin(), &Rgba::red);
    return std::ranges::all_of(drawn.values(), isGreyColour) ? encodeGreyPng(grey)
                                                             : encodeColourPng(pixels, Alpha::Dropped);
}

Bytes encodeC2(const std::filesystem::path& path, std::span<const float> c2) {
    if (hasArrayExtension(path)) {
        Raster<float> row({static_cast<int>(c2.size()), 1});
        std::ranges::copy(c2, row.values().begin());
        return encodeArray(path, row, 1);
    }
    const bool csv = extensionOf(path) == ".csv";
    std::string text = csv ? "prototype,c2\n" : R"({"c2":[)";
    for (std::size_t index = 0; index < c2.size(); ++index) {
        const std::string value = formatNumber(c2[index]);
        text += csv ? std::to_string(index) + ',' + value + '\n' : (index > 0 ? "," : "") + value;
    }
    return bytesOf(csv ? text : text + "]}\n");
}

} // namespace

std::vector<OutputFormat> filterOutputFormats(const Filter& filter, const FilterSettings& settings) {
    return formatsFor(filter.key == "steger",
                      filter.key == "hmax" && settings.of<HmaxSettings>().layer == HmaxLayer::C2);
}

Products productsFor(const std::filesystem::path& path, const Filter& filter) {
    const bool isMap = extensionOf(path) == ".png" || (filter.key == "steger" && hasArrayExtension(path));
    return isMap ? Products::MapOnly : Products::AllButMap;
}

void requireOutputFormat(const std::filesystem::path& path, std::span<const OutputFormat> formats) {
    std::vector<std::string_view> choices;
    for (const OutputFormat& format : formats) {
        if (std::ranges::count(format.extensions, extensionOf(path)) > 0) {
            return;
        }
        choices.push_back(format.extensions.front());
    }
    throw Error("cannot write " + path.string() + ": for this result the name must end in " +
                listOfChoices(choices));
}

Bytes encodeFilterResult(const std::filesystem::path& path, const FilterResult& result) {
    requireOutputFormat(path, formatsFor(result.lines.has_value(), !result.c2.empty()));
    const std::string extension = extensionOf(path);
    if (extension == ".png") {
        return encodeResultPng(drawFilterResult(result));
    }
    if (!result.c2.empty()) {
        return encodeC2(path, result.c2);
    }
    if (!result.lines || hasArrayExtension(path)) {
        return encodeArray(path, result.values, result.values.count() == 1 ? 2 : 3);
    }
    return extension == ".json"  ? encodeLinesJson(*result.lines, result.imageSize)
           : extension == ".csv" ? encodeLinesCsv(*result.lines)
                                 : encodeLinesSvg(*result.lines, result.imageSize);
}

void writeFilterResult(const std::filesystem::path& path, const FilterResult& result) {
    PendingFile(path, encodeFilterResult(path, result)).commit();
}

} // namespace daub::io
