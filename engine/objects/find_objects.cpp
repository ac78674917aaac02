#include "engine/objects/find_objects.h"

#include "engine/objects/corrections.h"
#include "engine/objects/growth.h"
#include "engine/objects/marks.h"
#include "engine/objects/numbering.h"
#include "engine/objects/separation/separation.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <map>

namespace daub {
namespace {

Runs pixelsWith(const LabelMap& map, LabelId label) {
    const auto [width, height] = map.size();
    Runs runs;
    for (int y = 0; y < height; ++y) {
        const LabelId* row = map.view().row(y);
        for (int x = 0;
             const auto* first = static_cast<const LabelId*>(std::memchr(row + x, label, width - x));) {
            x = static_cast<int>(std::find_if(first, row + width, [=](LabelId id) { return id != label; }) -
                                 row);
            runs.push_back({y, static_cast<int>(first - row), x});
        }
    }
    return runs;
}

/// What a label has gained joins the pieces beside it, unless a stroke makes a new object of it.
void addGain(Object gain, Objects& pieces, const Retouch& retouch) {
    const bool isNew = std::ranges::any_of(retouch.marks, [&](const ObjectMark& mark) {
        return mark.kind == ObjectMark::Kind::Seed && mark.label == gain.label &&
               !intersection(mark.runs, gain.runs).empty();
    });
    const Runs reach = isNew ? Runs() : dilated(gain.runs);
    std::vector<Object*> beside;
    std::vector<Runs> grown;
    for (Object& piece : pieces) {
        if (piece.label == gain.label && !intersection(piece.runs, reach).empty()) {
            beside.push_back(&piece);
            grown.push_back(piece.runs);
        }
    }
    gain.runs = growInto(gain.runs, grown);
    for (std::size_t index = 0; index < beside.size(); ++index) {
        *beside[index] = {beside[index]->id, gain.label, std::move(grown[index])};
    }
    if (!gain.runs.empty()) {
        pieces.push_back({0, gain.label, std::move(gain.runs)});
    }
}

/// Pieces that no correction has touched stay exactly as they are.
void followCorrections(Objects& pieces, const LabelMap& labels, const LabelSet& keptLabels,
                       const ObjectInputs& inputs) {
    LabelMap changed = inputs.keptLabels.toMap();
    std::ranges::transform(changed.values(), labels.values(), changed.values().begin(),
                           [](LabelId before, LabelId now) { return before == now ? unpainted : now; });
    restoreVoid(changed, inputs.keptLabels, inputs.strokes);
    Objects gains = regionsOf(changed, labelsBut(unpainted));
    for (Object& piece : pieces) {
        for (const Object& gain : gains) {
            if (gain.label != piece.label && !intersection(piece.runs, gain.runs).empty()) {
                piece = {piece.id, piece.label, without(piece.runs, gain.runs)};
            }
        }
    }
    std::erase_if(pieces, [](const Object& piece) { return piece.runs.empty(); });
    for (Object& gain : gains) {
        if (keptLabels[gain.label]) {
            addGain(std::move(gain), pieces, *inputs.retouch);
        }
    }
}

} // namespace

LabelSet dividedLabels(const ObjectInputs& inputs) {
    LabelSet labels = inputs.split;
    if (inputs.kept) {
        std::ranges::for_each(*inputs.kept, [&](const Object& piece) { labels.set(piece.label); });
    }
    std::ranges::for_each(inputs.retouch->marks, [&](const ObjectMark& mark) { labels.set(mark.label); });
    return labels;
}

Objects piecesOf(const BackendChoice& backends, const LabelMap& labels, const ObjectInputs& inputs) {
    const Raster<std::uint8_t>& alpha = inputs.image->details().alpha;
    const LabelMap opaque = alpha.empty() ? LabelMap() : whereOpaque(labels, alpha);
    const LabelMap& map = alpha.empty() ? labels : opaque;

    Objects pieces = inputs.kept ? *inputs.kept : Objects();
    std::erase_if(pieces, [&](const Object& piece) { return piece.label == inputs.background; });
    LabelSet keptLabels;
    for (const Object& piece : pieces) {
        keptLabels.set(piece.label);
    }
    if (!pieces.empty() && inputs.keptLabels.size() == map.size()) {
        followCorrections(pieces, map, keptLabels, inputs);
    }

    std::map<LabelId, Objects> toSplit;
    for (Object& region : regionsOf(map, labelsBut(inputs.background) & ~keptLabels)) {
        region.id = 0;
        (inputs.split[region.label] ? toSplit[region.label] : pieces).push_back(std::move(region));
    }
    const LabelMap strokes = toSplit.empty() ? LabelMap() : inputs.strokes.toMap();
    for (const auto& ofLabel : toSplit) {
        runWithFallback(backends, [&](Backend& backend) {
            std::ranges::move(
                separate(backend, *inputs.image, map, ofLabel.second, pixelsWith(strokes, ofLabel.first)),
                std::back_inserter(pieces));
        });
    }
    return pieces;
}

FoundObjects findObjects(const BackendChoice& backends, const LabelMap& labels, const ObjectInputs& inputs) {
    auto [objects, deleted] =
        withMarks(piecesOf(backends, labels, inputs), inputs.retouch->marks, *inputs.image, backends);
    ObjectId highestMarked = 0;
    for (const ObjectMark& mark : inputs.retouch->marks) {
        highestMarked = std::max(highestMarked, mark.id);
    }
    Roster roster = numberObjects(objects, *inputs.roster, highestMarked);
    return {std::move(objects), std::move(deleted), std::move(roster)};
}

} // namespace daub
