#include "engine/objects/numbering.h"

#include "engine/base/error.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_set>

namespace daub {
namespace {

/// The middle of a long run near the object's middle row, which a small change of its outline leaves inside.
Point anchorIn(const Runs& runs) {
    const double middle = (runs.front().y + runs.back().y) / 2.0;
    const double reach = runs.back().y - middle + 1;
    const PixelRun run = *std::ranges::max_element(runs, {}, [&](const PixelRun& any) {
        return (any.end - any.begin) * (reach - std::abs(any.y - middle));
    });
    return {(run.begin + run.end) / 2, run.y};
}

class AnchorFinder {
public:
    explicit AnchorFinder(const Roster& roster) {
        for (std::size_t place = 0; place < roster.anchors.size(); ++place) {
            mByPixel.push_back({roster.anchors[place].pixel.y, roster.anchors[place].pixel.x, place});
        }
        std::sort(mByPixel.begin(), mByPixel.end());
    }

    /// Their places in the roster, ascending.
    std::vector<std::size_t> within(const Runs& runs) const {
        std::vector<std::size_t> places;
        auto entry = mByPixel.begin();
        for (const PixelRun& run : runs) {
            entry = std::lower_bound(entry, mByPixel.end(), Entry{run.y, run.begin, 0});
            for (; entry != mByPixel.end() && entry->y == run.y && entry->x < run.end; ++entry) {
                places.push_back(entry->place);
            }
        }
        std::ranges::sort(places);
        return places;
    }

private:
    struct Entry {
        int y;
        int x;
        std::size_t place;

        bool operator<(const Entry& other) const { return y != other.y ? y < other.y : x < other.x; }
    };

    std::vector<Entry> mByPixel;
};

} // namespace

Roster numberObjects(Objects& objects, const Roster& roster, ObjectId reserved) {
    constexpr std::size_t fewestRemembered = 1000;
    Roster next{{}, std::max(roster.highest, reserved)};
    std::unordered_set<ObjectId> taken;
    for (const Object& object : objects) {
        taken.insert(object.id);
        next.highest = std::max(next.highest, object.id);
    }
    std::ranges::stable_sort(objects, {}, [](const Object& object) {
        return std::pair(object.runs.front().y, object.runs.front().begin);
    });
    const AnchorFinder anchors(roster);
    for (Object& object : objects) {
        for (const std::size_t place : anchors.within(object.runs)) {
            if (const ObjectId id = roster.anchors[place].id; object.id == 0 && taken.insert(id).second) {
                object.id = id;
            }
        }
        if (object.id == 0 && next.highest == std::numeric_limits<ObjectId>::max()) {
            throw Error("this image has used up the ids of objects");
        }
        object.id = object.id != 0 ? object.id : ++next.highest;
    }

    std::ranges::sort(objects, {}, &Object::id);
    for (const Object& object : objects) {
        next.anchors.push_back({object.id, anchorIn(object.runs)});
    }
    const std::size_t most = objects.size() + std::max(objects.size(), fewestRemembered);
    for (const Roster::Anchor& anchor : roster.anchors) {
        if (!taken.contains(anchor.id) && next.anchors.size() < most) {
            next.anchors.push_back(anchor);
        }
    }
    return next;
}

} // namespace daub
