#include "engine/workspace/evaluation/object_score.h"

#include "engine/io/images/image_file.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace daub {

Raster<ObjectId> readObjectIds(const std::filesystem::path& file, Size image) {
    return io::parseFile(file, [&](io::ByteView bytes) {
        constexpr double greatestExact = 1 << 24;
        const io::StoredImage stored = io::ImageFile(bytes).stored(0, io::Intent::Numbers);
        if (stored.size() != image) {
            throw Error("it is " + describe(stored.size()) + " but the image is " + describe(image));
        }
        Raster<ObjectId> ids(image);
        if (!stored.palette.empty()) {
            std::ranges::copy(stored.indices.values(), ids.values().begin());
        } else if (stored.samples.count() == 1) {
            std::ranges::transform(stored.samples.values(), ids.values().begin(), [&](float sample) {
                const double id = std::round(sample * stored.details.fullScale);
                return id >= 0 && id <= greatestExact ? static_cast<ObjectId>(id)
                                                      : throw Error("ids must be from 0 to 16777216");
            });
        } else {
            throw Error("it must have one channel, with a number for each object");
        }
        if (std::ranges::all_of(ids.values(), [](ObjectId id) { return id == 0; })) {
            throw Error("it has no object");
        }
        return ids;
    });
}

ObjectScore scoreObjects(const Raster<ObjectId>& truth, const Objects& objects) {
    std::map<ObjectId, std::int64_t> areas;
    for (const ObjectId id : truth.values()) {
        if (id != 0) {
            ++areas[id];
        }
    }
    double pairs = 0;
    for (const Object& object : objects) {
        std::map<ObjectId, std::int64_t> shared;
        forEachPixel(object.runs, [&](int x, int y) { ++shared[truth(x, y)]; });
        for (const auto& [id, both] : shared) {
            pairs += id != 0 && 3 * both > areas[id] + areaOf(object.runs) ? 1 : 0;
        }
    }
    const auto found = static_cast<double>(objects.size());
    const auto expected = static_cast<double>(areas.size());
    return {2 * pairs / (found + expected), std::abs(found / expected - 1), objects.size(), areas.size()};
}

} // namespace daub
