#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace daub {

enum class ParameterKind { Real, Integer, Switch, Choice };

struct ParameterChoice {
    std::string_view key;
    std::string_view title;
};

/// The one declaration of a setting, from which flags, controls and reports derive.
/// Values of every kind travel as doubles: a switch is 0 or 1, and a choice is its index.
struct ParameterDeclaration {
    std::string_view key; ///< Also the flag, after "--".
    std::string_view title;
    std::string_view help;
    ParameterKind kind = ParameterKind::Real;
    double minimum = 0;
    double maximum = 1;
    bool zeroTurnsOff = false; ///< Zero is valid too, although it lies below `minimum`.
    bool logarithmic = false;  ///< Ratios matter rather than differences, so a slider should follow them.
    bool advanced = true;
    std::vector<ParameterChoice> choices = {};

    bool accepts(double value) const;
    /// Throws Error, naming the setting, the value and the valid range, unless it is accepted.
    void require(double value) const;
};

/// A declaration with its place in some settings.
template <typename Settings>
struct Parameter : ParameterDeclaration {
    std::function<double(const Settings&)> get;
    std::function<void(Settings&, double)> set;
};

/// `place` gives a reference into settings, const or not. The kind follows from its type.
template <typename Settings, typename Place>
Parameter<Settings> declareAt(Place place, ParameterDeclaration declaration) {
    using Value = std::remove_reference_t<std::invoke_result_t<Place, Settings&>>;
    if constexpr (std::is_enum_v<Value>) {
        declaration.kind = ParameterKind::Choice;
        declaration.maximum = static_cast<double>(declaration.choices.size() - 1);
    } else if constexpr (std::is_same_v<Value, bool>) {
        declaration.kind = ParameterKind::Switch;
    } else if constexpr (std::is_integral_v<Value>) {
        declaration.kind = ParameterKind::Integer;
    }
    return {std::move(declaration),
            [place](const Settings& settings) { return static_cast<double>(place(settings)); },
            [place](Settings& settings, double value) { place(settings) = static_cast<Value>(value); }};
}

} // namespace daub
