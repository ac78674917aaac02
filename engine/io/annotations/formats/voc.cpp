// Pascal VOC's folders with CVAT's list of labels, loose or in a zip.
#include "engine/io/annotations/pictures.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/files/text.h"
#include "engine/io/files/zip_archive.h"

#include <algorithm>
#include <deque>

namespace daub::io::exports {
namespace {

constexpr std::uint8_t vocVoid = 255;
using Indices = std::array<std::uint8_t, labelIdCount>;

/// The index of each id. As 255 means void, that label takes the highest index that the job leaves free.
Indices vocIndices(const ExportOptions& options, std::span<const LabelInfo> labels) {
    const auto isClass = [&](std::span<const LabelInfo> among, int id) {
        return id != options.background && std::ranges::count(among, id, &LabelInfo::id) > 0;
    };
    Indices indices{};
    for (int id = 1; id < vocVoid; ++id) {
        indices[id] = static_cast<std::uint8_t>(id);
    }
    if (isClass(labels, vocVoid)) {
        int spare = vocVoid - 1;
        while (spare > 0 && isClass(options.labels, spare)) {
            --spare;
        }
        if (spare == 0 || isClass(labels, spare)) {
            throw Error("Pascal VOC keeps 255 for void, and has no other index free for label 255");
        }
        indices[vocVoid] = static_cast<std::uint8_t>(spare);
    }
    indices[options.background] = 0;
    indices[unpainted] = vocVoid;
    return indices;
}

void checkVocLabels(const ExportOptions& options) {
    vocIndices(options, options.labels);
}

bool isListable(const std::string& stem) {
    return fitsInList(stem) && !stem.starts_with('#');
}

Bytes encodeVocClasses(Subject& subject) {
    if (!isListable(subject.item.stem)) {
        throw Error(
            "Pascal VOC cannot list a name that has a line break or another control character, begins "
            "with # or a space, ends with one or is not UTF-8; rename the image");
    }
    if (!subject.options.withImages) {
        noteRotation(subject);
    }
    const auto indices = vocIndices(subject.options, subject.labels);
    Raster<std::uint8_t> classes = subject.map();
    std::ranges::for_each(classes.values(), [&](std::uint8_t& value) { value = indices[value]; });
    return encodeIndexedPng(classes, vocPalette());
}

Bytes encodeObjects(const LabelMap& labels, const Objects& regions) {
    if (regions.size() >= vocVoid) {
        throw Error("there are " + std::to_string(regions.size()) +
                    " objects, but Pascal VOC holds 254 an image; raise the minimum area or use COCO");
    }
    Raster<std::uint8_t> objects(labels.size());
    std::ranges::transform(labels.values(), objects.values().begin(),
                           [](LabelId id) { return id == unpainted ? vocVoid : 0; });
    const bool idsFit = std::ranges::all_of(
        regions, [](const Object& object) { return object.id > 0 && object.id < vocVoid; });
    for (const Object* object : inDrawingOrder(regions)) {
        fill(objects, object->runs,
             static_cast<std::uint8_t>(idsFit ? object->id : object - regions.data() + 1));
    }
    return encodeIndexedPng(objects, vocPalette());
}

Bytes encodeVocObjects(Subject& subject) {
    return encodeObjects(subject.map(), subject.objects());
}

/// CVAT imports only what is part of an object, so what the filter leaves out of a label makes one together.
Bytes encodeCvatObjects(Subject& subject) {
    Objects objects;
    std::map<LabelId, Object> crumbs;
    for (Object& object : subject.unfilteredObjects()) {
        if (subject.options.filter.accepts(object, subject.item.labels.size())) {
            objects.push_back(std::move(object));
        } else {
            Object& together = crumbs.try_emplace(object.label, Object{object.id}).first->second;
            std::ranges::copy(object.runs, std::back_inserter(together.runs));
        }
    }
    for (auto& [label, together] : crumbs) {
        objects.push_back(std::move(together));
    }
    return encodeObjects(subject.map(), objects);
}

/// Colons separate the fields, and a leading # makes a comment.
std::string labelmapName(const std::string& name) {
    std::string safe = oneLine(name);
    std::ranges::replace(safe, ':', '_');
    return safe.starts_with('#') ? '_' + safe : safe;
}

/// A line for each index up to the highest, since position tells the index.
Bytes labelmapFor(const Collection& collection, const Indices& indices) {
    std::string text = "# label:color_rgb:parts:actions\n";
    std::vector<LabelInfo> classes;
    int highest = 0;
    for (const LabelInfo& label : collection.labels) {
        const LabelId index = indices[label.id];
        text += "# Index " + std::to_string(index) + " is label " + std::to_string(label.id) + ", " +
                jsonString(label.name) + '\n';
        if (index != 0) {
            classes.push_back({index, labelmapName(label.name)});
            highest = std::max<int>(highest, index);
        }
    }
    for (int index = 1; index < highest; ++index) {
        if (std::ranges::count(classes, index, &LabelInfo::id) == 0) {
            classes.push_back({static_cast<LabelId>(index), "unused_" + std::to_string(index)});
        }
    }
    std::map<LabelId, std::string> names = distinctNames(classes, {"background", "ignored"});
    names[0] = "background";
    if (std::ranges::any_of(collection.parts,
                            [](const Part& part) { return std::ranges::count(part.ids, unpainted) > 0; })) {
        names[vocVoid] = "ignored";
    }
    const Palette palette = vocPalette();
    for (const auto& [index, name] : names) {
        const Rgba colour = palette[index];
        text += name + ':' + std::to_string(colour.red) + ',' + std::to_string(colour.green) + ',' +
                std::to_string(colour.blue) + "::\n";
    }
    return bytesOf(text);
}

/// An image that this run has not redone may have the background as a class.
ExportOptions optionsForAll(const Collection& collection) {
    ExportOptions options = collection.options;
    options.background = collection.isClass(options.background) ? unpainted : options.background;
    return options;
}

Bytes encodeLabelmap(const Collection& collection) {
    return labelmapFor(collection, vocIndices(optionsForAll(collection), collection.labels));
}

Bytes encodeStemList(const Collection& collection) {
    return bytesOf(joined(collection.parts, "",
                          [](const Part& part) { return isListable(part.stem) ? part.stem + '\n' : ""; }));
}

constexpr std::array<PerImageFile, 2> vocMasks{
    {{encodeVocClasses, "SegmentationClass", ".png"}, {encodeVocObjects, "SegmentationObject", ".png"}}};
constexpr PerImageFile vocPicture{encodePictureJpeg, "JPEGImages", ".jpg"};

/// The name and then the contents of each of the image's files.
std::vector<std::string> cvatPieces(Subject& subject) {
    std::vector<std::string> pieces;
    const auto add = [&](const PerImageFile& file) {
        pieces.push_back(std::string(file.subfolder) + '/' + subject.item.stem + std::string(file.extension));
        pieces.emplace_back(asText(file.encode(subject)));
    };
    add(vocMasks[0]);
    add({encodeCvatObjects, vocMasks[1].subfolder, vocMasks[1].extension});
    if (subject.options.withImages) {
        add(vocPicture);
    }
    return pieces;
}

/// CVAT makes a label of every line in the list, so here the indices have no gaps.
Indices cvatIndices(const Collection& collection) {
    Indices indices{vocVoid};
    int count = 0;
    for (const LabelInfo& label : collection.labels) {
        indices[label.id] = collection.isClass(label.id) ? static_cast<std::uint8_t>(++count) : 0;
    }
    if (count >= vocVoid) {
        throw Error("Pascal VOC keeps 255 for void, and has no other index free for label 255");
    }
    return indices;
}

Bytes reindexedClasses(const Part& part, const Indices& wanted) {
    const Indices written = vocIndices(part.options, labelsWith(part.options, part.ids));
    Indices converted{};
    for (const LabelId id : part.ids) {
        converted[written[id]] = written[id] == 0 ? 0 : wanted[id];
    }
    Raster<std::uint8_t> classes = decodeLabelPng(bytesOf(part.pieces.at(1)));
    std::ranges::for_each(classes.values(), [&](std::uint8_t& index) { index = converted[index]; });
    return encodeIndexedPng(classes, vocPalette());
}

Bytes encodeCvatZip(const Collection& collection) {
    const Indices indices = cvatIndices(collection);
    const Bytes labelmap = labelmapFor(collection, indices);
    const Bytes stems = encodeStemList(collection);
    std::vector<ZipEntry> entries{{"labelmap.txt", labelmap}, {"ImageSets/Segmentation/default.txt", stems}};
    std::deque<Bytes> classes;
    for (const Part& part : collection.parts) {
        for (std::size_t index = 0; isListable(part.stem) && index + 1 < part.pieces.size(); index += 2) {
            const std::string& contents = part.pieces[index + 1];
            entries.push_back({part.pieces[index],
                               index == 0 ? ByteView(classes.emplace_back(reindexedClasses(part, indices)))
                                          : ByteView(reinterpret_cast<const std::uint8_t*>(contents.data()),
                                                     contents.size())});
        }
    }
    return encodeZip(entries);
}

} // namespace

Writer vocWriter() {
    return {.format = instanceFormat("voc", "Pascal VOC",
                                     "Folders of class and object masks, with the list of labels.", {}),
            .imageFiles = {vocMasks.begin(), vocMasks.end()},
            .collectionFiles = {{"labelmap.txt", encodeLabelmap},
                                {"ImageSets/Segmentation/train.txt", encodeStemList}},
            .picture = vocPicture,
            .checkLabels = checkVocLabels};
}

Writer cvatWriter() {
    return {.format = instanceFormat(
                "cvat", "CVAT masks",
                "Pascal VOC's masks in the zip that CVAT imports as Segmentation mask 1.1.", ".zip"),
            .collectionFiles = {{"annotations.zip", encodeCvatZip}},
            .pieces = cvatPieces,
            .picture = {},
            .checkLabels = checkVocLabels};
}

} // namespace daub::io::exports
