// The files beside a label map that say what its values stand for.
#pragma once

#include "engine/io/annotations/scribbles/marks.h"

#include <filesystem>

namespace daub::io {

/// For a mask in Pascal VOC's SegmentationClass folder, by the labelmap.txt beside that; else empty.
/// Throws Error for a colour that is not listed.
std::optional<Marks> vocMarksIn(const std::filesystem::path& file, const StoredImage& stored);

/// By id, those in the list that Daub exported with the file. Empty if there is none.
MarkList exportedLabelsOf(const std::filesystem::path& file);

} // namespace daub::io
