#pragma once

#include "engine/base/monitor.h"
#include "engine/filters/steger/line_candidates.h"
#include "engine/filters/steger/lines.h"

namespace daub {

/// The lines have no widths yet, and their distances to edges are `noEdge` where none was found.
LineSet linkCandidates(const Candidates& candidates, const StegerSettings& settings, const Monitor& monitor);

} // namespace daub
