#include "engine/io/project/parameters_json.h"

#include "engine/io/files/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace daub::io {
namespace {

/// The key of an object that gives one kind of width by label id.
struct WidthKey {
    const char* key;
    std::optional<double> LabelBandwidths::*width;
};

constexpr std::array widthKeys{WidthKey{"label-sigma", &LabelBandwidths::sigma},
                               WidthKey{"label-beta", &LabelBandwidths::beta}};

nlohmann::ordered_json parameterAsJson(const ParameterSpec& spec, const Parameters& parameters) {
    const double value = spec.get(parameters);
    switch (spec.kind) {
    case ParameterKind::Integer:
        return static_cast<int>(value);
    case ParameterKind::Switch:
        return value != 0;
    case ParameterKind::Choice:
        return spec.choices[static_cast<std::size_t>(value)].key;
    case ParameterKind::Real:
        break;
    }
    return value;
}

double readChoice(const ParameterSpec& spec, const JsonField& field) {
    for (std::size_t index = 0; index < spec.choices.size(); ++index) {
        if (field.isText() && field.text() == spec.choices[index].key) {
            return static_cast<double>(index);
        }
    }
    throw field.mustBe("one of " +
                       joined(spec.choices, ", ", [](const auto& choice) { return excerpt(choice.key); }));
}

double readParameter(const ParameterSpec& spec, const JsonField& field) {
    const double value = spec.kind == ParameterKind::Choice   ? readChoice(spec, field)
                         : spec.kind == ParameterKind::Switch ? static_cast<double>(field.flag())
                                                              : field.number();
    spec.require(value);
    return value;
}

void readWidths(const WidthKey& kind, const JsonField& field, std::map<LabelId, LabelBandwidths>& perLabel) {
    for (auto& [id, widths] : perLabel) {
        (widths.*kind.width).reset();
    }
    for (const std::string& key : field.keys()) {
        const LabelId id = parseNumber<LabelId>(key).value_or(unpainted);
        if (id == unpainted) {
            throw field.unknownKey(key);
        }
        perLabel[id].*kind.width = field.at(key).number();
    }
    std::erase_if(perLabel, [](const auto& entry) { return entry.second == LabelBandwidths{}; });
}

nlohmann::ordered_json objectSettingsAsJson(const ObjectSettings& settings) {
    return {{"split", idsIn(settings.split)},
            {"min-area", settings.filter.minArea},
            {"max-area", settings.filter.maxArea},
            {"exclude-edge", settings.filter.withoutEdge}};
}

ObjectSettings readObjectSettings(const JsonField& json) {
    constexpr int most = std::numeric_limits<int>::max();
    json.allowOnly({"split", "min-area", "max-area", "exclude-edge"});
    ObjectSettings settings{{},
                            {json.at("min-area").integer(0, most), json.at("max-area").integer(0, most),
                             json.at("exclude-edge").flag()}};
    for (const JsonField& id : json.elementsAt("split")) {
        settings.split.set(id.integer(1, labelIdCount - 1));
    }
    return settings;
}

} // namespace

nlohmann::ordered_json parametersAsJson(const Parameters& parameters) {
    nlohmann::ordered_json json;
    for (const ParameterSpec& spec : parameterSpecs()) {
        json[std::string(spec.key)] = parameterAsJson(spec, parameters);
    }
    if (parameters.objects != ObjectSettings{}) {
        json["objects"] = objectSettingsAsJson(parameters.objects);
    }
    for (const auto& [id, widths] : parameters.perLabel) {
        for (const WidthKey& kind : widthKeys) {
            if (const std::optional<double>& width = widths.*kind.width) {
                json[kind.key][std::to_string(id)] = *width;
            }
        }
    }
    return json;
}

nlohmann::ordered_json parameterChanges(const Parameters& before, const Parameters& after) {
    const auto none = nlohmann::ordered_json::object();
    const auto earlier = parametersAsJson(before);
    auto later = parametersAsJson(after);
    for (const WidthKey& kind : widthKeys) {
        later.emplace(kind.key, nlohmann::ordered_json::object());
    }
    if (before.objects != after.objects) {
        later["objects"] = objectSettingsAsJson(after.objects);
    }
    auto changes = none;
    for (const auto& member : later.items()) {
        if (earlier.value(member.key(), none) != member.value()) {
            changes[member.key()] = member.value();
        }
    }
    return changes;
}

Parameters withParametersFrom(const JsonField& json, Parameters parameters) {
    const auto specs = parameterSpecs();
    for (const std::string& key : json.keys()) {
        if (const auto spec = std::ranges::find(specs, key, &ParameterSpec::key); spec != specs.end()) {
            spec->set(parameters, readParameter(*spec, json.at(key)));
        } else if (const auto* kind = std::ranges::find(widthKeys, key, &WidthKey::key);
                   kind != widthKeys.end()) {
            readWidths(*kind, json.at(key), parameters.perLabel);
        } else if (key == "objects") {
            parameters.objects = readObjectSettings(json.at(key));
        } else {
            throw json.unknownKey(key);
        }
    }
    validate(parameters);
    return parameters;
}

} // namespace daub::io
