#include "app/python/core/settings.h"

#include "app/python/core/bindings.h"
#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/filters/filter.h"
#include "engine/io/files/text.h"
#include "engine/workspace/installed_encoders.h"

namespace daub::python {
namespace {

template <typename Entries>
std::vector<std::string_view> keysIn(const Entries& entries) {
    std::vector<std::string_view> keys;
    std::ranges::transform(entries, std::back_inserter(keys), [](const auto& entry) { return entry.key; });
    return keys;
}

std::size_t placeAmong(std::span<const std::string_view> keys, const std::string& key,
                       std::string_view subject) {
    const auto found = std::ranges::find(keys, key);
    if (found == keys.end()) {
        throw Error(std::string(subject) + " is " + io::excerpt(key) + ", but must be " +
                    listOfChoices(keys));
    }
    return found - keys.begin();
}

double numberFor(const ParameterSpec& spec, const SettingValue& value) {
    return std::visit(
        [&]<typename Value>(const Value& given) -> double {
            if constexpr (std::is_same_v<Value, std::string>) {
                if (spec.kind != ParameterKind::Choice) {
                    throw Error(std::string(spec.key) + " takes a number, not " + io::excerpt(given));
                }
                return placeAmong(keysIn(spec.choices), given, spec.key);
            } else {
                // Some choices are numbers.
                return spec.kind == ParameterKind::Choice ? numberFor(spec, io::formatNumber(1.0 * given))
                                                          : given;
            }
        },
        value);
}

SettingValue valueOf(const ParameterSpec& spec, const Parameters& parameters) {
    const double number = spec.get(parameters);
    switch (spec.kind) {
    case ParameterKind::Switch:
        return number != 0;
    case ParameterKind::Integer:
        return static_cast<int>(number);
    case ParameterKind::Choice:
        return std::string(spec.choices[static_cast<std::size_t>(number)].key);
    default:
        return number;
    }
}

} // namespace

Parameters withSettings(Parameters parameters, const std::optional<std::string>& preset,
                        const SettingValues& values) {
    if (preset) {
        const Preset& chosen = presets()[placeAmong(keysIn(presets()), *preset, "preset")];
        // Finding out which encoders are installed takes reading them.
        Parameters fresh = values.contains("encoders") ? chosen.parameters : startingParameters(chosen);
        fresh.features.filters = parameters.features.filters;
        fresh.objects = parameters.objects;
        parameters = std::move(fresh);
    }
    for (const auto& [key, value] : values) {
        const ParameterSpec& spec = parameterSpec(key);
        const double number = numberFor(spec, value);
        spec.require(number);
        spec.set(parameters, number);
    }
    return parameters;
}

SettingValues settingsOf(const Parameters& parameters) {
    SettingValues values;
    for (const ParameterSpec& spec : parameterSpecs()) {
        values.emplace(spec.key, valueOf(spec, parameters));
    }
    return values;
}

BackendWish wishNamed(const std::string& name) {
    constexpr std::array<std::string_view, 3> names{"auto", "cpu", "cuda"};
    return static_cast<BackendWish>(placeAmong(names, name, "backend"));
}

void bindSettings(nb::module_& module) {
    nb::class_<ParameterSpec>(module, "Declaration")
        .def_prop_ro("key", [](const ParameterSpec& spec) { return spec.key; })
        .def_prop_ro("title", [](const ParameterSpec& spec) { return spec.title; })
        .def_prop_ro("help", [](const ParameterSpec& spec) { return spec.help; })
        .def_prop_ro("minimum", [](const ParameterSpec& spec) { return spec.minimum; })
        .def_prop_ro("maximum", [](const ParameterSpec& spec) { return spec.maximum; })
        .def_prop_ro("zero_turns_off", [](const ParameterSpec& spec) { return spec.zeroTurnsOff; })
        .def_prop_ro("choices", [](const ParameterSpec& spec) { return keysIn(spec.choices); })
        .def_prop_ro("filter",
                     [](const ParameterSpec& spec) { return spec.filter != nullptr ? spec.filter->key : ""; })
        .def_prop_ro("default",
                     [](const ParameterSpec& spec) { return valueOf(spec, presets().front().parameters); });
    module.def("declarations", [] { return std::vector(parameterSpecs().begin(), parameterSpecs().end()); });
    module.def("presets", [] {
        std::vector<std::pair<std::string_view, std::string_view>> all;
        std::ranges::transform(presets(), std::back_inserter(all),
                               [](const Preset& preset) { return std::pair(preset.key, preset.help); });
        return all;
    });
}

} // namespace daub::python
