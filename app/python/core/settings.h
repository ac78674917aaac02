#pragma once

#include "app/choose_backends.h"
#include "engine/parameters/parameters.h"

#include <variant>

namespace daub::python {

using SettingValue = std::variant<bool, int, double, std::string>;
/// By the parameters' keys.
using SettingValues = std::map<std::string, SettingValue>;

/// A preset leaves the filters and the objects as they are. Throws Error for an unknown one, or a wrong
/// value.
Parameters withSettings(Parameters parameters, const std::optional<std::string>& preset,
                        const SettingValues& values);
SettingValues settingsOf(const Parameters& parameters);

/// From "auto", "cpu" or "cuda".
BackendWish wishNamed(const std::string& name);

} // namespace daub::python
