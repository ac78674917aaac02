#pragma once

#include "engine/data/retouch.h"

namespace daub {

/// Gives each object without an id that of the first anchor in it, or else a new one above `reserved`, and
/// sorts them by id. Returns the roster for the next result.
Roster numberObjects(Objects& objects, const Roster& roster, ObjectId reserved);

} // namespace daub
