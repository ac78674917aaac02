#pragma once

#include "engine/data/label_store.h"
#include "engine/data/retouch.h"

namespace daub {

/// Turns what a user does to the objects in sight into marks.
class HandEdit {
public:
    /// `highest` is that of the roster. The objects must outlive it.
    HandEdit(Retouch retouch, ObjectId highest, std::vector<const Object*> inSight);

    const Retouch& retouch() const { return mRetouch; }

    /// Divides each object that the line crosses from side to side; its largest part keeps the id.
    void cut(const Runs& line);
    /// They are of one label, and take the first one's id.
    void merge(std::span<const Object* const> objects);
    void remove(const Object& object);

    /// Ties a label's strokes to the objects that they lie in, so that a new one cannot take those over.
    void tieStrokes(const LabelStore& strokes, LabelId label);
    ObjectId newId() { return ++mHighest; }
    void paintObject(ObjectId id, LabelId label, const Runs& pixels);
    /// For a plain stroke, which brings back any deleted object of its label that it touches.
    void paint(LabelId label, const Runs& pixels);
    /// Takes away the strokes of objects, and the band.
    void erase(const Runs& pixels);
    void widenBand(const Runs& pixels) { mRetouch.band = united(mRetouch.band, pixels); }

private:
    /// In place of the marks of the objects that it is made of.
    void stamp(ObjectMark mark, std::span<const Object* const> madeOf);
    void takeFromStrokes(const Runs& pixels);

    Retouch mRetouch;
    ObjectId mHighest;
    std::vector<const Object*> mInSight;
};

} // namespace daub
