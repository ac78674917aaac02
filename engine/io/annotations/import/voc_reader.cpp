#include "engine/data/label_store.h"
#include "engine/io/annotations/import/dataset.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/files/hex.h"
#include "engine/io/images/image_file.h"

#include <algorithm>
#include <cmath>

namespace daub::io::imports {
namespace {

constexpr std::uint8_t voidIndex = 255;

/// From a palette's indices, grey values or the colours of VOC's palette.
Raster<std::uint8_t> vocIndicesIn(ByteView file) {
    const StoredImage stored = ImageFile(file).stored(0, Intent::Numbers);
    if (!stored.palette.empty()) {
        return stored.indices;
    }
    if (stored.samples.count() == 1) {
        return decodeLabelPng(file);
    }
    const exports::Palette palette = exports::vocPalette();
    Raster<std::uint8_t> indices(stored.size());
    forEachPixel(Rect{0, 0, stored.size().width, stored.size().height}, [&](int x, int y) {
        const auto part = [&](int plane) { return nearestByte(255 * stored.samples(x, y, plane)); };
        const Rgba colour{part(0), part(1), part(2), 255};
        const auto* found = std::ranges::find(palette, colour);
        if (found == palette.end()) {
            throw Error("it has the colour " + hexColour(colour) + ", which is not in Pascal VOC's palette");
        }
        indices(x, y) = static_cast<std::uint8_t>(found - palette.begin());
    });
    return indices;
}

/// An index that lies on several classes is an object of each.
Objects vocObjects(const std::filesystem::path& file, const LabelMap& labels) {
    if (!isRegularFile(file)) {
        return {};
    }
    const Raster<std::uint8_t> ids = parseFile(file, vocIndicesIn);
    if (ids.size() != labels.size()) {
        throw Error(file.string() + " is " + describe(ids.size()) + ", but its classes are " +
                    describe(labels.size()));
    }
    std::map<std::pair<ObjectId, LabelId>, Runs> pixels;
    forEachPixel(Rect{0, 0, ids.size().width, ids.size().height}, [&](int x, int y) {
        if (ids(x, y) != 0 && ids(x, y) != voidIndex && labels(x, y) > Dataset::background) {
            append(pixels[{ids(x, y), labels(x, y)}], {y, x, x + 1});
        }
    });
    Objects objects;
    for (auto& [key, runs] : pixels) {
        objects.push_back({key.first, key.second, std::move(runs)});
    }
    return objects;
}

using Places = std::array<LabelId, labelIdCount>;

/// CVAT's list gives each colour a name.
Places placesByLabelmap(const FileLabels& found, Dataset& dataset) {
    Places places{};
    for (const LabelInfo& label : found.labels) {
        if (label.id == found.background) {
            dataset.classes.front().name = label.name;
        }
        places[label.id] = dataset.classOrBackground(label.name, label.id);
    }
    return places;
}

/// labelme's converter lists the names by index. Pascal VOC itself has no list.
Places placesByIndex(const std::filesystem::path& list, std::span<const std::filesystem::path> masks,
                     Dataset& dataset) {
    const std::vector<std::string> names = isRegularFile(list) ? linesOf(list) : std::vector<std::string>();
    LabelSet used;
    for (const std::filesystem::path& mask : masks) {
        std::ranges::for_each(LabelStore(parseFile(mask, vocIndicesIn)).labels(),
                              [&](LabelId index) { used.set(index); });
    }
    Places places{Dataset::background};
    for (std::size_t index = 1; index < voidIndex; ++index) {
        if (const bool isNamed = index < names.size() && !names[index].empty(); isNamed || used[index]) {
            places[index] = dataset.classOrBackground(
                isNamed ? names[index] : "Class " + std::to_string(index), static_cast<int>(index));
        }
    }
    return places;
}

} // namespace

void readVoc(const std::filesystem::path& folder, Dataset& dataset) {
    const std::vector<std::filesystem::path> masks = filesIn(folder / "SegmentationClass", ".png");
    const bool hasLabelmap = isRegularFile(folder / "labelmap.txt");
    const FileLabels found = hasLabelmap ? labelsOfFiles(masks, {}) : FileLabels();
    const Places places = hasLabelmap ? placesByLabelmap(found, dataset)
                                      : placesByIndex(folder / "class_names.txt", masks, dataset);
    for (const std::filesystem::path& mask : masks) {
        dataset.entries.push_back(
            {mask, mask, {}, [=](Size /*image*/) {
                 LabelMap labels = hasLabelmap ? readScribbleFile(mask, {}, found.labels).ids
                                               : parseFile(mask, vocIndicesIn);
                 std::ranges::for_each(labels.values(), [&](LabelId& id) { id = places[id]; });
                 return Drawing{vocObjects(folder / "SegmentationObject" / mask.filename(), labels), labels};
             }});
    }
}

} // namespace daub::io::imports
