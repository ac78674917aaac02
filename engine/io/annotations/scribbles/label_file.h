// Scribbles, masks and truths, in any image format. The window and every command read them here.
#pragma once

#include "engine/data/label_info.h"
#include "engine/data/raster.h"

#include <filesystem>
#include <optional>

namespace daub::io {

struct ScribbleFile {
    LabelMap ids;
    std::vector<LabelInfo> labels = {}; ///< The known ones and the file's, by ascending id.
    LabelId background = unpainted;     ///< If a list beside the file names one.
    std::string note = {}; ///< One line on how the file was understood; empty if it simply holds ids.
};

/// A colour or name that a known label has takes its id. The result is upright, unless only the stored pixels
/// have the image's size. Throws Error naming file and cause, also for a size that is not the image's.
ScribbleFile readScribbleFile(const std::filesystem::path& path, std::optional<Size> imageSize,
                              std::span<const LabelInfo> known = {});

struct FileLabels {
    std::vector<LabelInfo> labels;
    LabelId background = unpainted;
};

/// `known` with the labels of all these files, so that reading each with them gives a class one id in all.
/// A file that cannot be read is left to fail in its turn.
FileLabels labelsOfFiles(std::span<const std::filesystem::path> paths, std::vector<LabelInfo> known);

/// Writes 8-bit grey. On failure it throws Error and leaves any earlier file as it was.
void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels);

} // namespace daub::io
