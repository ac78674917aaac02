// Flags that several commands have. Each command keeps pointers into the object that added them.
#pragma once

#include "engine/workspace/batch/recipe.h"

#include <CLI/CLI.hpp>

#include <map>
#include <optional>
#include <string>

namespace daub::app {

/// `value` is what the help calls the flag's value. `target` receives it, or is a function that takes its
/// text.
template <typename Target>
CLI::Option* addOption(CLI::App& command, const std::string& flag, const std::string& value, Target&& target,
                       const std::string& help) {
    if constexpr (std::is_invocable_v<Target, std::string>) {
        return command.add_option_function<std::string>(flag, target, help)->type_name(value);
    } else {
        return command.add_option(flag, target, help)->type_name(value);
    }
}

/// The key of each preset or choice.
template <typename Entries>
std::vector<std::string> keysOf(const Entries& entries) {
    std::vector<std::string> keys;
    keys.reserve(entries.size());
    for (const auto& entry : entries) {
        keys.emplace_back(entry.key);
    }
    return keys;
}

class ParameterFlags {
public:
    /// The flag is `name` after "--", and its help shows the value in `defaults`.
    CLI::Option* add(CLI::App& command, const ParameterSpec& spec, const std::string& name,
                     const Parameters& defaults = {});

    bool has(std::string_view key) const { return mGiven.contains(key); }
    /// Sets those that were given. Throws Error for a value out of range.
    void applyTo(Parameters& parameters) const;

private:
    struct Given {
        std::string name;
        double value;
    };

    std::map<std::string_view, Given> mGiven;
};

class BackendFlag {
public:
    void addTo(CLI::App& command);
    BackendChoice backends() const;

private:
    std::string mWish = "auto";
};

/// Adds "--PREFIXgabors" and "--PREFIXprototypes".
void addBankOptions(CLI::App& command, BankFiles& files, const std::string& prefix, const std::string& group);

struct LabelSetting {
    LabelId id;
    std::string value;
};

/// Empty unless the text is ID=VALUE with an id from 1 to 255.
std::optional<LabelSetting> parseLabelSetting(const std::string& text);

/// Shards count from 0 to N - 1 or from 1 to N, whichever the scheduler does: N is the same as 0.
void addShardOption(CLI::App& command, Shard& shard, const std::string& help);
/// Counts from 1 on the command line, and from 0 in `page`.
CLI::Option* addPageOption(CLI::App& command, std::optional<int>& page);

CLI::Option* addLabelOption(CLI::App& command, const std::string& flag, std::optional<LabelId>& label,
                            const std::string& help);

} // namespace daub::app
