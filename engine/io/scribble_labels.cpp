#include "engine/io/scribble_labels.h"

#include "engine/error.h"
#include "engine/formulas/field_jobs.h"
#include "engine/io/hex.h"
#include "engine/io/inks.h"
#include "engine/io/scribble_pixels.h"

#include <array>
#include <cmath>
#include <numbers>

namespace daub::io {
namespace {

/// A label of the file, with its id if the file gives one.
struct FoundLabel {
    Rgba colour;
    LabelId id = unpainted;
};

/// By hue from red through green to blue, and then the greys; the lighter comes first.
auto colourOrder(Rgba colour) {
    const double angle = std::atan2(std::numbers::sqrt3 * (colour.green - colour.blue),
                                    2 * colour.red - colour.green - colour.blue);
    // Starting a little before red keeps all reds together.
    const long hue = (std::lround(angle * 180 / std::numbers::pi) + 380) % 360;
    return std::tuple(isGreyColour(colour) ? 360 : hue, -colour.red, -colour.green, -colour.blue);
}

Rgba madeOpaque(Rgba colour) {
    return {colour.red, colour.green, colour.blue, 255};
}

/// Gives ids to the labels that have none, and says which.
std::string numberColours(std::span<FoundLabel> labels, std::span<const LabelInfo> known) {
    constexpr int veryNear = 12;
    std::vector<FoundLabel*> unnumbered;
    std::array<bool, labelIdCount> taken{true};
    for (FoundLabel& label : labels) {
        taken[label.id] = true;
        if (label.id == unpainted) {
            unnumbered.push_back(&label);
        }
    }
    std::ranges::sort(unnumbered, {}, [](const FoundLabel* label) { return colourOrder(label->colour); });
    // The closest pairs go first, so that two colours never share an id.
    for (int distance = 0; distance <= veryNear; ++distance) {
        for (FoundLabel* label : unnumbered) {
            for (const LabelInfo& other : known) {
                if (label->id == unpainted && !taken[other.id] &&
                    colourDistance(label->colour, madeOpaque(other.colour)) == distance) {
                    label->id = other.id;
                    taken[other.id] = true;
                }
            }
        }
    }
    for (const LabelInfo& other : known) {
        taken[other.id] = true;
    }
    std::string note;
    for (FoundLabel* label : unnumbered) {
        if (label->id == unpainted) {
            const auto free = std::ranges::find(taken, false);
            if (free == taken.end()) {
                throw Error("no id is left for the colour " + hexColour(label->colour) +
                            ": there can be 255 labels");
            }
            *free = true;
            label->id = static_cast<LabelId>(free - taken.begin());
        }
        note += (note.empty() ? "colours became labels: " : ", ") + hexColour(label->colour) + " is " +
                std::to_string(label->id);
    }
    return note;
}

void addToNote(std::string& note, const std::string& more) {
    note += (note.empty() || more.empty() ? "" : "; ") + more;
}

std::vector<LabelInfo> describeLabels(std::span<const FoundLabel> labels, std::span<const LabelInfo> known) {
    std::vector<LabelInfo> described;
    for (const auto [colour, id] : labels) {
        const auto same = std::ranges::find(known, id, &LabelInfo::id);
        const std::string name =
            same != known.end() ? same->name : withLabels({}, std::array{id}).front().name;
        described.push_back({id, name, madeOpaque(colour)});
    }
    std::ranges::sort(described, {}, &LabelInfo::id);
    return described;
}

/// A file's grey values or palette indices, taken for ids.
class LiteralIds {
public:
    LiteralIds(const StoredImage& stored, const Raster<Rgba>& colours)
        : mIds(stored.size()), mIndexed(!stored.palette.empty()) {
        for (std::size_t pixel = 0; pixel < mIds.size().area(); ++pixel) {
            const Rgba colour = colours.values()[pixel];
            if (colour.alpha == 0) {
                mClear.push_back(true);
                continue;
            }
            mClear.push_back(false);
            const LabelId id = mIds.values()[pixel] = mIndexed ? stored.indices.values()[pixel] : colour.red;
            mColours[id] = colour.alpha > mColours[id].alpha ? colour : mColours[id];
        }
    }

    /// Whether they are what the painter meant, rather than the order in which a program met the colours.
    bool fitGround(Rgba ground) const {
        const Rgba zero = mColours[0];
        if (!mIndexed || ground.alpha == 0 || zero.alpha == 0 || zero == opaqueBlack || zero == opaqueWhite) {
            return true;
        }
        const auto onGround =
            std::ranges::count_if(mIds.values(), [&](LabelId id) { return mColours[id] == ground; });
        return 2 * onGround <= std::ssize(mIds.values());
    }

    /// Whether most ids are found only where the paint is thin.
    bool areMostlyFaint() const {
        const int fullest = std::ranges::max(mColours, {}, &Rgba::alpha).alpha;
        const std::vector<FoundLabel> all = labels(true);
        const auto faint =
            std::ranges::count_if(all, [&](FoundLabel label) { return label.colour.alpha < fullest; });
        return faint >= 3 && 2 * faint > std::ssize(all);
    }

    /// On a transparent ground id 0 was painted, unless it is black among ids too dark to be seen.
    bool isZeroPaint(Rgba ground) const {
        constexpr int visible = 32;
        return ground.alpha == 0 && mColours[0].alpha > 0 &&
               std::ranges::all_of(labels(false), [&](FoundLabel label) {
                   return colourDistance(madeOpaque(label.colour), madeOpaque(mColours[0])) >= visible;
               });
    }

    std::vector<FoundLabel> labels(bool withZero) const {
        std::vector<FoundLabel> found;
        for (int id = withZero ? 0 : 1; id < labelIdCount; ++id) {
            if (mColours[id].alpha > 0) {
                found.push_back({mColours[id], static_cast<LabelId>(id)});
            }
        }
        return found;
    }

    ScribbleFile file(bool withZero, std::span<const LabelInfo> known) && {
        std::vector<FoundLabel> found = labels(withZero);
        const std::string note = numberColours(found, known);
        for (std::size_t pixel = 0; withZero && pixel < mClear.size(); ++pixel) {
            LabelId& id = mIds.values()[pixel];
            id = id == unpainted && !mClear[pixel] ? found.front().id : id;
        }
        // Greys are ids, and no colours to show them in.
        if (!mIndexed || std::ranges::all_of(found, isGreyColour, &FoundLabel::colour)) {
            found.resize(withZero ? 1 : 0);
        }
        return {std::move(mIds), describeLabels(found, known), note,
                mIndexed && !withZero ? mColours[0] : Rgba{}};
    }

private:
    LabelMap mIds;
    bool mIndexed;
    std::vector<bool> mClear;
    std::array<Rgba, labelIdCount> mColours{}; ///< At its most opaque; transparent for an unused id.
};

ScribbleFile fileOfPainting(Painting painting, Rgba ground, std::span<const LabelInfo> known) {
    const bool grey = std::ranges::all_of(painting.inks, isGreyColour);
    std::vector<FoundLabel> labels(painting.inks.size());
    std::ranges::transform(painting.inks, labels.begin(), [&](Rgba ink) {
        return FoundLabel{ink, grey ? ink.red : unpainted};
    });
    std::string note = numberColours(labels, known);
    addToNote(note, ground == opaqueWhite ? "white is unpainted" : "");
    for (std::uint8_t& stroke : painting.strokes.values()) {
        stroke = stroke == 0 ? unpainted : labels[stroke - 1].id;
    }
    std::erase_if(labels, [&](FoundLabel label) { return grey && label.colour != opaqueBlack; });
    return {std::move(painting.strokes), describeLabels(labels, known), note, ground};
}

ScribbleFile fileOfColours(const PaintLayer& layer, std::span<const LabelInfo> known) {
    return fileOfPainting(layer.hasFringes() ? softPainting(layer) : hardPainting(layer), layer.ground(),
                          known);
}

ScribbleFile fileOfIds(const StoredImage& stored, ScribblePixels pixels, std::span<const LabelInfo> known,
                       IdSource source) {
    LiteralIds literal(stored, pixels.colours);
    bool withZero = false;
    if (source == IdSource::Anyone) {
        const PaintLayer layer(std::move(pixels.colours));
        withZero = literal.isZeroPaint(layer.ground());
        if (layer.isMostlyFringes() || literal.areMostlyFaint()) {
            Painting painting = softPainting(layer);
            if (!painting.inks.empty() && painting.inks.size() < literal.labels(withZero).size()) {
                ScribbleFile file = fileOfPainting(std::move(painting), layer.ground(), known);
                addToNote(file.note,
                          "soft edges count as paint where they are at least half as strong as their stroke");
                return file;
            }
        }
        if (!literal.fitGround(layer.ground())) {
            return fileOfColours(layer, known);
        }
    }
    if (!pixels.strayValue.empty()) {
        throw Error(pixels.strayValue);
    }
    ScribbleFile file = std::move(literal).file(withZero, known);
    addToNote(file.note, pixels.note);
    return file;
}

/// Nobody paints in greys that look black, so these are ids, and need no search for soft edges.
std::optional<LabelMap> smallIdsIn(const StoredImage& stored) {
    constexpr LabelId greatestSmallId = 15;
    if (stored.samples.count() != 1 || !stored.palette.empty() || !stored.details.alpha.empty() ||
        stored.details.fullScale != 255 || stored.lossy) {
        return std::nullopt;
    }
    LabelMap ids(stored.size());
    std::ranges::transform(stored.samples.values(), ids.values().begin(),
                           [](float value) { return nearestByte(value * 255); });
    if (std::ranges::any_of(ids.values(), [](LabelId id) { return id > greatestSmallId; })) {
        return std::nullopt;
    }
    return ids;
}

} // namespace

ScribbleFile labelsIn(StoredImage stored, std::span<const LabelInfo> known, IdSource source) {
    if (std::optional<LabelMap> ids = smallIdsIn(stored)) {
        return {std::move(*ids)};
    }
    // Nobody paints in infrared, so this is alpha that the writer did not declare.
    if (stored.isColour && stored.samples.count() == 4) {
        takeLastPlaneAsAlpha(stored);
    }
    ScribblePixels pixels = scribblePixelsOf(stored);
    if (pixels.isGrey || !stored.palette.empty()) {
        return fileOfIds(stored, std::move(pixels), known, source);
    }
    stored = {};
    return fileOfColours(PaintLayer(std::move(pixels.colours)), known);
}

} // namespace daub::io
