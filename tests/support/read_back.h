#pragma once

#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/files/file.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/png.h"

namespace daub::io {

inline Image readImage(const std::filesystem::path& path, int page = 0) {
    return parseFile(path, [page](ByteView file) { return decodeImage(file, page); });
}

inline LabelMap readLabelMap(const std::filesystem::path& path) {
    return parseFile(path, decodeLabelPng);
}

} // namespace daub::io
