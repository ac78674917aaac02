#pragma once

#include "engine/data/runs.h"

namespace daub {

/// Gives each free pixel to the seed that reaches it first through free pixels. Returns those that none
/// reaches.
Runs growInto(const Runs& free, std::span<Runs> seeds);

} // namespace daub
