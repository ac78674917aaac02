#include "engine/io/annotations/import/dataset.h"
#include "engine/io/annotations/import/filling.h"
#include "engine/io/files/text.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace daub::io::imports {
namespace {

using YoloRow = std::pair<int, std::vector<double>>;

/// Daub's own file tells the label ids in a comment. Otherwise they follow the background's.
std::map<int, Class> yoloClassesIn(ByteView file) try {
    const std::string text = decodeText(file);
    constexpr std::string_view comment = "\n# label_ids:";
    const std::size_t start = text.rfind(comment);
    const auto ids = start == std::string::npos
                         ? std::vector<int>()
                         : YAML::Load(text.substr(start + comment.size())).as<std::vector<int>>();
    const YAML::Node names = YAML::Load(text)["names"];
    if (!names.IsDefined()) {
        throw Error("it has no names");
    }
    std::map<int, Class> classes;
    for (const auto& entry : names) {
        const int index = names.IsMap() ? entry.first.as<int>() : static_cast<int>(classes.size());
        classes[index] = {names.IsMap() ? entry.second.as<std::string>() : entry.as<std::string>(),
                          index >= 0 && index < std::ssize(ids) ? ids[index]
                                                                : std::min(index, labelIdCount) + 2};
    }
    return classes;
} catch (const YAML::Exception& error) {
    throw Error("malformed YAML in line " + std::to_string(error.mark.line + 1));
}

std::map<int, Class> yoloClasses(const std::filesystem::path& names) {
    if (extensionOf(names) == ".yaml" || extensionOf(names) == ".yml") {
        return parseFile(names, yoloClassesIn);
    }
    std::map<int, Class> classes;
    for (const std::string& name : names.empty() ? std::vector<std::string>() : linesOf(names)) {
        if (const auto index = static_cast<int>(classes.size()); !name.empty()) {
            classes[index] = {name, index + 2};
        }
    }
    return classes;
}

std::vector<YoloRow> yoloRows(const std::filesystem::path& file) {
    constexpr double farthest = 2;
    std::vector<YoloRow> rows;
    for (int number = 0; const std::string& line : linesOf(file)) {
        const std::string refusal = "cannot read " + file.string() + ": line " + std::to_string(++number);
        std::vector<double> numbers;
        std::istringstream words(line);
        for (std::string word; words >> word;) {
            numbers.push_back(parseNumber<double>(word).value_or(NAN));
            if (!std::isfinite(numbers.back())) {
                throw Error(refusal + " has " + excerpt(word) + ", which is no number");
            }
        }
        if (numbers.empty()) {
            continue;
        }
        if (numbers.size() < 5 || numbers.size() % 2 == 0 || numbers[0] < 0 ||
            numbers[0] >= labelIdCount - 2 || numbers[0] != std::floor(numbers[0])) {
            throw Error(refusal +
                        " must have a class from 0 to 253, and then a box or three or more x y pairs");
        }
        rows.emplace_back(static_cast<int>(numbers[0]), std::vector(numbers.begin() + 1, numbers.end()));
        if (std::ranges::any_of(rows.back().second,
                                [](double share) { return std::abs(share) > farthest; })) {
            throw Error(refusal + " must have coordinates that are divided by the image's width and height");
        }
    }
    return rows;
}

Object yoloObject(const std::vector<double>& numbers, LabelId label, Size image) {
    const std::vector<Position> shares = pairedUp(numbers);
    std::vector<Position> pixels = shares;
    std::ranges::for_each(pixels, [&](Position& at) { at = {at.x * image.width, at.y * image.height}; });
    if (pixels.size() == 2) {
        const Position centre = pixels[0];
        const Position half{pixels[1].x / 2, pixels[1].y / 2};
        return {
            0, label,
            filledBox({centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}, image)};
    }
    return {0, label, filledWithOutline(pixels, image),
            std::make_shared<const Tracing>(Tracing{Tracing::Format::Yolo, {shares}})};
}

} // namespace

void readYolo(const std::filesystem::path& labelFolder, const std::filesystem::path& names,
              Dataset& dataset) {
    std::map<int, Class> classes = yoloClasses(names);
    const bool hasLabelFolder =
        is_directory(labelFolder / "labels") || is_directory(labelFolder / "train/labels");
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(labelFolder)) {
        // Lists of images and of classes lie outside a folder of labels, if there is one.
        const std::filesystem::path& file = entry.path();
        const bool isRows = file.parent_path() == labelFolder
                                ? !hasLabelFolder && file.stem() != "classes"
                                : std::count(file.begin(), file.end(), "labels") > 0;
        if (isRows && extensionOf(file) == ".txt" && !file.filename().native().starts_with('.')) {
            files.push_back(file);
        }
    }
    std::ranges::sort(files);
    std::vector<std::vector<YoloRow>> rows;
    for (const std::filesystem::path& file : files) {
        for (const auto& [index, numbers] : rows.emplace_back(yoloRows(file))) {
            if (!names.empty() && !classes.contains(index)) {
                throw Error(file.string() + " has the class " + std::to_string(index) + ", which " +
                            names.string() + " does not name");
            }
            for (int lower = index; names.empty() && lower >= 0 && !classes.contains(lower); --lower) {
                classes[lower] = {"Class " + std::to_string(lower), lower + 2};
            }
            if (numbers.size() == 4) {
                dataset.notes.insert("Annotations that have only a box became filled boxes");
            }
        }
    }
    std::map<int, LabelId> places;
    for (const auto& [index, own] : classes) {
        places[index] = dataset.classCalled(own.name, own.wishedId);
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        dataset.entries.push_back(
            {files[index], files[index], {}, [places, own = std::move(rows[index])](Size size) {
                 Drawing drawing;
                 for (const auto& [number, numbers] : own) {
                     drawing.objects.push_back(yoloObject(numbers, places.at(number), size));
                 }
                 return drawing;
             }});
    }
}

} // namespace daub::io::imports
