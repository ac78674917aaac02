#include "engine/io/filter_output.h"

#include "engine/io/array_file.h"
#include "engine/io/line_file.h"
#include "engine/io/qt_image.h"
#include "engine/io/text.h"
#include "engine/wording.h"

#include <QImage>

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
    const QImage picture(reinterpret_cast<const uchar*>(drawn.values().data()), drawn.size().width,
                         drawn.size().height, QImage::Format_RGBX8888);
    return encodeWithQt(
        picture.convertToFormat(picture.allGray() ? QImage::Format_Grayscale8 : QImage::Format_RGB888),
        "PNG");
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

std::vector<OutputFormat> filterOutputFormats(FilterFamily family, const FilterSettings& settings) {
    return formatsFor(family == FilterFamily::Steger,
                      family == FilterFamily::Hmax && settings.hmax.layer == HmaxLayer::C2);
}

Products productsFor(const std::filesystem::path& path, FilterFamily family) {
    const bool isMap =
        extensionOf(path) == ".png" || (family == FilterFamily::Steger && hasArrayExtension(path));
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
