#include "engine/io/label_file.h"

#include "engine/io/png.h"

namespace daub::io {

LabelMap readLabelMap(const std::filesystem::path& path) {
    return parseFile(path, decodeLabelPng);
}

LabelMap readScribbles(const std::filesystem::path& path, Size imageSize) {
    LabelMap map = readLabelMap(path);
    if (map.size() != imageSize) {
        throw Error("the sizes differ: " + path.string() + " is " + describe(map.size()) +
                    " but the image is " + describe(imageSize));
    }
    return map;
}

void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels) {
    PendingFile(path, encodeLabelPng(labels)).commit();
}

} // namespace daub::io
