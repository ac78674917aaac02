#pragma once

#include <algorithm>
#include <any>
#include <map>
#include <typeindex>

namespace daub {

enum class Prefilter { None, LowPass, Wavelet };

/// A struct of settings for each filter, found by its type, so that this need not know the filters.
class FilterSettings {
public:
    /// The rest keep their defaults.
    template <typename... Own>
    requires(std::is_same_v<decltype(Own::asFeature), bool>&&...) FilterSettings(const Own&... given) {
        ((of<Own>() = given), ...);
    }

    template <typename Own>
    const Own& of() const {
        static const Own usual;
        const auto found = mEntries.find(typeid(Own));
        return found == mEntries.end() ? usual : std::any_cast<const Own&>(found->second.value);
    }
    template <typename Own>
    Own& of() {
        const auto agree = [](const FilterSettings& a, const FilterSettings& b) {
            return a.of<Own>() == b.of<Own>();
        };
        return std::any_cast<Own&>(
            mEntries.try_emplace(typeid(Own), Entry{Own{}, agree}).first->second.value);
    }

    bool operator==(const FilterSettings& other) const {
        const auto agrees = [&](const auto& entry) { return entry.second.agree(*this, other); };
        return prefilter == other.prefilter && std::ranges::all_of(mEntries, agrees) &&
               std::ranges::all_of(other.mEntries, agrees);
    }

    Prefilter prefilter = Prefilter::None;

private:
    struct Entry {
        std::any value;
        bool (*agree)(const FilterSettings&, const FilterSettings&);
    };

    std::map<std::type_index, Entry> mEntries;
};

} // namespace daub
