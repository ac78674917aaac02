// What `daub evaluate` prints.
#pragma once

#include "engine/workspace/evaluation/corrections.h"

#include <string>

namespace daub::app {

/// With four decimals.
std::string formatScore(double score);

/// A row for each case and one for their mean, and then what any corrections gained.
std::string scoreTable(std::span<const std::string> names, std::span<const Evaluation> evaluations,
                       const Overall& overall);

} // namespace daub::app
