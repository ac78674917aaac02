#include "engine/io/annotations/import/dataset.h"
#include "engine/io/annotations/import/filling.h"

#include <algorithm>
#include <limits>

namespace daub::io::imports {
namespace {

/// Most are numbers, and some programs write text.
std::string cocoKey(const JsonField& id) {
    constexpr std::int64_t greatestExact = std::int64_t{1} << 53;
    return id.isText() ? id.text() : std::to_string(id.wholeNumber(-greatestExact, greatestExact));
}

/// The converse of the writer's `compressedCounts`.
std::vector<double> expandedCounts(const JsonField& json) {
    std::vector<double> lengths;
    std::int64_t value = 0;
    int shift = 0;
    for (const char letter : json.text()) {
        const int bits = letter - '0';
        if (bits < 0 || bits > 0x3f || shift > 35) {
            throw json.mustBe("COCO's compressed run lengths");
        }
        value |= std::int64_t{bits & 0x1f} << shift;
        shift += 5;
        if ((bits & 0x20) == 0) {
            value -= (bits & 0x10) != 0 ? std::int64_t{1} << shift : 0;
            lengths.push_back(static_cast<double>(value) +
                              (lengths.size() > 2 ? lengths[lengths.size() - 2] : 0));
            value = shift = 0;
        }
    }
    return lengths;
}

Runs runLengthMask(const JsonField& json, Size image) {
    if (json.at("size").numbers() != std::vector<double>{1.0 * image.height, 1.0 * image.width}) {
        throw json.at("size").mustBe("the height and the width of its image, which is " + describe(image));
    }
    const JsonField counts = json.at("counts");
    std::vector<std::int64_t> changes;
    double place = 0;
    for (const double length : counts.isText() ? expandedCounts(counts) : counts.numbers()) {
        place += length;
        if (length < 0 || place > static_cast<double>(image.area())) {
            throw counts.mustBe("run lengths that fit its image");
        }
        changes.push_back(static_cast<std::int64_t>(place));
    }
    return runsFromColumns(changes, image);
}

bool hasSegmentation(const JsonField& annotation) {
    const std::optional<JsonField> shape = given(annotation, "segmentation");
    return shape && (!shape->isList() || !shape->elements().empty());
}

Object cocoObject(const JsonField& json, LabelId label, Size image) {
    Object object{.label = label};
    if (const std::optional<JsonField> id =
            json.find("object_id") ? json.find("object_id") : given(json, "id");
        id && !id->isText()) {
        object.id = id->number() >= 1 && id->number() <= std::numeric_limits<std::int32_t>::max()
                        ? static_cast<ObjectId>(id->number())
                        : 0;
    }
    const std::optional<JsonField> crowd = given(json, "iscrowd");
    Tracing tracing{.isCrowd = crowd && (crowd->isFlag() ? crowd->flag() : crowd->number() != 0)};
    if (!hasSegmentation(json)) {
        const std::vector<double> box = json.at("bbox").numbers();
        if (box.size() != 4) {
            throw json.at("bbox").mustBe("x, y, width and height");
        }
        object.runs = filledBox({box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}, image);
    } else if (const JsonField shape = json.at("segmentation"); shape.isList()) {
        tracing.format = Tracing::Format::Coco;
        for (const JsonField& polygon : shape.elements()) {
            object.runs =
                united(object.runs,
                       filledAsInCoco(tracing.polygons.emplace_back(pairedUp(polygon.numbers())), image));
        }
    } else {
        object.runs = runLengthMask(shape, image);
    }
    object.tracing = std::make_shared<const Tracing>(std::move(tracing));
    return object;
}

} // namespace

void readCoco(const JsonField& json, const std::filesystem::path& file, Dataset& dataset) {
    std::map<std::string, LabelId> classes;
    for (const JsonField& category : json.at("categories").elements()) {
        const JsonField id = category.at("id");
        const int wish = id.isText() ? 0 : static_cast<int>(std::clamp<double>(id.number(), 0, labelIdCount));
        if (wish == 0 || wish == labelIdCount) {
            dataset.notes.insert(
                "Categories whose ids are not from 1 to 255 get others, which exports will have too");
        }
        classes[cocoKey(id)] = dataset.classCalled(category.at("name").text(), wish);
    }
    std::map<std::string, std::vector<std::pair<JsonField, LabelId>>> byImage;
    for (const JsonField& annotation : json.elementsAt("annotations")) {
        const auto own = classes.find(cocoKey(annotation.at("category_id")));
        if (own == classes.end()) {
            throw annotation.at("category_id").mustBe("the id of a category");
        }
        byImage[cocoKey(annotation.at("image_id"))].emplace_back(annotation, own->second);
        if (!hasSegmentation(annotation)) {
            dataset.notes.insert(noteOnBoxes);
        }
    }
    for (const JsonField& image : json.at("images").elements()) {
        dataset.entries.push_back({withSlashes(image.at("file_name").text()), file,
                                   givenSize(image, "width", "height"),
                                   [annotations = byImage[cocoKey(image.at("id"))]](Size size) {
                                       Drawing drawing;
                                       for (const auto& [annotation, label] : annotations) {
                                           drawing.objects.push_back(cocoObject(annotation, label, size));
                                       }
                                       return drawing;
                                   }});
    }
}

} // namespace daub::io::imports
