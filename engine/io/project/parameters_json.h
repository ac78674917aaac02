// Parameters as reports and projects hold them: by their keys, and without HMAX's filter banks.
#pragma once

#include "engine/io/files/json_field.h"
#include "engine/parameters/parameters.h"

namespace daub::io {

nlohmann::ordered_json parametersAsJson(const Parameters& parameters);

/// Only the keys that differ; an empty object if none does.
nlohmann::ordered_json parameterChanges(const Parameters& before, const Parameters& after);

/// `parameters`, with the keys that are given changed. Throws Error for an unknown key or a bad value.
Parameters withParametersFrom(const JsonField& json, Parameters parameters);

} // namespace daub::io
