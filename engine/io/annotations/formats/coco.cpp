#include "engine/io/annotations/geometry/outlines.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <numeric>

namespace daub::io::exports {
namespace {

/// Outside and inside in turn, down each column.
std::vector<int> columnRunLengths(const Region& region, const LabelMap& labels) {
    const int height = labels.size().height;
    std::vector<int> changes;
    forEachPixel(region, [&](int x, int y) {
        if (!hasLabel(labels, {x, y - 1}, region.label)) {
            changes.push_back(x * height + y);
        }
        if (!hasLabel(labels, {x, y + 1}, region.label)) {
            changes.push_back(x * height + y + 1);
        }
    });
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
    if (const auto all = static_cast<int>(labels.size().area()); ends.back() != all) {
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

std::string runLengthJson(const Region& region, const LabelMap& labels) {
    return R"({"size":)" + jsonList(std::array{labels.size().height, labels.size().width}) + R"(,"counts":)" +
           jsonString(compressedCounts(columnRunLengths(region, labels))) + '}';
}

std::string polygonJson(const Ring& ring) {
    return "[[" +
           joined(ring, ",",
                  [](Point point) { return std::to_string(point.x) + ',' + std::to_string(point.y); }) +
           "]]";
}

/// The members of the image's object and then of each annotation's, all without their ids.
std::vector<std::string> cocoPieces(Subject& subject) {
    noteRotation(subject);
    const LabelMap& labels = subject.map();
    std::vector<std::string> pieces{R"("file_name":)" + jsonString(subject.pictureName()) + R"(,"width":)" +
                                    std::to_string(labels.size().width) + R"(,"height":)" +
                                    std::to_string(labels.size().height)};
    OutlineTracer tracer(labels);
    for (const Region& region : subject.regions()) {
        const Rect box = region.box;
        pieces.push_back(R"("category_id":)" + std::to_string(region.label) + R"(,"iscrowd":0,"area":)" +
                         std::to_string(region.area) + R"(,"bbox":)" +
                         jsonList(std::array{box.x, box.y, box.width, box.height}) + R"(,"segmentation":)" +
                         (subject.options.polygons ? polygonJson(tracer.bridged(region, Vertices::Corners))
                                                   : runLengthJson(region, labels)));
    }
    return pieces;
}

void addCocoObject(std::string& list, std::int64_t id, const std::string& members) {
    list.append(list.empty() ? "\n" : ",\n").append(R"({"id":)" + std::to_string(id) + ',').append(members) +=
        '}';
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
    std::int64_t annotationId = 0;
    for (const Part& part : collection.parts) {
        // Two images have one number if the job has gained images since an earlier run.
        imageId = std::max<std::int64_t>(part.number, imageId + 1);
        for (const std::string& piece : part.pieces) {
            if (&piece == &part.pieces.front()) {
                addCocoObject(images, imageId, piece);
            } else {
                addCocoObject(annotations, ++annotationId,
                              R"("image_id":)" + std::to_string(imageId) + ',' + piece);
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
                                     "An instance for each connected region, as polygons or as run lengths.",
                                     ".json"),
            .collectionFiles = {{"annotations.json", encodeCoco},
                                {"annotations/instances_default.json", encodeCoco}},
            .pieces = cocoPieces,
            .neededFolder = "images"};
}

} // namespace daub::io::exports
