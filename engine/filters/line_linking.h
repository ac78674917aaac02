#pragma once

#include "engine/filters/line_candidates.h"
#include "engine/filters/lines.h"
#include "engine/filters/monitor.h"
#include "engine/filters/settings.h"

namespace daub {

/// The lines have no widths yet, and their distances to edges are `noEdge` where none was found.
LineSet linkCandidates(const Candidates& candidates, const StegerSettings& settings, const Monitor& monitor);

} // namespace daub
