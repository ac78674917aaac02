// Steger's lines as text. docs/filters.md gives the layouts.
#pragma once

#include "engine/base/geometry.h"
#include "engine/filters/steger/lines.h"
#include "engine/io/files/file.h"

namespace daub::io {

Bytes encodeLinesJson(const LineSet& found, Size image);
/// A row for each point.
Bytes encodeLinesCsv(const LineSet& found);
/// A transparent drawing that lies exactly over the image.
Bytes encodeLinesSvg(const LineSet& found, Size image);

} // namespace daub::io
