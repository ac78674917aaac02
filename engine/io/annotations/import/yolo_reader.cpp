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
    const auto tracing = std::make_shared<const Tracing>(Tracing{Tracing::Format::Yolo, {shares}});
    if (pixels.size() > 2) {
        return {0, label, filledWithOutline(pixels, image), tracing};
    }
    const Position centre = pixels[0];
    const Position half{pixels[1].x / 2, pixels[1].y / 2};
    return {0, label,
            filledBox({centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}, image),
            tracing};
}

/// Those in folders of labels, as Ultralytics and CVAT name them, or else those at the top. Lists of images
/// and of classes are text too.
std::vector<std::filesystem::path> yoloFilesIn(const std::filesystem::path& folder) {
    const auto holdsLabels = [](const std::filesystem::path& name) {
        return name == "labels" || name.native().starts_with("obj_");
    };
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             folder, std::filesystem::directory_options::skip_permission_denied)) {
        if (const std::filesystem::path way = entry.path().lexically_relative(folder.parent_path());
            entry.is_directory() && std::any_of(way.begin(), way.end(), holdsLabels)) {
            std::ranges::copy(filesIn(entry.path(), ".txt"), std::back_inserter(files));
        }
    }
    files = files.empty() ? filesIn(folder, ".txt") : files;
    std::erase_if(files, [](const std::filesystem::path& file) {
        return file.stem() == "classes" || file.stem().native().starts_with("README");
    });
    std::ranges::sort(files);
    return files;
}

} // namespace

void readYolo(const std::filesystem::path& labelFolder, const std::filesystem::path& names,
              Dataset& dataset) {
    std::map<int, Class> classes = yoloClasses(names);
    const std::vector<std::filesystem::path> files = yoloFilesIn(labelFolder);
    if (names.empty()) {
        dataset.notes.insert(
            "No data.yaml, classes.txt or obj.names was found, so the classes have only numbers");
    }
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
                dataset.notes.insert(noteOnBoxes);
            }
        }
    }
    std::map<int, LabelId> places;
    for (const auto& [index, own] : classes) {
        places[index] = dataset.classCalled(own.name, own.wishedId);
    }
    for (std::size_t index = 0; const std::filesystem::path& file : files) {
        dataset.entries.push_back({file, file, {}, [places, own = std::move(rows[index++])](Size size) {
                                       Drawing drawing;
                                       for (const auto& [number, numbers] : own) {
                                           drawing.objects.push_back(
                                               yoloObject(numbers, places.at(number), size));
                                       }
                                       return drawing;
                                   }});
    }
}

} // namespace daub::io::imports
