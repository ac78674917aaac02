#pragma once

#include "engine/filters/lines.h"
#include "engine/scribbles.h"

namespace daub {

/// The strokes with each line painted in, a little narrower than it is. Earlier strokes stay as they are.
/// `sigma` is what the lines were found with.
Scribbles withLinesPainted(const Scribbles& strokes, const LineSet& lines, double sigma, LabelId label);

} // namespace daub
