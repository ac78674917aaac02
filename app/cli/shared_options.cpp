#include "app/cli/shared_options.h"

#include "app/choose_backends.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <sstream>

namespace daub::app {

CLI::Option* ParameterFlags::add(CLI::App& command, const ParameterSpec& spec, const std::string& name,
                                 const Parameters& defaults) {
    const std::string flag = "--" + name;
    const std::string help = std::string(spec.title) + ". " + std::string(spec.help);
    const double usual = spec.get(defaults);
    const auto give = [this, key = spec.key, name](double value) { mGiven[key] = {name, value}; };
    if (spec.kind == ParameterKind::Switch) {
        return command.add_flag_function(
            flag + ",!--no-" + name, [give](std::int64_t count) { give(count > 0 ? 1 : 0); }, help);
    }
    if (spec.kind == ParameterKind::Choice) {
        const std::vector<std::string> keys = keysOf(spec.choices);
        const auto choose = [give, keys](const std::string& chosen) {
            give(static_cast<double>(std::ranges::find(keys, chosen) - keys.begin()));
        };
        return command.add_option_function<std::string>(flag, choose, help)
            ->check(CLI::IsMember(keys))
            ->default_str(keys[static_cast<std::size_t>(usual)]);
    }
    const auto take = [give, flag](const std::string& text) {
        const std::optional<double> value = io::parseNumber<double>(text);
        if (!value) {
            throw Error(flag + " takes a number, not \"" + text + "\"");
        }
        give(*value);
    };
    std::ostringstream range;
    range << (spec.zeroTurnsOff ? "0|" : "") << spec.minimum << ".." << spec.maximum;
    return addOption(command, flag, range.str(), take, help)->default_str(CLI::detail::to_string(usual));
}

void ParameterFlags::applyTo(Parameters& parameters) const {
    for (const auto& [key, given] : mGiven) {
        ParameterSpec spec = parameterSpec(key);
        spec.key = given.name;
        spec.require(given.value);
        spec.set(parameters, given.value);
    }
}

void BackendFlag::addTo(CLI::App& command) {
    command.add_option("--backend", mWish, "Where to compute; auto uses an NVIDIA GPU if there is one.")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
        ->capture_default_str();
}

BackendChoice BackendFlag::backends() const {
    try {
        return chooseBackends(mWish == "cpu"    ? BackendWish::Cpu
                              : mWish == "cuda" ? BackendWish::Cuda
                                                : BackendWish::Auto);
    } catch (const Error& error) {
        throw Error("cannot use --backend " + mWish + ": " + error.what());
    }
}

void addBankOptions(CLI::App& command, BankFiles& files, const std::string& prefix,
                    const std::string& group) {
    addOption(command, "--" + prefix + "prototypes", "FILE", files.prototypes,
              "A filter file of prototypes for S2.")
        ->group(group);
    addOption(command, "--" + prefix + "gabors", "FILE", files.gabors,
              "A filter file to replace the four Gabors of S1.")
        ->group(group);
}

std::optional<LabelSetting> parseLabelSetting(const std::string& text) {
    const std::size_t equals = text.find('=');
    const LabelId id = io::parseNumber<LabelId>(text.substr(0, equals)).value_or(unpainted);
    if (id == unpainted || equals == std::string::npos) {
        return std::nullopt;
    }
    return LabelSetting{id, text.substr(equals + 1)};
}

void addShardOption(CLI::App& command, Shard& shard, const std::string& help) {
    const auto take = [&shard](const std::string& text) {
        const std::size_t slash = text.find('/');
        const auto index = io::parseNumber<std::size_t>(text.substr(0, slash));
        const std::size_t count =
            slash == std::string::npos ? 0 : io::parseNumber<std::size_t>(text.substr(slash + 1)).value_or(0);
        if (!index || count == 0 || *index > count) {
            throw Error("--shard takes I/N with I from 0 to N - 1 or from 1 to N, not \"" + text + "\"");
        }
        shard = {*index % count, count};
    };
    addOption(command, "--shard", "I/N", take, help + " I runs from 0 to N - 1, or from 1 to N.");
}

CLI::Option* addPageOption(CLI::App& command, std::optional<int>& page) {
    const auto take = [&page](const std::string& text) {
        page = std::max(io::parseNumber<int>(text).value_or(0), 0) - 1;
        if (page < 0) {
            throw Error("--page takes a number from 1, not \"" + text + "\"");
        }
    };
    return addOption(command, "--page", "N", take, "One page or slice of a stack, from 1.");
}

CLI::Option* addLabelOption(CLI::App& command, const std::string& flag, std::optional<LabelId>& label,
                            const std::string& help) {
    const auto take = [&label, flag](const std::string& text) {
        label = io::parseNumber<LabelId>(text);
        if (label.value_or(unpainted) == unpainted) {
            throw Error(flag + " takes a label id from 1 to 255, not \"" + text + "\"");
        }
    };
    return addOption(command, flag, "ID", take, help);
}

} // namespace daub::app
