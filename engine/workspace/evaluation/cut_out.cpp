#include "engine/workspace/evaluation/cut_out.h"

#include "engine/base/error.h"
#include "engine/data/label_store.h"
#include "engine/data/strokes.h"

#include <algorithm>

namespace daub {
namespace {

LabelId objectAmong(std::span<const LabelId> painted, const LabelMap& truth) {
    const auto [width, height] = truth.size();
    LabelAreas areas{};
    LabelAreas onFrame{};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            ++areas[truth(x, y)];
            onFrame[truth(x, y)] += x == 0 || y == 0 || x == width - 1 || y == height - 1 ? 1 : 0;
        }
    }
    const std::uint64_t scored = truth.size().area() - areas[unpainted];
    std::vector<LabelId> candidates(painted.begin(), painted.end());
    std::erase_if(candidates, [&](LabelId id) { return 50 * areas[id] < scored; });
    if (candidates.empty()) {
        throw Error("there is nothing to cut out: no painted label has 2% of the truth");
    }
    return std::ranges::min(candidates, {},
                            [&](LabelId id) { return std::pair(onFrame[id], scored - areas[id]); });
}

void paintLargest(std::vector<Stroke> strokes, std::size_t count, LabelId label, LabelMap& target) {
    std::ranges::stable_sort(strokes, std::greater(), &Stroke::size);
    strokes.resize(std::min(count, strokes.size()));
    for (const Stroke& stroke : strokes) {
        for (const Point pixel : stroke) {
            target(pixel.x, pixel.y) = label;
        }
    }
}

} // namespace

CutOut cutOutOf(const LabelMap& truth, const LabelMap& strokes) {
    const std::vector<LabelId> painted = LabelStore(strokes).labels();
    const LabelId object = objectAmong(painted, truth);
    if (painted.size() == 1) {
        throw Error("a cut-out needs a background, but only label " + std::to_string(object) + " is painted");
    }
    CutOut cutOut{truth, LabelMap(truth.size())};
    for (LabelId& id : cutOut.truth.values()) {
        id = id == unpainted ? unpainted : id == object ? CutOut::object : CutOut::background;
    }
    std::vector<Stroke> others;
    for (const LabelId id : painted) {
        if (id != object) {
            std::ranges::move(findStrokes(strokes, id), std::back_inserter(others));
        }
    }
    paintLargest(findStrokes(strokes, object), 1, CutOut::object, cutOut.strokes);
    paintLargest(std::move(others), 3, CutOut::background, cutOut.strokes);
    return cutOut;
}

} // namespace daub
