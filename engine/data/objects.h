#pragma once

#include "engine/data/label_set.h"
#include "engine/data/runs.h"

#include <memory>

namespace daub {

/// 0 stands for none.
using ObjectId = std::uint32_t;

/// How another program's file gave an object, so that it can be written back as it came.
struct Tracing {
    enum class Format { Mask, Coco, Yolo };

    Format format = Format::Mask;
    std::vector<std::vector<Position>> polygons = {}; ///< In that format's own coordinates.
    bool isCrowd = false;

    bool operator==(const Tracing&) const = default;
};

/// From x, y, x, y ... A last odd number is dropped.
std::vector<Position> pairedUp(std::span<const double> numbers);

/// One thing of a label. It may have several parts, and one that was imported may overlap others.
struct Object {
    ObjectId id = 0;
    LabelId label = unpainted;
    Runs runs = {};
    std::shared_ptr<const Tracing> tracing = {}; ///< Only if it was imported, and has not changed.
};

using Objects = std::vector<Object>;

/// The connected regions of some labels, numbered from 1 in the order of their first pixels.
Objects regionsOf(const LabelMap& map, const LabelSet& labels);

/// Every label but that one.
inline LabelSet labelsBut(LabelId background) {
    return LabelSet().set().reset(unpainted).reset(background);
}

/// The labels with none on the pixels that `alpha` hides, which may be empty.
LabelMap whereOpaque(LabelMap labels, const Raster<std::uint8_t>& alpha);

/// The smallest of those on a pixel, or null.
const Object* objectAt(const Objects& objects, Point pixel);

/// The largest first, so that drawing them in turn hides none.
std::vector<const Object*> inDrawingOrder(const Objects& objects);

/// Gives some pixels to the background, or to any of the objects that lies on them.
void vacate(LabelMap& labels, const Runs& pixels, const Objects& objects, LabelId background);

/// Where objects overlap, the smaller shows.
Raster<ObjectId> idMapOf(const Objects& objects, Size image);

bool touchesEdge(Rect box, Size image);

/// Which objects are counted, measured and exported.
struct ObjectFilter {
    int minArea = 1; ///< In pixels.
    int maxArea = 0; ///< 0 for no limit.
    bool withoutEdge = false;

    bool accepts(const Object& object, Size image) const;
    bool operator==(const ObjectFilter&) const = default;
};

} // namespace daub
