#include "engine/io/annotations/scribbles/mark_ids.h"

#include "engine/base/error.h"
#include "engine/data/label_set.h"
#include "engine/io/annotations/scribbles/colours.h"
#include "engine/io/files/hex.h"

#include <cmath>
#include <numbers>

namespace daub::io {
namespace {

/// By hue from red through green to blue, and then the greys; the lighter comes first.
auto colourOrder(const Mark* mark) {
    const Rgba colour = mark->colour.value_or(Rgba{});
    const double angle = std::atan2(std::numbers::sqrt3 * (colour.green - colour.blue),
                                    2 * colour.red - colour.green - colour.blue);
    // Starting a little before red keeps all reds together.
    const long hue = (std::lround(angle * 180 / std::numbers::pi) + 380) % 360;
    return std::tuple(isGreyColour(colour) ? 360 : hue, -colour.red, -colour.green, -colour.blue);
}

/// Lower is likelier; empty if the mark is not that label.
std::optional<int> mismatchOf(const Mark& mark, const LabelInfo& label, bool amongMany) {
    if (const int offset = std::abs(mark.wishedId - label.id); mark.idTolerance > 0) {
        return offset <= mark.idTolerance ? std::optional(offset) : std::nullopt;
    }
    if (!mark.name.empty() || !mark.colour) {
        return mark.name == label.name ? std::optional(0) : std::nullopt;
    }
    // In a file of greys alone, this one was its id.
    const bool isItsGrey =
        isGreyColour(*mark.colour) && mark.colour->red == label.id && isStockColour(label.colour);
    const int distance = isItsGrey ? 0 : colourDistance(*mark.colour, label.colour);
    // The colours of a large palette may be close, and so must match exactly.
    const bool fits = distance <= (mark.wishedId != unpainted && amongMany ? 0 : sameLabelDistance);
    return fits ? std::optional(2 * distance + (mark.wishedId == label.id ? 0 : 1)) : std::nullopt;
}

} // namespace

std::string numberMarks(MarkList& marks, std::span<const LabelInfo> known, NumberingScope scope) {
    std::vector<Mark*> open;
    LabelSet taken = 1;
    std::multimap<int, std::pair<Mark*, LabelId>> matches;
    for (auto& [value, mark] : marks) {
        taken.set(mark.id);
        if (mark.id == unpainted) {
            open.push_back(&mark);
        }
    }
    std::ranges::stable_sort(open, {}, colourOrder);
    for (Mark* mark : open) {
        for (const LabelInfo& label : known) {
            if (const std::optional<int> mismatch =
                    mismatchOf(*mark, label, std::max(marks.size(), known.size()) > 16)) {
                matches.emplace(*mismatch, std::pair(mark, label.id));
            }
        }
    }
    const auto offer = [&](Mark& mark, LabelId id) {
        if (mark.id == unpainted && !taken[id]) {
            taken.set(mark.id = id);
        }
    };
    for (const auto& [mismatch, match] : matches) {
        offer(*match.first, match.second);
    }
    const bool reordered = std::ranges::any_of(open, [](const Mark* mark) {
        return mark->id != unpainted && mark->wishedId != unpainted && mark->id != mark->wishedId;
    });
    for (Mark* mark : open) {
        const auto holder = std::ranges::find(known, mark->wishedId, &LabelInfo::id);
        const bool heldByAnother =
            holder != known.end() && (mark->name.empty() ? !isStockColour(holder->colour) &&
                                                               (reordered || scope == NumberingScope::Batch)
                                                         : holder->name != stockName(holder->id));
        offer(*mark, heldByAnother ? unpainted : mark->wishedId);
    }
    for (const LabelInfo& label : known) {
        taken.set(label.id);
    }
    std::string note;
    for (Mark* mark : open) {
        for (int id = 1; id < labelIdCount; ++id) {
            offer(*mark, static_cast<LabelId>(id));
        }
        const std::string title = !mark->name.empty() ? excerpt(mark->name)
                                  : mark->colour      ? hexColour(mark->colour.value_or(Rgba{}))
                                                      : std::to_string(mark->wishedId);
        if (mark->id == unpainted) {
            throw Error("no id is left for " + title + ": there can be 255 labels");
        }
        if (mark->id != mark->wishedId) {
            note +=
                (note.empty() ? "colours became labels: " : ", ") + title + " is " + std::to_string(mark->id);
        }
    }
    return note;
}

std::vector<LabelInfo> withMarks(std::vector<LabelInfo> known, const MarkList& marks) {
    std::vector<LabelInfo> offered;
    for (const auto& [value, mark] : marks) {
        offered.push_back({mark.id, mark.name, mark.colour.value_or(Rgba{})});
    }
    return withOffered(std::move(known), offered);
}

} // namespace daub::io
