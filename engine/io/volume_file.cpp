#include "engine/io/volume_file.h"

#include "engine/filters/filter_input.h"
#include "engine/io/array_file.h"
#include "engine/io/filter_output.h"
#include "engine/io/image_file.h"
#include "engine/io/pixels.h"
#include "engine/io/text.h"
#include "engine/io/tiff_reader.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <variant>

namespace daub::io {
namespace {

/// A signal, an image or a volume.
struct GreyArray {
    std::variant<Raster<float>, Raster<double>> values;
    int dimensions = 2;
    std::optional<Calibration> calibration = {};
    std::optional<PerAxis> notedSize = {}; ///< Of what these coefficients came from.
};

/// Begins a last line, after the array, where its shape does not tell the levels. Other readers ignore it.
constexpr std::string_view sizeNote = "\nDaub transformed ";

std::optional<PerAxis> sizeNotedIn(ByteView file) {
    const std::string_view end = asText(file.last(std::min<std::size_t>(file.size(), 64)));
    const std::size_t start = end.rfind(sizeNote);
    PerAxis size;
    char times = 0;
    std::istringstream note(std::string(start == end.npos ? "" : end.substr(start + sizeNote.size())));
    note >> size.x >> times >> size.y >> times >> size.z;
    return note && std::min({size.x, size.y, size.z}) > 0 ? std::optional(size) : std::nullopt;
}

Raster<float> greyOf(Backend& backend, const Image& image) {
    const auto grey = toGrey(backend, filterInput(backend, image, Contrast::AsStored));
    return download(backend, grey.view());
}

/// ImageJ's description shows when the pages are not simply the slices of one volume.
void requirePlainStack(const TiffReader& reader, int pages) {
    if (const int images = reader.imageJCount("images").value_or(pages); images > pages) {
        throw Error("it describes " + std::to_string(images) + " images, but has pages for only " +
                    std::to_string(pages));
    }
    const auto varies = [&](const char* axis) { return reader.imageJCount(axis) > 1 ? 1 : 0; };
    if (varies("channels") + varies("slices") + varies("frames") > 1) {
        throw Error("it is a hyperstack, whose pages mix channels, slices or frames; save one stack of it");
    }
}

template <typename T>
Raster<T> readTiffStack(Backend& backend, TiffReader& reader, int pages) {
    requirePlainStack(reader, pages);
    Raster<T> stack;
    for (int index = 0; index < pages; ++index, reader.nextPage()) {
        const Raster<T> page = reader.samples<T>();
        if (index == 0) {
            requireReadableSize(page.size().width, page.size().height, pages);
            stack = Raster<T>(page.size(), pages);
        }
        if (page.size() != stack.size()) {
            throw Error("its pages differ in size: the first is " + describe(stack.size()) + " and page " +
                        std::to_string(index + 1) + " is " + describe(page.size()));
        }
        if (page.count() == 1) {
            std::ranges::copy(page.values(), stack.view().row(0, index));
        } else {
            const Raster<float> grey = greyOf(backend, imageFrom(reader.stored()));
            std::ranges::copy(grey.values(), stack.view().row(0, index));
        }
    }
    requireFinite(stack, shapeOf(stack.size(), pages, pages > 1 ? 3 : 2));
    return stack;
}

/// Grey pictures have at most 16 bits, so the double of each level can be restored from its float.
Raster<double> preciseLevels(const Raster<float>& grey, bool wasColour) {
    constexpr double full = 65535;
    Raster<double> precise(grey.size());
    std::ranges::transform(grey.values(), precise.values().begin(),
                           [&](double value) { return wasColour ? value : std::round(value * full) / full; });
    return precise;
}

GreyArray decodeGreyArray(Backend& backend, ByteView file, const TransformRequest& request) {
    const bool doublePrecision = request.doublePrecision;
    GreyArray result{.values = {}, .notedSize = sizeNotedIn(file)};
    if (isNpy(file)) {
        const NumericArray array = decodeNpy(file);
        result.dimensions = static_cast<int>(array.shape.size());
        if (doublePrecision || array.type == sampleTypeOf<double>) {
            result.values = array.values<double>();
        } else {
            result.values = array.values<float>();
        }
    } else if (isTiff(file)) {
        const int pages = countTiffPages(file);
        TiffReader reader(file);
        result.dimensions = pages > 1 ? 3 : 2;
        result.calibration = reader.calibration();
        if (doublePrecision || reader.sampleType() == sampleTypeOf<double>) {
            result.values = readTiffStack<double>(backend, reader, pages);
        } else {
            result.values = readTiffStack<float>(backend, reader, pages);
        }
    } else if (request.inverse) {
        throw Error("a picture cannot hold coefficients; the inverse needs .npy or TIFF");
    } else if (const Image image = decodeImage(file); doublePrecision) {
        result.values = preciseLevels(greyOf(backend, image), image.channels() > 1);
    } else {
        result.values = greyOf(backend, image);
    }
    return result;
}

template <typename T>
PerAxis lengthsOf(const Raster<T>& values) {
    return {values.size().width, values.size().height, values.count()};
}

std::string joinAxes(PerAxis numbers, int count, const std::string& separator) {
    return std::to_string(numbers.x) + (count > 1 ? separator + std::to_string(numbers.y) : "") +
           (count > 2 ? separator + std::to_string(numbers.z) : "");
}

/// What a request comes to for one array.
struct TransformPlan {
    int dimensions;
    bool pyramid;
    PerAxis original;
    PerAxis wanted;
    PerAxis levels;
};

TransformPlan planTransform(const TransformRequest& request, PerAxis stored, int dimensions) {
    PerAxis original = request.inverse ? request.original.value_or(stored) : stored;
    original = {original.x, original.y > 0 ? original.y : stored.y, original.z > 0 ? original.z : stored.z};
    const PerAxis wanted =
        request.axisLevels.value_or(PerAxis{request.levels, request.levels, request.levels});
    if (dimensions == 2 && !request.axisLevels) {
        if (original.z != 1) {
            throw Error("the coefficients are of an image, not of a volume of " +
                        joinAxes(original, 3, " x "));
        }
        const int levels = cappedLevels(request.levels, Size{original.x, original.y});
        return {dimensions, true, original, wanted, {levels, levels, 0}};
    }
    return {dimensions,
            false,
            original,
            wanted,
            {cappedLevels(wanted.x, original.x), cappedLevels(wanted.y, original.y),
             cappedLevels(wanted.z, original.z)}};
}

template <typename T>
Raster<T> transformValues(Backend& backend, const Raster<T>& values, const TransformRequest& request,
                          const TransformPlan& plan) {
    const DeviceRaster<T> uploaded = upload(backend, values);
    const Planes<const T> source = uploaded.view();
    const WaveletFamily family = request.family;
    DeviceRaster<T> result;
    if (plan.pyramid) {
        result = request.inverse ? inverseWaveletTransform(backend, source, family, plan.levels.x,
                                                           {plan.original.x, plan.original.y})
                                 : waveletTransform(backend, source, family, plan.levels.x);
    } else {
        result = request.inverse ? inverseVolumeTransform(backend, source, family, plan.levels, plan.original)
                                 : volumeTransform(backend, source, family, plan.levels);
    }
    return download(backend, result.view());
}

template <typename T>
FilterResult asPicture(const Raster<T>& values, const TransformPlan& plan, bool inverse) {
    FilterResult picture;
    picture.values = Raster<float>(values.size());
    std::ranges::copy(values.values(), picture.values.values().begin());
    picture.shading = inverse ? Shading::Plain : plan.pyramid ? Shading::SubBands : Shading::Signed;
    picture.waveletLevels = plan.levels.x;
    return picture;
}

/// Padding brings a length such as 6 to 8, which has room for a level more than the transform could use.
bool mayHaveBeenCapped(const TransformPlan& plan) {
    const auto isFull = [](int length, int levels) { return levels > 1 && length == 1 << levels; };
    return isFull(plan.original.x, plan.levels.x) || isFull(plan.original.y, plan.levels.y) ||
           isFull(plan.original.z, plan.levels.z);
}

std::string summariseTransform(const TransformPlan& plan, const TransformRequest& request, PerAxis written) {
    const int levelCount = plan.pyramid ? 1 : plan.dimensions;
    const std::string levels = joinAxes(plan.levels, levelCount, ", ");
    const std::string wanted = joinAxes(plan.wanted, levelCount, ", ");
    std::string summary = joinAxes(written, plan.dimensions, " x ") + ", levels " + levels;
    if (levels != wanted) {
        summary += " (capped from " + wanted + " by the size)";
    }
    if (written != plan.original) {
        summary +=
            ", padded (the inverse needs --size " + joinAxes(plan.original, plan.dimensions, "x") + ")";
    }
    if (plan.dimensions == 3 && !request.inverse && (plan.original.x == 3 || plan.original.x == 4)) {
        summary += ", read as a volume and not as colour";
    }
    return summary;
}

} // namespace

std::string transformFile(Backend& backend, const std::filesystem::path& input,
                          const std::filesystem::path& output, const TransformRequest& request) {
    requireOutputFormat(output, filterOutputFormats(FilterFamily::Wavelet, {}));
    requireDifferentFiles(output, input);
    const GreyArray array =
        parseFile(input, [&](ByteView file) { return decodeGreyArray(backend, file, request); });
    if (array.dimensions == 3 && !hasArrayExtension(output)) {
        throw Error("cannot write " + output.string() + ": for a volume the name must end in .npy or .tif");
    }
    return std::visit(
        [&](const auto& values) {
            TransformPlan plan = planTransform(request, lengthsOf(values), array.dimensions);
            if (request.inverse && !request.original && mayHaveBeenCapped(plan)) {
                if (!array.notedSize) {
                    throw Error("the shape of " + input.string() +
                                " does not tell how many levels it has; give " +
                                "--size with the size before the transform");
                }
                TransformRequest sized = request;
                sized.original = array.notedSize;
                plan = planTransform(sized, lengthsOf(values), array.dimensions);
            }
            const auto result = transformValues(backend, values, request, plan);
            if (hasArrayExtension(output)) {
                Bytes file = encodeArray(output, result, array.dimensions, array.calibration);
                if (!request.inverse &&
                    mayHaveBeenCapped(planTransform(request, lengthsOf(result), array.dimensions))) {
                    const std::string note = std::string(sizeNote) + joinAxes(plan.original, 3, "x") + '\n';
                    file.insert(file.end(), note.begin(), note.end());
                }
                PendingFile(output, file).commit();
            } else {
                writeFilterResult(output, asPicture(result, plan, request.inverse));
            }
            return summariseTransform(plan, request, lengthsOf(result));
        },
        array.values);
}

} // namespace daub::io
