// From the pixels of a scribble file to label ids.
#pragma once

#include "engine/io/label_file.h"
#include "engine/io/stored_image.h"

namespace daub::io {

enum class IdSource {
    Program, ///< Every grey value or palette index is meant.
    Anyone   ///< They may instead be a soft brush's fringes, or a photo.
};

/// The orientation is left to the caller. Throws Error with the cause if the pixels are ambiguous.
ScribbleFile labelsIn(StoredImage stored, std::span<const LabelInfo> known, IdSource source);

} // namespace daub::io
