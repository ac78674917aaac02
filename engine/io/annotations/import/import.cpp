#include "engine/io/annotations/import/import.h"

#include "engine/base/wording.h"
#include "engine/io/annotations/import/dataset.h"
#include "engine/io/files/text.h"
#include "engine/io/project/objects_json.h"
#include "engine/io/project/project_images.h"

#include <algorithm>

namespace daub::io {

namespace imports {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// One of another kind is passed over.
void readJson(const std::filesystem::path& file, Dataset& dataset) {
    parseFile(file, [&](ByteView bytes) {
        const std::string text = decodeText(bytes);
        if (text.find("\"shapes\"") == std::string::npos &&
            text.find("\"categories\"") == std::string::npos) {
            return;
        }
        if (const JsonField json = JsonField::parse(bytesOf(text)); json.find("shapes")) {
            readLabelme(json, file, dataset);
        } else if (json.find("categories")) {
            readCoco(json, file, dataset);
        }
    });
}

/// Ultralytics' YAML file, or a plain list; empty if there is neither.
std::filesystem::path yoloNamesIn(const std::filesystem::path& folder) {
    Paths found = filesIn(folder, ".yaml");
    std::ranges::copy(filesIn(folder, ".yml"), std::back_inserter(found));
    if (found.size() > 1) {
        throw Error(folder.string() + " has several YAML files; choose one of them");
    }
    found.insert(found.end(), {folder / "classes.txt", folder / "labels/classes.txt", folder / "obj.names"});
    const auto first = std::ranges::find_if(found, isRegularFile);
    return first == found.end() ? "" : *first;
}

/// Its own, or else those in the folders of annotations and of subsets.
Paths jsonFilesFor(const std::filesystem::path& folder) {
    Paths files = filesIn(folder, ".json");
    for (const char* name : {"annotations", "train", "valid", "val", "test"}) {
        if (!isRegularFile(folder / "annotations.json")) {
            std::ranges::copy(filesIn(folder / name, ".json"), std::back_inserter(files));
        }
    }
    // COCO's keypoints annotate the same images again.
    const auto isOther = [](const std::filesystem::path& file) {
        return !file.filename().native().starts_with("instances_");
    };
    if (!std::ranges::all_of(files, isOther)) {
        std::erase_if(files, isOther);
    }
    return files;
}

void readFolder(const std::filesystem::path& folder, Dataset& dataset) {
    if (is_directory(folder / "SegmentationClass") || folder.filename() == "SegmentationClass") {
        readVoc(folder.filename() == "SegmentationClass" ? folder.parent_path() : folder, dataset);
        return;
    }
    for (const std::filesystem::path& file : jsonFilesFor(folder)) {
        readJson(file, dataset);
    }
    for (const std::filesystem::path& place : {folder / "Annotations", folder}) {
        for (const std::filesystem::path& file : dataset.entries.empty() ? filesIn(place, ".xml") : Paths()) {
            readVocBoxes(file, dataset);
        }
    }
    if (dataset.entries.empty()) {
        // The names may lie above a folder of labels, and above that of its subset.
        std::filesystem::path names = yoloNamesIn(folder);
        for (const std::filesystem::path& above :
             {folder.parent_path(), folder.parent_path().parent_path()}) {
            for (const char* name : {"data.yaml", "dataset.yaml", "obj.names", "classes.txt"}) {
                names = names.empty() && isRegularFile(above / name) ? above / name : names;
            }
        }
        readYolo(folder, names, dataset);
    }
}

Dataset readDataset(const std::filesystem::path& given) {
    std::error_code missing;
    const std::filesystem::path path = canonical(given, missing);
    if (missing) {
        throw Error("cannot read " + given.string() + ": " + missing.message());
    }
    Dataset dataset;
    if (is_directory(path)) {
        readFolder(path, dataset);
    } else if (extensionOf(path) == ".json") {
        readJson(path, dataset);
    } else if (extensionOf(path) == ".yaml" || extensionOf(path) == ".yml") {
        readYolo(path.parent_path(), path, dataset);
    } else if (extensionOf(path) == ".xml") {
        readVocBoxes(path, dataset);
    } else if (path.filename() == "labelmap.txt" || path.filename() == "class_names.txt") {
        readVoc(path.parent_path(), dataset);
    }
    if (dataset.entries.empty()) {
        throw Error(given.string() + " holds no COCO, YOLO, Pascal VOC or labelme annotations" +
                    (extensionOf(path) == ".zip" ? "; unpack it first" : ""));
    }
    return dataset;
}

/// Adds the classes to the project, and returns the label id for each place.
std::array<LabelId, labelIdCount> adoptClasses(const Dataset& dataset, Project& project) {
    if (std::ranges::none_of(project.images, &ProjectImage::hasWork) &&
        std::ranges::all_of(project.labels,
                            [](const LabelInfo& label) { return label.name == stockName(label.id); })) {
        project.labels.clear();
        project.background = unpainted;
    }
    std::array<LabelId, labelIdCount> ids{unpainted, project.background};
    LabelSet taken = 1;
    std::ranges::for_each(project.labels, [&](const LabelInfo& label) { taken.set(label.id); });
    std::vector<LabelInfo> added;
    for (const bool asWished : {true, false}) {
        for (std::size_t place = 1; place <= dataset.classes.size(); ++place) {
            const auto& [name, wish] = dataset.classes[place - 1];
            const auto known = std::ranges::find(project.labels, name, &LabelInfo::name);
            ids[place] = ids[place] == unpainted && known != project.labels.end() ? known->id : ids[place];
            if (ids[place] != unpainted || (asWished && (wish <= 0 || wish >= labelIdCount || taken[wish]))) {
                continue;
            }
            if (taken.all()) {
                throw Error("the classes and the project's labels are more than 255");
            }
            taken.set(ids[place] = asWished ? static_cast<LabelId>(wish) : idsIn(~taken).front());
            added.push_back({ids[place], name});
        }
    }
    project.labels = withOffered(std::move(project.labels), added);
    project.background = ids[Dataset::background];
    return ids;
}

/// Among those of the image's stem, the one that agrees most in extension and folder.
const Entry* entryFor(const std::filesystem::path& image,
                      const std::multimap<std::string, const Entry*>& byStem) {
    const auto agreement = [&](const Entry& entry) {
        const auto subset = [](const std::filesystem::path& file) {
            const std::filesystem::path folder = file.parent_path();
            return (folder.filename() == "images" || folder.filename() == "labels" ? folder.parent_path()
                                                                                   : folder)
                .filename();
        };
        return std::pair(entry.image.filename() == image.filename(), subset(entry.image) == subset(image));
    };
    std::vector<const Entry*> found;
    for (auto [entry, end] = byStem.equal_range(image.stem()); entry != end; ++entry) {
        found.push_back(entry->second);
    }
    std::ranges::stable_sort(found, std::greater(), [&](const Entry* entry) { return agreement(*entry); });
    if (found.size() > 1 && agreement(*found[0]) == agreement(*found[1])) {
        throw Error(image.filename().string() + " is annotated twice, in " + found[0]->source.string() +
                    " and in " + found[1]->source.string());
    }
    return found.empty() ? nullptr : found.front();
}

void requireSizeOf(const std::filesystem::path& image, Size size, Size annotated) {
    if (annotated != size) {
        throw Error("it annotates an image of " + describe(annotated) + ", but " + image.string() + " is " +
                    describe(size) +
                    (annotated == Size{size.height, size.width}
                         ? "; if that has an EXIF orientation, it was turned upright"
                         : ""));
    }
}

/// Objects keep the ids that they were given, as far as those differ.
void completeIds(Objects& objects) {
    std::set<ObjectId> taken{0};
    std::ranges::for_each(
        objects, [&](Object& object) { object.id = taken.insert(object.id).second ? object.id : 0; });
    for (ObjectId next = 1; Object & object : objects) {
        for (; object.id == 0; ++next) {
            object.id = taken.contains(next) ? 0 : next;
        }
        object.tracing = object.tracing ? object.tracing : std::make_shared<const Tracing>();
    }
}

EncodedLabels resultOf(Drawing drawing, Size size, const std::array<LabelId, labelIdCount>& ids) {
    if (drawing.labels.empty()) {
        drawing.labels = LabelMap(size, 1, Dataset::background);
        for (const Object* object : inDrawingOrder(drawing.objects)) {
            fill(drawing.labels, object->runs, object->label);
        }
    }
    std::ranges::for_each(drawing.labels.values(), [&](LabelId& id) { id = ids[id]; });
    std::ranges::for_each(drawing.objects, [&](Object& object) { object.label = ids[object.label]; });
    completeIds(drawing.objects);
    EncodedLabels result{LabelStore(drawing.labels)};
    result.keepObjects(encodeObjects(drawing.objects));
    return result;
}

} // namespace
} // namespace imports

std::vector<std::string> importAnnotations(Project& project, const std::filesystem::path& path,
                                           const Monitor& monitor) {
    using namespace imports;
    Dataset dataset = readDataset(path);
    const std::array<LabelId, labelIdCount> ids = adoptClasses(dataset, project);
    std::multimap<std::string, const Entry*> byStem;
    for (const Entry& entry : dataset.entries) {
        byStem.emplace(entry.image.stem(), &entry);
    }
    std::set<const Entry*> matched;
    std::size_t emptyShapes = 0;
    for (ProjectImage& image : project.images) {
        monitor(static_cast<double>(&image - project.images.data()) /
                static_cast<double>(project.images.size()));
        const Entry* entry = entryFor(image.path, byStem);
        if (entry == nullptr) {
            continue;
        }
        matched.insert(entry);
        if (image.hasWork()) {
            dataset.notes.insert(image.path.filename().string() +
                                 " has work on it already, and stays as it is");
            continue;
        }
        const LoadedImage loaded = loadImage(image);
        const Size size = loaded.image->size();
        withContext("cannot import " + entry->source.string(), [&] {
            if (loaded.volume) {
                throw Error(image.path.string() + " is a volume or a slide");
            }
            requireSizeOf(image.path, size, entry->size.value_or(size));
            Drawing drawing = entry->draw(size);
            requireSizeOf(image.path, size, drawing.labels.empty() ? size : drawing.labels.size());
            emptyShapes +=
                std::erase_if(drawing.objects, [](const Object& object) { return object.runs.empty(); });
            image.frozen = image.imported = resultOf(std::move(drawing), size, ids);
        });
        image.hash = loaded.hash;
        image.done = true;
        image.withoutResult = false;
        image.roster = {};
    }
    if (matched.empty()) {
        throw Error("no image is named like one in " + path.string() + ", such as " +
                    excerpt(dataset.entries.front().image.stem().string()));
    }
    if (const std::size_t strays = dataset.entries.size() - matched.size(); strays > 0) {
        dataset.notes.insert("Left out for want of an image of that name: the annotations of " +
                             counted(strays, "image"));
    }
    if (emptyShapes > 0) {
        dataset.notes.insert("Left out for covering no pixel: " + counted(emptyShapes, "shape"));
    }
    return {dataset.notes.begin(), dataset.notes.end()};
}

} // namespace daub::io
