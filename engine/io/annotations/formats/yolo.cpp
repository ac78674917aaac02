#include "engine/io/annotations/geometry/outlines.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/files/text.h"

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <tuple>

namespace daub::io::exports {
namespace {

/// A quarter into the pixel, so that readers which round and those which truncate both get its index.
std::string yoloCoordinate(int index, int length) {
    return formatNumber((index + 0.25) / length, std::chars_format::fixed, length < 100'000 ? 6 : 10);
}

/// A row has one ring, so each further part hangs on a thread between the vertices that lie nearest.
void threadOn(Ring& ring, Ring part) {
    std::tuple nearest{std::numeric_limits<double>::max(), ring.begin(), part.begin()};
    for (auto from = ring.begin(); from != ring.end(); ++from) {
        for (auto to = part.begin(); to != part.end(); ++to) {
            nearest = std::min(nearest, {std::hypot(from->x - to->x, from->y - to->y), from, to});
        }
    }
    const auto [length, from, to] = nearest;
    std::rotate(part.begin(), to, part.end());
    part.insert(part.end(), {part.front(), *from});
    ring.insert(from + 1, part.begin(), part.end());
}

std::string yoloVertices(const Object& object, const Subject& subject, OutlineTracer& tracer) {
    if (object.tracing && object.tracing->format == Tracing::Format::Yolo &&
        object.tracing->polygons.size() == 1) {
        const auto number = [](double value) { return formatNumber(value, std::chars_format::general, 15); };
        return joined(object.tracing->polygons.front(), " ",
                      [&](Position vertex) { return number(vertex.x) + ' ' + number(vertex.y); });
    }
    Ring ring;
    for (const Runs& part : connectedParts(object.runs)) {
        if (Ring own = tracer.bridged(part, Vertices::Pixels, subject.toleranceFor(object)); ring.empty()) {
            ring = std::move(own);
        } else {
            threadOn(ring, std::move(own));
        }
    }
    // Fewer vertices would be read as a box, or refused.
    ring.resize(std::max<std::size_t>(ring.size(), 3), Point(ring.back()));
    const Size image = subject.item.labels.size();
    return joined(ring, " ", [&](Point point) {
        return yoloCoordinate(point.x, image.width) + ' ' + yoloCoordinate(point.y, image.height);
    });
}

Bytes encodeYoloRows(Subject& subject) {
    noteRotation(subject);
    const std::vector<LabelId> classes = classOrder(subject.options);
    OutlineTracer tracer(subject.item.labels.size());
    std::string text;
    for (const Object& object : subject.objects()) {
        text += std::to_string(std::ranges::find(classes, object.label) - classes.begin()) + ' ' +
                yoloVertices(object, subject, tracer) + '\n';
    }
    return bytesOf(text);
}

Bytes encodeYoloDataset(const Collection& collection) {
    std::vector<LabelId> classes = classOrder(collection.options);
    while (!classes.empty() && std::ranges::count(collection.labels, classes.back(), &LabelInfo::id) == 0) {
        classes.pop_back();
    }
    const std::vector<LabelInfo> labels = labelsWith(collection.options, classes);
    std::string text = "train: train.txt\nval: val.txt\nnames:";
    text += classes.empty() ? " {}\n" : "\n";
    for (std::size_t index = 0; index < classes.size(); ++index) {
        text += "  " + std::to_string(index) + ": " +
                jsonString(std::ranges::find(labels, classes[index], &LabelInfo::id)->name) + '\n';
    }
    // CVAT takes any further key for a subset.
    return bytesOf(text + "# label_ids: " + jsonList(classes) + '\n');
}

std::optional<Bytes> renumberYoloRows(const std::filesystem::path& file, const Part& part,
                                      std::span<const LabelId> classes) {
    const std::vector<LabelId> earlier = classOrder(part.options);
    const auto classOf = [](std::span<const LabelId> order, LabelId id) {
        return std::ranges::find(order, id) - order.begin();
    };
    if (std::ranges::all_of(part.ids, [&](LabelId id) {
            return id == unpainted || id == part.options.background ||
                   classOf(earlier, id) == classOf(classes, id);
        })) {
        return std::nullopt;
    }
    std::ifstream rows(file);
    std::string text;
    std::string vertices;
    for (std::size_t number = 0; rows >> number && number < earlier.size() && std::getline(rows, vertices);) {
        text += std::to_string(classOf(classes, earlier[number])) + vertices + '\n';
    }
    if (!rows.eof()) {
        throw Error("cannot renumber the classes in " + file.string() + "; export that image again");
    }
    return bytesOf(text);
}

std::vector<std::string> yoloPieces(Subject& subject) {
    if (!fitsInList(subject.pictureName())) {
        subject.notes.emplace_back("its name cannot stand in train.txt or val.txt, so it is in neither");
    }
    return {subject.pictureName()};
}

/// About every fifth image is for validation, chosen by its name so that it stays so when others are added.
/// Of two or more images, each subset has at least one.
template <bool Validation>
Bytes encodeSubset(const Collection& collection) {
    std::multimap<std::uint32_t, std::string> byLot;
    for (const Part& part : collection.parts) {
        if (const std::string name = part.pieces.empty() ? part.stem + ".png" : part.pieces.front();
            fitsInList(name)) {
            // The product spreads the checksums of similar names.
            byLot.emplace(crc32_z(0, bytesOf(part.stem).data(), part.stem.size()) * 0x9E3779B1U, name);
        }
    }
    std::set<std::string> chosen;
    for (std::size_t rank = 0; const auto& [lot, name] : byLot) {
        const bool validates =
            ++rank < byLot.size() && (rank == 1 || lot < std::numeric_limits<std::uint32_t>::max() / 5);
        if (validates == Validation) {
            chosen.insert(name);
        }
    }
    return bytesOf(joined(chosen, "", [](const std::string& name) { return "./images/" + name + '\n'; }));
}

} // namespace

Writer yoloWriter() {
    return {.format = instanceFormat("yolo", "YOLO segmentation",
                                     "A polygon for each object, with the data set's YAML file.", ".txt"),
            .imageFiles = {{encodeYoloRows, "labels"}},
            .collectionFiles = {{"data.yaml", encodeYoloDataset},
                                {"train.txt", encodeSubset<false>},
                                {"val.txt", encodeSubset<true>}},
            .pieces = yoloPieces,
            .sidecarSuffix = ".labels.yaml",
            .renumber = renumberYoloRows};
}

} // namespace daub::io::exports
