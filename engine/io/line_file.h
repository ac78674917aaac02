// Steger's lines as text. docs/filters.md gives the layouts.
#pragma once

#include "engine/filters/lines.h"
#include "engine/geometry.h"
#include "engine/io/file.h"

namespace daub::io {

Bytes encodeLinesJson(const LineSet& found, Size image);
/// A row for each point.
Bytes encodeLinesCsv(const LineSet& found);
/// A transparent drawing that lies exactly over the image.
Bytes encodeLinesSvg(const LineSet& found, Size image);

} // namespace daub::io
