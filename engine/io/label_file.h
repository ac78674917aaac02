// Scribbles and label maps in any image format. A grey value or palette index is the label id, 0 is
// unpainted, and colours are given ids.
#pragma once

#include "engine/label_info.h"
#include "engine/raster.h"

#include <filesystem>

namespace daub::io {

struct ScribbleFile {
    LabelMap ids;
    /// By ascending id, for the painted labels that the file gives a colour. Append those whose ids are new
    /// to `known`, and the next file's colours get the same ids.
    std::vector<LabelInfo> colours = {};
    std::string note = {}; ///< One line on how the file was understood; empty if it simply holds ids.
    Rgba ground = {};      ///< The colour that stands for unpainted; transparent if none does.
};

/// A colour that is very near a known label's takes its id; the others take the lowest ids that are free.
/// Throws Error naming file and cause, also for a size that is not the image's.
ScribbleFile readScribbleFile(const std::filesystem::path& path, Size imageSize,
                              std::span<const LabelInfo> known = {});

/// The same, before the image is known.
ScribbleFile readScribblesOfAnySize(const std::filesystem::path& path, std::span<const LabelInfo> known);

/// For a map that a program wrote, whose greys are never soft edges. Throws Error naming file and cause.
ScribbleFile readLabelFile(const std::filesystem::path& path, std::span<const LabelInfo> known);

/// The ids of `readScribbleFile`.
LabelMap readScribbles(const std::filesystem::path& path, Size imageSize);

/// Writes 8-bit grey. On failure it throws Error and leaves any earlier file as it was.
void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels);

} // namespace daub::io
