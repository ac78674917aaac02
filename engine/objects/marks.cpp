#include "engine/objects/marks.h"

#include "engine/objects/contest.h"
#include "engine/objects/growth.h"

#include <algorithm>

namespace daub {
namespace {

using MarkKind = ObjectMark::Kind;

/// Marks that lie on one piece, and what each has of it.
struct Claims {
    std::vector<std::size_t> marks;
    std::vector<Runs> shares;

    void add(std::size_t mark, Runs share) {
        marks.push_back(mark);
        shares.push_back(std::move(share));
    }
};

class Marking {
public:
    Marking(std::span<const ObjectMark> marks, const Image& image, const BackendChoice& backends)
        : mMarks(marks), mImage(image), mBackends(backends), mWon(marks.size()) {}

    void add(Object piece) {
        Claims strokes;
        Claims outlines;
        Runs rest = piece.runs;
        for (std::size_t index = 0; index < mMarks.size(); ++index) {
            if (Runs share = shareOf(mMarks[index], piece, rest); !share.empty()) {
                rest = without(rest, share);
                // An object that has an id of its own is not given away by another's stroke on it.
                const bool spreads =
                    mMarks[index].kind == MarkKind::Seed && (piece.id == 0 || piece.id == mMarks[index].id);
                (spreads ? strokes : outlines).add(index, std::move(share));
            }
        }
        if (strokes.marks.empty() && outlines.marks.empty()) {
            mUnmarked.push_back(std::move(piece));
            return;
        }
        if (strokes.marks.empty()) {
            divideRest(piece, rest, outlines);
        } else {
            for (const Runs& share : strokes.shares) {
                rest = united(rest, share);
            }
            contest(mBackends, mImage, rest, strokes.shares);
        }
        award(strokes);
        award(outlines);
    }

    MarkedObjects finish() {
        MarkedObjects result{std::move(mUnmarked), {}};
        for (std::size_t index = 0; index < mMarks.size(); ++index) {
            const ObjectMark& mark = mMarks[index];
            if (mark.kind == MarkKind::Deletion) {
                result.deleted = united(result.deleted, mWon[index]);
            } else if (!mWon[index].empty()) {
                std::ranges::for_each(result.objects,
                                      [&](Object& other) { other.id = other.id == mark.id ? 0 : other.id; });
                result.objects.push_back({mark.id, mark.label, std::move(mWon[index])});
            }
        }
        for (const Object& object : result.objects) {
            if (object.tracing) {
                result.deleted = without(result.deleted, object.runs);
            }
        }
        return result;
    }

private:
    static Runs shareOf(const ObjectMark& mark, const Object& piece, const Runs& unclaimed) {
        if (mark.label != piece.label) {
            return {};
        }
        Runs share = intersection(mark.runs, unclaimed);
        // A deleted speck must not hole what has since grown over it, nor an edit harm an imported neighbour.
        const bool isSlight =
            piece.id != 0 && mark.kind != MarkKind::Seed
                ? mark.id != piece.id && (mark.kind == MarkKind::Deletion || !isPartOf(mark, piece, share))
                : mark.kind == MarkKind::Deletion && 4 * areaOf(share) < areaOf(piece.runs);
        return isSlight ? Runs() : share;
    }

    /// Whether the mark was cut from the piece, or the piece merged into the mark.
    static bool isPartOf(const ObjectMark& mark, const Object& piece, const Runs& share) {
        return 10 * areaOf(share) >= 9 * std::min(areaOf(mark.runs), areaOf(piece.runs));
    }

    /// What a later result has added to an outline joins it, unless it is large enough to be another object.
    void divideRest(const Object& piece, const Runs& rest, Claims& outlines) {
        const int marked = areaOf(piece.runs) - areaOf(rest);
        Runs fringe;
        Runs large;
        for (const Runs& part : connectedParts(rest)) {
            Runs& kind = 2 * areaOf(part) < marked ? fringe : large;
            kind = united(kind, part);
        }
        if (const Runs apart = united(growInto(fringe, outlines.shares), large); !apart.empty()) {
            mUnmarked.push_back({piece.id, piece.label, apart});
        }
    }

    void award(const Claims& claims) {
        for (std::size_t index = 0; index < claims.marks.size(); ++index) {
            Runs& won = mWon[claims.marks[index]];
            won = united(won, claims.shares[index]);
        }
    }

    std::span<const ObjectMark> mMarks;
    const Image& mImage;
    const BackendChoice& mBackends;
    std::vector<Runs> mWon; ///< By mark.
    Objects mUnmarked;
};

} // namespace

MarkedObjects withMarks(Objects pieces, std::span<const ObjectMark> marks, const Image& image,
                        const BackendChoice& backends) {
    if (marks.empty()) {
        return {std::move(pieces), {}};
    }
    Marking marking(marks, image, backends);
    for (Object& piece : pieces) {
        marking.add(std::move(piece));
    }
    return marking.finish();
}

} // namespace daub
