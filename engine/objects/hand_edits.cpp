#include "engine/objects/hand_edits.h"

#include "engine/objects/growth.h"

#include <algorithm>

namespace daub {

HandEdit::HandEdit(Retouch retouch, ObjectId highest) : mRetouch(std::move(retouch)), mHighest(highest) {
    for (const ObjectMark& mark : mRetouch.marks) {
        mHighest = std::max(mHighest, mark.id);
    }
}

void HandEdit::forget(const Object& object) {
    std::erase_if(mRetouch.marks, [&](const ObjectMark& mark) { return mark.id == object.id; });
}

void HandEdit::cut(const Objects& objects, const Runs& line) {
    // A line that grazes a ragged outline leaves such crumbs.
    constexpr int crumbsInAnObject = 200;
    for (const Object& object : objects) {
        if (intersection(object.runs, line).empty()) {
            continue;
        }
        std::vector<Runs> parts = connectedParts(without(object.runs, line));
        const Runs reach = dilated(line);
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
            forget(object);
            mRetouch.marks.push_back(
                {ObjectMark::Kind::Outline, object.id, object.label, united(parts.front(), apart)});
            for (const Runs& part : std::span(parts).subspan(1)) {
                mRetouch.marks.push_back({ObjectMark::Kind::Outline, newId(), object.label, part});
            }
        }
    }
}

void HandEdit::merge(std::span<const Object* const> objects) {
    ObjectMark whole{ObjectMark::Kind::Outline, objects.front()->id, objects.front()->label};
    for (const Object* object : objects) {
        forget(*object);
        whole.runs = united(whole.runs, object->runs);
    }
    mRetouch.marks.push_back(std::move(whole));
}

void HandEdit::remove(const Object& object) {
    forget(object);
    mRetouch.marks.push_back({ObjectMark::Kind::Deletion, object.id, object.label, object.runs});
}

void HandEdit::tieStrokes(const Objects& objects, const LabelStore& strokes, LabelId label) {
    const LabelMap map = strokes.toMap();
    Runs loose = runsWhere({0, 0, map.size().width, map.size().height},
                           [&](int x, int y) { return map(x, y) == label; });
    for (const ObjectMark& mark : mRetouch.marks) {
        loose = mark.label == label ? without(loose, mark.runs) : loose;
    }
    for (const Object& object : objects) {
        if (const Runs inside = intersection(loose, object.runs); object.label == label && !inside.empty()) {
            paintObject(object.id, label, inside);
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
