#pragma once

#include "engine/data/label_store.h"
#include "engine/filters/steger/lines.h"

namespace daub {

/// The strokes with each line painted in, a little narrower than it is. Earlier strokes stay as they are.
/// `sigma` is what the lines were found with.
LabelStore withLinesPainted(const LabelStore& strokes, const LineSet& lines, double sigma, LabelId label);

} // namespace daub
