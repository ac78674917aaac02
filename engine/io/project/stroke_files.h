#pragma once

#include "engine/io/project/project_images.h"

namespace daub::io {

/// As ScribbleFile, but of any size.
struct Strokes {
    LabelStore ids;
    std::vector<LabelInfo> labels = {};
    LabelId background = unpainted;
    std::string note = {};
};

/// Those of a picture, a volume or a slide. Throws Error naming file and cause.
Strokes readStrokes(const std::filesystem::path& path, const LoadedImage& image,
                    std::span<const LabelInfo> known = {});
/// As a label PNG, or for a volume or a slide as OME-TIFF. On failure it throws Error and leaves any earlier
/// file.
void writeStrokes(const std::filesystem::path& path, const LabelStore& strokes, const LoadedImage& image,
                  const std::vector<LabelInfo>& labels);

} // namespace daub::io
