// Objects, and what was done to them by hand, as projects and journals hold them.
#pragma once

#include "engine/data/retouch.h"
#include "engine/io/files/json_field.h"

namespace daub::io {

Bytes encodeObjects(const Objects& objects);
/// This and the other readers throw Error.
Objects decodeObjects(ByteView text);

nlohmann::ordered_json retouchAsJson(const Retouch& retouch);
Retouch readRetouch(const JsonField& json);

nlohmann::ordered_json rosterAsJson(const Roster& roster);
Roster readRoster(const JsonField& json);

} // namespace daub::io
