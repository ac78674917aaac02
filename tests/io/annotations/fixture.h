#pragma once

#include "engine/io/annotations/export.h"

namespace daub::test {

/// A row for each string, whose digits are ids.
LabelMap drawnMap(const std::vector<std::string>& rows);
/// Up to 24 pixels a side, with the ids 1 to 3 in shares that vary with the seed.
LabelMap randomMap(int seed);
/// With a grey ramp as its image, and all that any format needs.
io::ExportItem itemFor(LabelMap labels, const std::string& stem = "a", int number = 1);

} // namespace daub::test
