#include "engine/objects/marks.h"

#include "engine/objects/contest.h"
#include "engine/objects/growth.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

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

/// Stands for an imported object against a stroke that begins another in it: its part that lies farthest
/// away.
Runs farEndOf(const Runs& piece, const Runs& stroke, Size image) {
    const Rect box = boxOf(stroke);
    const auto distance = [&](Position at) {
        return std::hypot(at.x - box.x - box.width / 2.0, at.y - box.y - box.height / 2.0);
    };
    Position farthest{piece.front().begin + 0.5, piece.front().y + 0.5};
    for (const PixelRun& run : piece) {
        farthest =
            std::max({farthest, Position{run.begin + 0.5, run.y + 0.5}, Position{run.end - 0.5, run.y + 0.5}},
                     [&](Position a, Position b) { return distance(a) < distance(b); });
    }
    return without(intersection(piece, sweptBy(farthest, farthest, 0.6 * distance(farthest), image)), stroke);
}

class Marking {
public:
    Marking(std::span<const ObjectMark> marks, const Image& image, const BackendChoice& backends)
        : mMarks(marks), mImage(image), mBackends(backends), mBoxes(marks.size()), mWon(marks.size()) {
        std::ranges::transform(marks, mBoxes.begin(), boxOf, &ObjectMark::runs);
    }

    void add(Object piece) {
        const Rect box = boxOf(piece.runs);
        Claims seeds;
        Claims outlines;
        Runs rest = piece.runs;
        for (std::size_t index = 0; index < mMarks.size(); ++index) {
            const ObjectMark& mark = mMarks[index];
            if (!meet(box, mBoxes[index]) || mark.label != piece.label ||
                std::ranges::count(mark.spared, piece.id) > 0) {
                continue;
            }
            if (Runs share = intersection(mark.runs, rest); !share.empty()) {
                rest = without(rest, share);
                // A stroke that only grazes an imported object takes no more of it than it covers.
                const bool spreads = mark.kind == MarkKind::Seed && (piece.id == 0 || piece.id == mark.id ||
                                                                     2 * areaOf(share) > areaOf(mark.runs));
                (spreads ? seeds : outlines).add(index, std::move(share));
            }
        }
        // A deleted speck must not hole what has since grown over it.
        const auto isDeletion = [this](std::size_t mark) { return mMarks[mark].kind == MarkKind::Deletion; };
        if (seeds.marks.empty() && std::ranges::all_of(outlines.marks, isDeletion) &&
            4LL * areaOf(rest) > 3LL * areaOf(piece.runs)) {
            mUnmarked.push_back(std::move(piece));
            return;
        }
        if (seeds.marks.empty()) {
            divideRest(piece, rest, outlines);
        } else {
            contestRest(piece, rest, seeds);
        }
        award(seeds);
        award(outlines);
    }

    MarkedObjects finish() {
        MarkedObjects result{std::move(mUnmarked), {}};
        std::unordered_set<ObjectId> marked;
        std::ranges::for_each(mMarks, [&](const ObjectMark& mark) { marked.insert(mark.id); });
        std::ranges::for_each(result.objects,
                              [&](Object& other) { other.id = marked.contains(other.id) ? 0 : other.id; });
        std::vector<PixelRun> deleted;
        for (std::size_t index = 0; index < mMarks.size(); ++index) {
            if (const ObjectMark& mark = mMarks[index]; mark.kind == MarkKind::Deletion) {
                deleted.insert(deleted.end(), mWon[index].begin(), mWon[index].end());
            } else if (!mWon[index].empty()) {
                result.objects.push_back({mark.id, mark.label, std::move(mWon[index])});
            }
        }
        result.deleted = inReadingOrder(std::move(deleted));
        return result;
    }

private:
    static bool meet(Rect a, Rect b) {
        return a.y < b.bottom() && b.y < a.bottom() && a.x < b.right() && b.x < a.right();
    }

    void contestRest(const Object& piece, const Runs& rest, Claims& seeds) {
        Runs strokes;
        for (const Runs& share : seeds.shares) {
            strokes = united(strokes, share);
        }
        const bool lacksOwnSeed =
            piece.id != 0 && !rest.empty() &&
            std::ranges::none_of(seeds.marks, [&](std::size_t mark) { return mMarks[mark].id == piece.id; });
        if (lacksOwnSeed) {
            seeds.shares.push_back(farEndOf(rest, strokes, mImage.size()));
        }
        contest(mBackends, mImage, united(rest, strokes), seeds.shares);
        if (lacksOwnSeed && !seeds.shares.back().empty()) {
            mUnmarked.push_back({piece.id, piece.label, seeds.shares.back()});
        }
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
    std::vector<Rect> mBoxes; ///< By mark, as is the next.
    std::vector<Runs> mWon;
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
