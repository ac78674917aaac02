#include "engine/objects/hand_edits.h"

#include "engine/objects/growth.h"

#include <algorithm>
#include <array>

namespace daub {

HandEdit::HandEdit(Retouch retouch, ObjectId highest, std::vector<const Object*> inSight)
    : mRetouch(std::move(retouch)), mHighest(highest), mInSight(std::move(inSight)) {
    for (const ObjectMark& mark : mRetouch.marks) {
        mHighest = std::max(mHighest, mark.id);
    }
}

void HandEdit::stamp(ObjectMark mark, std::span<const Object* const> madeOf) {
    for (const Object* other : mInSight) {
        if (other->label == mark.label && !intersection(other->runs, mark.runs).empty() &&
            std::ranges::count(madeOf, other->id, &Object::id) == 0) {
            mark.spared.push_back(other->id);
        }
    }
    std::erase_if(mRetouch.marks, [&](const ObjectMark& earlier) {
        return std::ranges::count(madeOf, earlier.id, &Object::id) > 0;
    });
    mRetouch.marks.push_back(std::move(mark));
}

void HandEdit::cut(const Runs& line) {
    // A line that grazes a ragged outline leaves such crumbs.
    constexpr int crumbsInAnObject = 200;
    const Runs reach = dilated(line);
    for (const Object* const& crossed : mInSight) {
        const Object& object = *crossed;
        if (intersection(object.runs, line).empty()) {
            continue;
        }
        std::vector<Runs> parts = connectedParts(without(object.runs, line));
        std::erase_if(parts, [&](const Runs& part) {
            return areaOf(part) * crumbsInAnObject < areaOf(object.runs) || intersection(part, reach).empty();
        });
        std::ranges::stable_sort(parts, std::greater(), areaOf);
        Runs rest = object.runs;
        for (const Runs& part : parts) {
            rest = without(rest, part);
        }
        if (parts.size() > 1) {
            const Runs apart = growInto(rest, parts);
            for (const Runs& part : std::span(parts).subspan(1)) {
                stamp({ObjectMark::Kind::Outline, newId(), object.label, part}, {&crossed, 1});
            }
            stamp({ObjectMark::Kind::Outline, object.id, object.label, united(parts.front(), apart)},
                  {&crossed, 1});
        }
    }
}

void HandEdit::merge(std::span<const Object* const> objects) {
    ObjectMark whole{ObjectMark::Kind::Outline, objects.front()->id, objects.front()->label};
    for (const Object* object : objects) {
        whole.runs = united(whole.runs, object->runs);
    }
    stamp(std::move(whole), objects);
}

void HandEdit::remove(const Object& object) {
    stamp({ObjectMark::Kind::Deletion, object.id, object.label, object.runs}, std::array{&object});
}

void HandEdit::tieStrokes(const LabelStore& strokes, LabelId label) {
    const LabelMap map = strokes.toMap();
    Runs loose = runsWhere({0, 0, map.size().width, map.size().height},
                           [&](int x, int y) { return map(x, y) == label; });
    for (const ObjectMark& mark : mRetouch.marks) {
        loose = mark.label == label ? without(loose, mark.runs) : loose;
    }
    for (const Object* object : mInSight) {
        if (const Runs inside = intersection(loose, object->runs);
            object->label == label && !inside.empty()) {
            paintObject(object->id, label, inside);
            loose = without(loose, inside);
        }
    }
    if (!loose.empty()) {
        paintObject(newId(), label, loose);
    }
}

void HandEdit::paintObject(ObjectId id, LabelId label, const Runs& pixels) {
    paint(label, pixels);
    takeFromStrokes(pixels);
    if (const auto own = std::ranges::find(mRetouch.marks, id, &ObjectMark::id);
        own != mRetouch.marks.end()) {
        own->runs = united(own->runs, pixels);
    } else if (!pixels.empty()) {
        // Earlier marks win where two overlap.
        mRetouch.marks.insert(mRetouch.marks.begin(), {ObjectMark::Kind::Seed, id, label, pixels});
    }
}

void HandEdit::paint(LabelId label, const Runs& pixels) {
    std::erase_if(mRetouch.marks, [&](const ObjectMark& mark) {
        return mark.kind == ObjectMark::Kind::Deletion && mark.label == label &&
               !intersection(mark.runs, pixels).empty();
    });
}

void HandEdit::erase(const Runs& pixels) {
    takeFromStrokes(pixels);
    mRetouch.band = without(mRetouch.band, pixels);
}

void HandEdit::takeFromStrokes(const Runs& pixels) {
    for (ObjectMark& mark : mRetouch.marks) {
        if (mark.kind == ObjectMark::Kind::Seed) {
            mark.runs = without(mark.runs, pixels);
        }
    }
    std::erase_if(mRetouch.marks, [](const ObjectMark& mark) { return mark.runs.empty(); });
}

} // namespace daub
