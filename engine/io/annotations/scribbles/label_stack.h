// Strokes and truths of volumes and slides.
#pragma once

#include "engine/data/image_source.h"
#include "engine/data/label_store.h"
#include "engine/io/files/file.h"

namespace daub::io {

/// Whether it has several slices, or cannot be read as one picture.
bool isLabelStack(const std::filesystem::path& path);

/// The values are the ids. `axes` are the image's, for a file that names none. Those of a slide may have been
/// painted on a smaller copy. Throws Error naming file and cause, also for a shape that is not the image's.
LabelStore readLabelStack(const std::filesystem::path& path, const ImageLayout& image, std::string axes = {});
/// Strokes from that file, which were painted on a smaller copy. Throws Error unless they have its
/// proportions.
LabelStore enlargedToSlide(const LabelStore& small, Size size, const std::filesystem::path& path);
/// Whatever its shape.
std::vector<LabelId> idsInLabelStack(const std::filesystem::path& path);

} // namespace daub::io
