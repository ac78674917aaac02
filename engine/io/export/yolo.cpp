#include "engine/io/export/outlines.h"
#include "engine/io/export/pictures.h"
#include "engine/io/export/quoting.h"
#include "engine/io/text.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

/// The label of each class: the job's, then every other, so that no image's classes depend on another's.
std::vector<LabelId> labelsByClass(const ExportOptions& options) {
    std::vector<LabelId> ids;
    for (int id = 1; id < labelIdCount; ++id) {
        if (id != options.background) {
            ids.push_back(static_cast<LabelId>(id));
        }
    }
    std::stable_partition(ids.begin(), ids.end(), [&](LabelId id) {
        return std::ranges::count(options.labels, id, &LabelInfo::id) > 0;
    });
    return ids;
}

/// A quarter into the pixel, so that readers which round and those which truncate both get its index.
std::string yoloCoordinate(int index, int length) {
    return formatNumber((index + 0.25) / length, std::chars_format::fixed, length < 100'000 ? 6 : 10);
}

Bytes encodeYoloRows(Subject& subject) {
    noteRotation(subject);
    const LabelMap& labels = subject.item.labels;
    const std::vector<LabelId> classes = labelsByClass(subject.options);
    OutlineTracer tracer(labels);
    std::string text;
    for (const Region& region : findRegions(labels, subject.options.background, subject.options.minArea)) {
        Ring ring = tracer.bridged(region, Vertices::Pixels);
        // Fewer vertices would be read as a box, or refused.
        ring.resize(std::max<std::size_t>(ring.size(), 3), Point(ring.back()));
        text += std::to_string(std::ranges::find(classes, region.label) - classes.begin());
        for (const Point point : ring) {
            text += ' ' + yoloCoordinate(point.x, labels.size().width) + ' ' +
                    yoloCoordinate(point.y, labels.size().height);
        }
        text += '\n';
    }
    return bytesOf(text);
}

Bytes encodeYoloDataset(const Collection& collection) {
    std::vector<LabelId> classes = labelsByClass(collection.options);
    while (!classes.empty() && std::ranges::count(collection.labels, classes.back(), &LabelInfo::id) == 0) {
        classes.pop_back();
    }
    const std::vector<LabelInfo> labels = labelsWith(collection.options, classes);
    std::string text = "train: images\nval: images\nnames:";
    text += classes.empty() ? " {}\n" : "\n";
    for (std::size_t index = 0; index < classes.size(); ++index) {
        text += "  " + std::to_string(index) + ": " +
                jsonString(std::ranges::find(labels, classes[index], &LabelInfo::id)->name) + '\n';
    }
    return bytesOf(text + "# Daub's id for each class.\nlabel_ids: " + jsonList(classes) + '\n');
}

} // namespace

Writer yoloWriter() {
    return {.format = {"yolo",
                       "YOLO segmentation",
                       "A polygon for each connected region, with the data set's YAML file.",
                       ".txt",
                       {},
                       true},
            .imageFiles = {{encodeYoloRows, "labels"}},
            .collectionFiles = {{"data.yaml", encodeYoloDataset}},
            .sidecarSuffix = ".labels.yaml"};
}

} // namespace daub::io::exports
