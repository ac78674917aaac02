#include "engine/workspace/evaluation/truth_meanings.h"

#include "engine/data/label_set.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace daub {
namespace {

/// For each painted label, how many of its pixels lie on each value of the truth.
using Overlaps = std::map<LabelId, std::array<double, labelIdCount>>;
/// The truth's value for each painted label.
using Matches = std::map<LabelId, LabelId>;

/// Strokes that stray beyond a small object still lie on it more than the other label's do.
Matches matchMask(const Overlaps& overlaps, LabelId object) {
    const auto shareInside = [&](const auto& entry) {
        return entry.second[object] / (entry.second[0] + entry.second[object]);
    };
    const auto& first = *overlaps.begin();
    const auto& last = *overlaps.rbegin();
    const bool firstIsObject = shareInside(first) > (overlaps.size() == 1 ? 0.5 : shareInside(last));
    Matches matches{{first.first, firstIsObject ? object : unpainted}};
    matches.try_emplace(last.first, shareInside(first) < shareInside(last) ? object : unpainted);
    return matches;
}

Matches matchByMajority(const Overlaps& overlaps) {
    Matches matches;
    for (const auto& [label, counts] : overlaps) {
        matches[label] = static_cast<LabelId>(std::ranges::max_element(counts) - counts.begin());
    }
    return matches;
}

/// Strokes on 0 alone tell nothing, as a truth may leave much unscored.
bool countsFromZero(const Matches& matches) {
    return std::ranges::any_of(matches, [](const auto& match) { return match.second == 0; }) &&
           std::ranges::any_of(
               matches, [](const auto& match) { return match.second != 0 && match.second != match.first; });
}

/// Values without strokes become labels that nobody painted. 0 and 255 are void, unless it is a mask.
TruthMeanings meaningsFrom(const Matches& matches, LabelSet values, bool isMask) {
    TruthMeanings meanings;
    LabelSet taken = 1;
    for (const auto& [label, value] : matches) {
        meanings.labelOf[value] = label;
        taken.set(label);
        meanings.note += (meanings.note.empty() ? "by where the strokes lie, " : ", ") +
                         std::to_string(value) + " is label " + std::to_string(label);
    }
    for (const LabelId value : idsIn(values)) {
        if (meanings.labelOf[value] == unpainted && (isMask || (value != 0 && value != 255))) {
            taken.set(meanings.labelOf[value] = taken[value] ? idsIn(~taken).back() : value);
        }
    }
    return meanings;
}

} // namespace

void TruthMeanings::applyTo(LabelMap& truth) const {
    std::ranges::for_each(truth.values(), [this](LabelId& value) { value = labelOf[value]; });
}

TruthMeanings meaningsOf(const LabelMap& truth, const LabelMap& strokes) {
    LabelSet values;
    Overlaps overlaps;
    for (std::size_t pixel = 0; pixel < truth.values().size(); ++pixel) {
        values[truth.values()[pixel]] = true;
        if (const LabelId label = strokes.values()[pixel]; label != unpainted) {
            ++overlaps[label][truth.values()[pixel]];
        }
    }
    TruthMeanings asIds;
    std::iota(asIds.labelOf.begin(), asIds.labelOf.end(), 0);
    const bool isMask = values[0] && values.count() == 2;
    const auto isInTruth = [&](const auto& entry) { return values[entry.first]; };
    const Matches matches = isMask && overlaps.size() <= 2 && !overlaps.empty()
                                ? matchMask(overlaps, idsIn(values).back())
                                : matchByMajority(overlaps);
    if (!isMask && std::ranges::all_of(overlaps, isInTruth) && !countsFromZero(matches)) {
        return asIds;
    }

    LabelSet matched;
    for (const auto& [label, value] : matches) {
        matched.set(value);
    }
    const bool shiftsAny =
        std::ranges::any_of(matches, [](const auto& match) { return match.first != match.second; });
    if (matched.count() == matches.size() &&
        (isMask ? !matches.empty() : shiftsAny && (matches.size() > 1 || matched[0]))) {
        return meaningsFrom(matches, values, isMask);
    }
    // A label that the truth lacks is simply wrong wherever it goes, unless that is not scored.
    const bool hidesErrors = std::ranges::any_of(
        matches, [&](const auto& match) { return !values[match.first] && match.second == 0; });
    if (isMask || hidesErrors || std::ranges::none_of(overlaps, isInTruth)) {
        asIds.problem =
            "the strokes do not tell which label each of its values is; give the truth the ids of the "
            "strokes, with a label for its background";
    }
    return asIds;
}

} // namespace daub
