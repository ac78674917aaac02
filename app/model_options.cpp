#include "app/model_options.h"

#include "engine/error.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace daub::app {
namespace {

template <typename Entries>
std::vector<std::string> keysOf(const Entries& entries) {
    std::vector<std::string> keys;
    keys.reserve(entries.size());
    for (const auto& entry : entries) {
        keys.emplace_back(entry.key);
    }
    return keys;
}

/// Unlike the stream operators, this ignores the locale.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::pair<LabelId, double> parseLabelValue(std::string_view flag, std::string_view text) {
    const std::size_t equals = text.find('=');
    const auto id = parseNumber<LabelId>(text.substr(0, equals));
    const auto value =
        equals == std::string_view::npos ? std::nullopt : parseNumber<double>(text.substr(equals + 1));
    if (!id || *id == unpainted || !value) {
        throw Error(std::string(flag) + " takes ID=VALUE with an id from 1 to 255, not " + std::string(text));
    }
    return {*id, *value};
}

CLI::Option* addParameter(CLI::App& command, const ParameterSpec& spec,
                          std::map<std::string_view, double>& values) {
    const std::string key(spec.key);
    const std::string help = std::string(spec.title) + ". " + std::string(spec.help);
    const double usual = spec.get({});
    if (spec.kind == ParameterKind::Switch) {
        return command.add_flag_function(
            "--" + key + ",!--no-" + key, [&](std::int64_t count) { values[spec.key] = count > 0 ? 1 : 0; },
            help);
    }
    if (spec.kind == ParameterKind::Choice) {
        const std::vector<std::string> keys = keysOf(spec.choices);
        const auto choose = [&, keys](const std::string& chosen) {
            values[spec.key] = static_cast<double>(std::ranges::find(keys, chosen) - keys.begin());
        };
        return command.add_option_function<std::string>("--" + key, choose, help)
            ->check(CLI::IsMember(keys))
            ->default_str(keys[static_cast<std::size_t>(usual)]);
    }
    const auto take = [&, key](const std::string& text) {
        const std::optional<double> value = parseNumber<double>(text);
        if (!value) {
            throw Error("--" + key + " takes a number, not \"" + text + "\"");
        }
        values[spec.key] = *value;
    };
    std::ostringstream range;
    range << (spec.zeroTurnsOff ? "0|" : "") << spec.minimum << ".." << spec.maximum;
    return command.add_option_function<std::string>("--" + key, take, help)
        ->type_name(range.str())
        ->default_str(CLI::detail::to_string(usual));
}

} // namespace

void ModelOptions::addTo(CLI::App& command) {
    mPreset = presets().front().key;
    command
        .add_option("--preset", mPreset,
                    "The starting values of all parameters; the defaults shown are those of objects.")
        ->check(CLI::IsMember(keysOf(presets())))
        ->capture_default_str();
    command.add_option("--backend", mBackend, "Where to compute; auto uses an NVIDIA GPU if there is one.")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
        ->capture_default_str();
    const std::string advanced = "Advanced parameters";
    for (const ParameterSpec& spec : parameterSpecs()) {
        addParameter(command, spec, mValues)->group(spec.advanced ? advanced : "Parameters");
    }
    const auto addPerLabel = [&](const std::string& key, std::vector<std::string>& target) {
        command.add_option("--label-" + key, target, "One label's own " + key + "; may be repeated.")
            ->type_name("ID=VALUE")
            ->allow_extra_args(false)
            ->take_all()
            ->group(advanced);
    };
    addPerLabel("sigma", mLabelSigmas);
    addPerLabel("beta", mLabelBetas);
}

Parameters ModelOptions::parameters() const {
    Parameters parameters = std::ranges::find(presets(), mPreset, &Preset::key)->parameters;
    for (const auto& [key, value] : mValues) {
        const ParameterSpec& spec = parameterSpec(key);
        spec.require(value);
        spec.set(parameters, value);
    }
    for (const std::string& text : mLabelSigmas) {
        const auto [id, value] = parseLabelValue("--label-sigma", text);
        parameters.perLabel[id].sigma = value;
    }
    for (const std::string& text : mLabelBetas) {
        const auto [id, value] = parseLabelValue("--label-beta", text);
        parameters.perLabel[id].beta = value;
    }
    validate(parameters);
    return parameters;
}

BackendChoice ModelOptions::backends() const {
    return chooseBackends(mBackend == "cpu"    ? BackendWish::Cpu
                          : mBackend == "cuda" ? BackendWish::Cuda
                                               : BackendWish::Auto);
}

} // namespace daub::app
