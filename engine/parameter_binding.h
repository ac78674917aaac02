// For the files that declare parameters.
#pragma once

#include "engine/parameters.h"

namespace daub {

/// Completes a declaration with the accessors and kind of the member that `Path` leads to.
template <auto... Path>
ParameterSpec bind(ParameterSpec spec) {
    using Value = std::remove_reference_t<decltype((std::declval<Parameters&>().*....*Path))>;
    spec.get = [](const Parameters& parameters) { return static_cast<double>((parameters.*....*Path)); };
    spec.set = [](Parameters& parameters, double value) {
        (parameters.*....*Path) = static_cast<Value>(value);
    };
    if constexpr (std::is_enum_v<Value>) {
        spec.kind = ParameterKind::Choice;
        spec.maximum = static_cast<double>(spec.choices.size() - 1);
    } else if constexpr (std::is_same_v<Value, bool>) {
        spec.kind = ParameterKind::Switch;
    } else if constexpr (std::is_integral_v<Value>) {
        spec.kind = ParameterKind::Integer;
    }
    return spec;
}

std::vector<ParameterSpec> declareFilterParameters();

} // namespace daub
