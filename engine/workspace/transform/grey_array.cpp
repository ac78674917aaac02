#include "engine/workspace/transform/grey_array.h"

#include "engine/filters/filter_input.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/tiff/tiff_reader.h"

#include <cmath>
#include <sstream>

namespace daub {
namespace {

std::optional<PerAxis> sizeNotedIn(io::ByteView file) {
    const std::string_view end = io::asText(file.last(std::min<std::size_t>(file.size(), 64)));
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
void requirePlainStack(const io::TiffReader& reader, int pages) {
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
Raster<T> readTiffStack(Backend& backend, io::TiffReader& reader, int pages) {
    requirePlainStack(reader, pages);
    Raster<T> stack;
    for (int index = 0; index < pages; ++index, reader.nextPage()) {
        const Raster<T> page = reader.samples<T>();
        if (index == 0) {
            io::requireReadableSize(page.size().width, page.size().height, pages);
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
    io::requireFinite(stack, io::shapeOf(stack.size(), pages, pages > 1 ? 3 : 2));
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

} // namespace

GreyArray decodeGreyArray(Backend& backend, io::ByteView file, const TransformRequest& request) {
    const bool doublePrecision = request.doublePrecision;
    GreyArray result{.values = {}, .notedSize = sizeNotedIn(file)};
    if (io::isNpy(file)) {
        const io::NumericArray array = io::decodeNpy(file);
        result.dimensions = static_cast<int>(array.shape.size());
        if (doublePrecision || array.type == io::sampleTypeOf<double>) {
            result.values = array.values<double>();
        } else {
            result.values = array.values<float>();
        }
    } else if (io::isTiff(file)) {
        const int pages = io::countTiffPages(file);
        io::TiffReader reader(file);
        result.dimensions = pages > 1 ? 3 : 2;
        result.calibration = reader.calibration();
        if (doublePrecision || reader.sampleType() == io::sampleTypeOf<double>) {
            result.values = readTiffStack<double>(backend, reader, pages);
        } else {
            result.values = readTiffStack<float>(backend, reader, pages);
        }
    } else if (request.inverse) {
        throw Error("a picture cannot hold coefficients; the inverse needs .npy or TIFF");
    } else if (const Image image = io::decodeImage(file); doublePrecision) {
        result.values = preciseLevels(greyOf(backend, image), image.channels() > 1);
    } else {
        result.values = greyOf(backend, image);
    }
    return result;
}

} // namespace daub
