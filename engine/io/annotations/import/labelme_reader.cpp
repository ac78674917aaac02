#include "engine/io/annotations/import/dataset.h"
#include "engine/io/annotations/import/filling.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"

#include <openssl/evp.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace daub::io::imports {
namespace {

constexpr std::string_view ignoredClass = "__ignore__";

std::string shapeType(const JsonField& shape) {
    const std::optional<JsonField> type = given(shape, "shape_type");
    return type ? type->text() : "polygon";
}

bool hasArea(const JsonField& shape) {
    const std::string type = shapeType(shape);
    return type == "polygon" || type == "rectangle" || type == "oriented_rectangle" || type == "circle" ||
           type == "mask";
}

Runs maskShape(const JsonField& digits, Point corner, Size image) {
    const Bytes text = bytesOf(digits.text());
    Bytes file(text.size());
    if (EVP_DecodeBlock(file.data(), text.data(), static_cast<int>(text.size())) < 0) {
        throw digits.mustBe("a picture in base64");
    }
    const Image mask = decodeImage(file);
    return runsWhere(Rect{corner.x, corner.y, mask.size().width, mask.size().height}.clippedTo(image),
                     [&](int x, int y) { return mask.samples()(x - corner.x, y - corner.y) > 0; });
}

Runs shapePixels(const JsonField& shape, Size image) {
    const std::string type = shapeType(shape);
    std::vector<Position> points;
    for (const JsonField& point : shape.at("points").elements()) {
        const std::vector<double> numbers = point.numbers();
        if (numbers.size() != 2 || std::max(std::abs(numbers[0]), std::abs(numbers[1])) > 1e8) {
            throw point.mustBe("an x and a y");
        }
        points.push_back({numbers[0], numbers[1]});
    }
    if (type == "polygon" || (type.ends_with("rectangle") && points.size() == 4)) {
        return filledWithOutline(points, image);
    }
    if (points.size() != 2) {
        throw shape.at("points").mustBe("two points, for a " + type);
    }
    const Position from = points[0];
    const Position to = points[1];
    if (type == "mask") {
        return maskShape(shape.at("mask"), pixelAt(from), image);
    }
    if (type == "circle") {
        const Position centre{from.x + 0.5, from.y + 0.5};
        return sweptBy(centre, centre, 2 * std::hypot(to.x - from.x, to.y - from.y) + 1, image);
    }
    return filledWithOutline(std::array{from, Position{to.x, from.y}, to, Position{from.x, to.y}}, image);
}

/// Shapes of one class and group are one object, and later ones cover the labels of earlier ones.
Drawing labelmeDrawing(const JsonField& json, const std::map<std::string, LabelId>& classes, Size image) {
    Drawing drawing{{}, LabelMap(image, 1, Dataset::background)};
    std::map<std::pair<LabelId, std::int64_t>, std::size_t> groups;
    for (const JsonField& shape : json.at("shapes").elements()) {
        if (!hasArea(shape)) {
            continue;
        }
        const LabelId label = classes.at(shape.at("label").text());
        const Runs pixels = shapePixels(shape, image);
        fill(drawing.labels, pixels, label);
        if (label == unpainted || label == Dataset::background) {
            std::ranges::for_each(drawing.objects,
                                  [&](Object& under) { under.runs = without(under.runs, pixels); });
            continue;
        }
        const std::optional<JsonField> group = given(shape, "group_id");
        const std::int64_t id = group ? group->wholeNumber(0, std::numeric_limits<ObjectId>::max()) : 0;
        const std::size_t place = group
                                      ? groups.try_emplace({label, id}, drawing.objects.size()).first->second
                                      : drawing.objects.size();
        if (place == drawing.objects.size()) {
            drawing.objects.push_back({static_cast<ObjectId>(id), label});
        }
        drawing.objects[place].runs = united(drawing.objects[place].runs, pixels);
    }
    return drawing;
}

} // namespace

void readLabelme(const JsonField& json, const std::filesystem::path& file, Dataset& dataset) {
    const std::optional<JsonField> ids = json.find("labelIds");
    const std::optional<JsonField> ground = json.find("backgroundLabel");
    if (ground) {
        dataset.classes.front().name = ground->text();
    }
    for (const std::string& name : ids ? ids->keys() : std::vector<std::string>()) {
        dataset.classOrBackground(name, ids->at(name).integer(1, labelIdCount - 1));
    }
    std::map<std::string, LabelId> classes;
    for (const JsonField& shape : json.at("shapes").elements()) {
        if (const std::string name = shape.at("label").text(); hasArea(shape)) {
            classes[name] = name == ignoredClass ? unpainted : dataset.classOrBackground(name);
        } else {
            dataset.notes.insert("Points and lines have no area, and are left out");
        }
    }
    // The file is read again in its turn, as it may hold the whole picture.
    dataset.entries.push_back({withSlashes(json.at("imagePath").text()), file,
                               givenSize(json, "imageWidth", "imageHeight"), [file, classes](Size size) {
                                   return labelmeDrawing(
                                       JsonField::parse(bytesOf(decodeText(readBytes(file)))), classes, size);
                               }});
}

} // namespace daub::io::imports
