#include "engine/io/label_file.h"

#include "engine/io/image_file.h"
#include "engine/io/png.h"
#include "engine/io/scribble_labels.h"

namespace daub::io {
namespace {

/// Upright, unless only the stored pixels have the image's size.
ScribbleFile decodeScribbles(ByteView file, std::optional<Size> imageSize, std::span<const LabelInfo> known,
                             IdSource source = IdSource::Anyone) {
    if (const int pages = countPages(file); pages > 1) {
        throw Error("it has " + std::to_string(pages) +
                    " pages, but labels must be in one; flatten its layers, or save one page");
    }
    StoredImage stored = decodeStored(file);
    const Size size = stored.size();
    const bool staleTag = stored.orientation.turn && size.width != size.height && size == imageSize;
    const Orientation orientation = staleTag ? Orientation{} : stored.orientation;
    ScribbleFile scribbles = labelsIn(std::move(stored), known, source);
    scribbles.ids = upright(std::move(scribbles.ids), orientation);
    return scribbles;
}

} // namespace

ScribbleFile readLabelFile(const std::filesystem::path& path, std::span<const LabelInfo> known) {
    return parseFile(
        path, [&](ByteView file) { return decodeScribbles(file, std::nullopt, known, IdSource::Program); });
}

ScribbleFile readScribbleFile(const std::filesystem::path& path, Size imageSize,
                              std::span<const LabelInfo> known) {
    ScribbleFile scribbles =
        parseFile(path, [&](ByteView file) { return decodeScribbles(file, imageSize, known); });
    if (const Size size = scribbles.ids.size(); size != imageSize) {
        const bool turned = size == Size{imageSize.height, imageSize.width};
        throw Error("the sizes differ: " + path.string() + " is " + describe(size) + " but the image is " +
                    describe(imageSize) +
                    (turned ? "; if the image has an EXIF orientation, it was turned upright, so turn the "
                              "scribbles likewise"
                            : ""));
    }
    return scribbles;
}

ScribbleFile readScribblesOfAnySize(const std::filesystem::path& path, std::span<const LabelInfo> known) {
    return parseFile(path, [&](ByteView file) { return decodeScribbles(file, std::nullopt, known); });
}

LabelMap readScribbles(const std::filesystem::path& path, Size imageSize) {
    return readScribbleFile(path, imageSize).ids;
}

void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels) {
    PendingFile(path, encodeLabelPng(labels)).commit();
}

} // namespace daub::io
