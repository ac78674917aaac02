#include "engine/io/annotations/import/dataset.h"

#include "engine/io/files/text.h"

#include <algorithm>
#include <sstream>

namespace daub::io::imports {

LabelId Dataset::classOrBackground(const std::string& name, int wishedId) {
    if (name != "background" && name != "_background_" && name != "__background__" &&
        name != classes.front().name) {
        return classCalled(name, wishedId);
    }
    classes.front() = {name, std::max(wishedId, classes.front().wishedId)};
    return background;
}

LabelId Dataset::classCalled(const std::string& name, int wishedId) {
    if (name == classes.front().name) {
        classes.front().name = "No class";
    }
    auto found = std::ranges::find(classes, name, &Class::name);
    if (found == classes.end() && classes.size() == labelIdCount - 1) {
        throw Error("there are more than 254 classes beside the background");
    }
    found = found == classes.end() ? classes.insert(found, {name, wishedId}) : found;
    return static_cast<LabelId>(found - classes.begin() + 1);
}

std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder, std::string_view extension) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (extensionOf(entry.path()) == extension && !entry.path().filename().native().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::filesystem::path withSlashes(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::vector<std::string> linesOf(const std::filesystem::path& file) {
    // YOLO marks an image without objects by an empty file.
    std::istringstream text(is_regular_file(file) && is_empty(file) ? "" : parseFile(file, decodeText));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        lines.push_back(line.erase(0, line.find_first_not_of(" \t")));
    }
    return lines;
}

std::optional<JsonField> given(const JsonField& json, const std::string& key) {
    const std::optional<JsonField> field = json.find(key);
    return field && !field->isNull() ? field : std::nullopt;
}

std::optional<Size> givenSize(const JsonField& json, const std::string& widthKey,
                              const std::string& heightKey) {
    constexpr int longest = std::numeric_limits<int>::max();
    const std::optional<JsonField> width = given(json, widthKey);
    const std::optional<JsonField> height = given(json, heightKey);
    return width && height ? std::optional(Size{width->integer(1, longest), height->integer(1, longest)})
                           : std::nullopt;
}

} // namespace daub::io::imports
