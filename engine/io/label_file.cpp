#include "engine/io/label_file.h"

#include "engine/io/png.h"

namespace daub::io {

LabelMap readLabelMap(const std::filesystem::path& path) {
    return parseFile(path, decodeLabelPng);
}

ScribbleFile readScribbleFile(const std::filesystem::path& path, Size imageSize,
                              std::span<const LabelInfo> /*known*/) {
    LabelMap map = readLabelMap(path);
    if (map.size() != imageSize) {
        throw Error("the sizes differ: " + path.string() + " is " + describe(map.size()) +
                    " but the image is " + describe(imageSize));
    }
    return {std::move(map)};
}

LabelMap readScribbles(const std::filesystem::path& path, Size imageSize) {
    return readScribbleFile(path, imageSize).ids;
}

void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels) {
    PendingFile(path, encodeLabelPng(labels)).commit();
}

} // namespace daub::io
