#include "tests/io/annotations/fixture.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace daub::test {

LabelMap drawnMap(const std::vector<std::string>& rows) {
    LabelMap map({static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    auto target = map.values().begin();
    for (const std::string& row : rows) {
        target = std::ranges::transform(row, target, [](char digit) { return digit - '0'; }).out;
    }
    return map;
}

LabelMap randomMap(int seed) {
    std::mt19937 random(seed);
    std::uniform_int_distribution side(1, 24);
    LabelMap map({side(random), side(random)});
    std::discrete_distribution<int> id({0.0, 1.0 + seed % 7, 2.0, seed % 2 * 1.0});
    std::ranges::generate(map.values(), [&] { return id(random); });
    return map;
}

io::ExportItem itemFor(LabelMap labels, const std::string& stem, int number) {
    Raster<float> ramp(labels.size());
    std::iota(ramp.values().begin(), ramp.values().end(), 0.0F);
    SoftLabels soft{{1, 2}, Raster<float>(labels.size(), 2, 0.5F)};
    return {{},
            stem,
            number,
            std::make_shared<Image>(std::move(ramp), ColourModel::Channels),
            std::move(labels),
            std::move(soft)};
}

} // namespace daub::test
