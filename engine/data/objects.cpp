#include "engine/data/objects.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <map>

namespace daub {
namespace {

/// Eight pixels at a time, as most runs are long.
int endOfRun(const LabelId* row, int begin, int width) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int step = 8;
    const std::uint64_t same = row[begin] * 0x0101010101010101ULL;
    int end = begin + 1;
    for (std::uint64_t eight = 0; end + step <= width; end += step) {
        std::memcpy(&eight, row + end, step);
        if (eight != same) {
            return end + std::countr_zero(eight ^ same) / step;
        }
    }
    while (end < width && row[end] == row[begin]) {
        ++end;
    }
    return end;
}

} // namespace

std::vector<Position> pairedUp(std::span<const double> numbers) {
    std::vector<Position> positions;
    for (std::size_t first = 0; first + 1 < numbers.size(); first += 2) {
        positions.push_back({numbers[first], numbers[first + 1]});
    }
    return positions;
}

Objects regionsOf(const LabelMap& map, const LabelSet& labels) {
    RunForest forest(Touching::AtSidesOrCorners);
    const auto [width, height] = map.size();
    for (int y = 0; y < height; ++y) {
        const LabelId* row = map.view().row(y);
        for (int begin = 0, end = 0; begin < width; begin = end) {
            end = endOfRun(row, begin, width);
            if (labels[row[begin]]) {
                forest.add({y, begin, end}, row[begin]);
            }
        }
    }
    Objects regions;
    forest.forEachRun([&](PixelRun run, LabelId label, std::size_t region) {
        if (region == regions.size()) {
            regions.push_back({static_cast<ObjectId>(region + 1), label});
        }
        regions[region].runs.push_back(run);
    });
    return regions;
}

LabelMap whereOpaque(LabelMap labels, const Raster<std::uint8_t>& alpha) {
    std::ranges::transform(labels.values(), alpha.values(), labels.values().begin(),
                           [](LabelId id, std::uint8_t opacity) { return opacity == 0 ? unpainted : id; });
    return labels;
}

const Object* objectAt(const Objects& objects, Point pixel) {
    const Object* found = nullptr;
    for (const Object& object : objects) {
        if (contains(object.runs, pixel) && (found == nullptr || areaOf(object.runs) < areaOf(found->runs))) {
            found = &object;
        }
    }
    return found;
}

std::vector<const Object*> inDrawingOrder(const Objects& objects) {
    std::multimap<int, const Object*, std::greater<>> byArea;
    for (const Object& object : objects) {
        byArea.emplace(areaOf(object.runs), &object);
    }
    std::vector<const Object*> order;
    std::ranges::transform(byArea, std::back_inserter(order), [](const auto& entry) { return entry.second; });
    return order;
}

void vacate(LabelMap& labels, const Runs& pixels, const Objects& objects, LabelId background) {
    fill(labels, pixels, background);
    for (const Object* object : pixels.empty() ? std::vector<const Object*>() : inDrawingOrder(objects)) {
        fill(labels, intersection(object->runs, pixels), object->label);
    }
}

Raster<ObjectId> idMapOf(const Objects& objects, Size image) {
    Raster<ObjectId> ids(image);
    for (const Object* object : inDrawingOrder(objects)) {
        fill(ids, object->runs, object->id);
    }
    return ids;
}

bool touchesEdge(Rect box, Size image) {
    return box.x == 0 || box.y == 0 || box.right() == image.width || box.bottom() == image.height;
}

bool ObjectFilter::accepts(const Object& object, Size image) const {
    const int area = areaOf(object.runs);
    return area >= minArea && (maxArea == 0 || area <= maxArea) &&
           !(withoutEdge && touchesEdge(boxOf(object.runs), image));
}

} // namespace daub
