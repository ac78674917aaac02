// Gives a scribble file's marks the ids of labels.
#pragma once

#include "engine/data/label_info.h"
#include "engine/io/annotations/scribbles/marks.h"

namespace daub::io {

enum class NumberingScope {
    Alone, ///< A palette's indices hold, unless one of its colours is known by another id.
    Batch  ///< An index also yields if another file has given it another colour.
};

/// A mark takes the id that its file fixes, or that of the known label with its name or colour, or the one
/// that it wishes for, or the lowest that is free. Returns a note on those that the file does not show.
std::string numberMarks(MarkList& marks, std::span<const LabelInfo> known, NumberingScope scope);

/// `known` with the numbered marks. A label keeps a name or colour of its own, and takes the mark's for a
/// stock one.
std::vector<LabelInfo> withMarks(std::vector<LabelInfo> known, const MarkList& marks);

} // namespace daub::io
