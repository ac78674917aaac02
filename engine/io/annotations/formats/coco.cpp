#include "engine/io/annotations/geometry/outlines.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace daub::io::exports {
namespace {

/// Outside and inside in turn, down each column.
std::vector<int> columnRunLengths(const Runs& runs, Size image) {
    Runs lowered = runs;
    std::ranges::for_each(lowered, [](PixelRun& run) { ++run.y; });
    std::vector<int> changes;
    for (const Runs& side : {without(runs, lowered), without(lowered, runs)}) {
        forEachPixel(side, [&](int x, int y) { changes.push_back(x * image.height + y); });
    }
    std::ranges::sort(changes);
    std::vector<int> ends;
    for (const int change : changes) {
        // A run goes on from the bottom of one column to the top of the next.
        if (!ends.empty() && ends.back() == change) {
            ends.pop_back();
        } else {
            ends.push_back(change);
        }
    }
    if (const auto all = static_cast<int>(image.area()); ends.back() != all) {
        ends.push_back(all);
    }
    std::adjacent_difference(ends.begin(), ends.end(), ends.begin());
    return ends;
}

/// Five bits to a character, lowest first; from the fourth on, each is relative to the last but one.
std::string compressedCounts(std::span<const int> lengths) {
    std::string text;
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        int value = lengths[index] - (index > 2 ? lengths[index - 2] : 0);
        for (bool more = true; more;) {
            const int bits = value & 0x1f;
            value >>= 5;
            more = value != ((bits & 0x10) != 0 ? -1 : 0);
            text += static_cast<char>('0' + bits + (more ? 0x20 : 0));
        }
    }
    return text;
}

std::string runLengthJson(const Runs& runs, Size image) {
    return R"({"size":)" + jsonList(std::array{image.height, image.width}) + R"(,"counts":)" +
           jsonString(compressedCounts(columnRunLengths(runs, image))) + '}';
}

template <typename Vertex>
std::string polygonJson(const std::vector<Vertex>& polygon) {
    constexpr int digits = 15;
    const auto number = [](double value) { return formatNumber(value, std::chars_format::general, digits); };
    return '[' +
           joined(polygon, ",", [&](Vertex vertex) { return number(vertex.x) + ',' + number(vertex.y); }) +
           ']';
}

std::string segmentationJson(const Object& object, const Subject& subject, OutlineTracer& tracer) {
    const Tracing* tracing = object.tracing.get();
    if (!subject.options.polygons || (tracing != nullptr && tracing->isCrowd)) {
        return runLengthJson(object.runs, subject.item.labels.size());
    }
    if (tracing != nullptr && tracing->format == Tracing::Format::Coco) {
        return '[' + joined(tracing->polygons, ",", polygonJson<Position>) + ']';
    }
    return '[' +
           joined(connectedParts(object.runs), ",",
                  [&](const Runs& part) {
                      return polygonJson(
                          tracer.bridged(part, Vertices::Corners, subject.toleranceFor(object)));
                  }) +
           ']';
}

constexpr std::string_view objectIdKey = R"("object_id":)";

/// The members of the image's object and then of each annotation's, all without their ids.
std::vector<std::string> cocoPieces(Subject& subject) {
    noteRotation(subject);
    const LabelMap& labels = subject.map();
    std::vector<std::string> pieces{R"("file_name":)" + jsonString(subject.pictureName()) + R"(,"width":)" +
                                    std::to_string(labels.size().width) + R"(,"height":)" +
                                    std::to_string(labels.size().height)};
    pieces.front() += subject.item.isReviewed ? "" : R"(,"reviewed":false)";
    OutlineTracer tracer(labels.size());
    for (const Object& object : subject.objects()) {
        const Rect box = boxOf(object.runs);
        pieces.push_back(std::string(objectIdKey) + std::to_string(object.id) + R"(,"category_id":)" +
                         std::to_string(object.label) + R"(,"iscrowd":)" +
                         (object.tracing && object.tracing->isCrowd ? '1' : '0') + R"(,"area":)" +
                         std::to_string(areaOf(object.runs)) + R"(,"bbox":)" +
                         jsonList(std::array{box.x, box.y, box.width, box.height}) + R"(,"segmentation":)" +
                         segmentationJson(object, subject, tracer));
    }
    return pieces;
}

void addCocoObject(std::string& list, std::int64_t id, const std::string& members) {
    list.append(list.empty() ? "\n" : ",\n").append(R"({"id":)" + std::to_string(id) + ',').append(members) +=
        '}';
}

/// The objects' own ids, unless two images have one in common.
std::vector<std::int64_t> annotationIds(const Collection& collection) {
    std::vector<std::int64_t> ids;
    for (const Part& part : collection.parts) {
        for (std::size_t index = 1; index < part.pieces.size(); ++index) {
            const std::string_view first =
                std::string_view(part.pieces[index]).substr(0, part.pieces[index].find(','));
            ids.push_back(first.starts_with(objectIdKey)
                              ? parseNumber<ObjectId>(first.substr(objectIdKey.size())).value_or(0)
                              : 0);
        }
    }
    if (const std::set<std::int64_t> distinct(ids.begin(), ids.end());
        distinct.size() < ids.size() || distinct.contains(0)) {
        std::iota(ids.begin(), ids.end(), 1);
    }
    return ids;
}

Bytes encodeCoco(const Collection& collection) {
    std::string categories;
    for (const LabelInfo& label : collection.labels) {
        if (collection.isClass(label.id)) {
            addCocoObject(categories, label.id,
                          R"("name":)" + jsonString(label.name) + R"(,"supercategory":"")");
        }
    }
    std::string images;
    std::string annotations;
    std::int64_t imageId = 0;
    const std::vector<std::int64_t> ids = annotationIds(collection);
    auto id = ids.begin();
    for (const Part& part : collection.parts) {
        // Two images have one number if the job has gained images since an earlier run.
        imageId = std::max<std::int64_t>(part.number, imageId + 1);
        for (const std::string& piece : part.pieces) {
            if (&piece == &part.pieces.front()) {
                addCocoObject(images, imageId, piece);
            } else {
                addCocoObject(annotations, *id++, R"("image_id":)" + std::to_string(imageId) + ',' + piece);
            }
        }
    }
    return bytesOf("{\"info\":{},\"licenses\":[],\n\"categories\":[" + categories + "],\n\"images\":[" +
                   images + "],\n\"annotations\":[" + annotations + "]}\n");
}

} // namespace

Writer cocoWriter() {
    // Datumaro and CVAT look for the second file, and for a folder of images.
    return {.format = instanceFormat("coco", "COCO JSON",
                                     "An instance for each object, as polygons or as run lengths.", ".json"),
            .collectionFiles = {{"annotations.json", encodeCoco},
                                {"annotations/instances_default.json", encodeCoco}},
            .pieces = cocoPieces,
            .neededFolder = "images"};
}

} // namespace daub::io::exports
