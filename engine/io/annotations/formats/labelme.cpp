#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/text.h"
#include "engine/io/images/png.h"

#include <openssl/evp.h>

#include <array>

namespace daub::io::exports {
namespace {

std::string base64Json(ByteView bytes) {
    Bytes digits((bytes.size() + 2) / 3 * 4 + 1);
    digits.resize(EVP_EncodeBlock(digits.data(), bytes.data(), static_cast<int>(bytes.size())));
    return '"' + std::string(asText(digits)) + '"';
}

std::string maskShape(const Object& object, const std::string& name) {
    const Rect box = boxOf(object.runs);
    LabelMap mask(box.size());
    fill(mask, object.runs, 255, {box.x, box.y});
    return R"({"label":)" + jsonString(name) + R"(,"points":[)" + jsonList(std::array{box.x, box.y}) + ',' +
           jsonList(std::array{box.right() - 1, box.bottom() - 1}) + R"(],"group_id":)" +
           std::to_string(object.id) + R"(,"description":"","shape_type":"mask","flags":{},"mask":)" +
           base64Json(encodeLabelPng(mask)) + '}';
}

/// As seen from the folder of the JSON file.
std::string labelmeImagePath(const Subject& subject) {
    std::error_code problem;
    const auto folderOf = [&](const std::filesystem::path& file) {
        return absolute(file, problem).parent_path();
    };
    const std::filesystem::path way =
        subject.picture.empty() ? "." : relative(folderOf(subject.picture), folderOf(subject.file), problem);
    return (way / subject.pictureName()).lexically_normal().string();
}

/// Later shapes cover earlier ones, as some imported objects do.
Objects coveredFirst(Objects objects, const LabelMap& labels) {
    std::multimap<int, Object, std::greater<>> byCover;
    for (Object& object : objects) {
        int covered = 0;
        forEachPixel(object.runs, [&](int x, int y) { covered += labels(x, y) == object.label ? 0 : 1; });
        byCover.emplace(covered, std::move(object));
    }
    std::ranges::transform(byCover, objects.begin(), [](auto& entry) { return std::move(entry.second); });
    return objects;
}

Bytes encodeLabelme(Subject& subject) {
    const LabelMap& labels = subject.map();
    const std::map<LabelId, std::string> names = distinctNames(subject.labels);
    const std::string shapes =
        joined(coveredFirst(subject.objects(), labels), ",\n",
               [&](const Object& object) { return maskShape(object, names.at(object.label)); });
    const std::string ids = joined(names, ",", [](const auto& entry) {
        return jsonString(entry.second) + ':' + std::to_string(entry.first);
    });
    return bytesOf(R"({"version":"5.4.0","flags":{},"imagePath":)" + jsonString(labelmeImagePath(subject)) +
                   R"(,"imageData":)" +
                   (subject.picture.empty() ? base64Json(encodePicturePng(subject)) : "null") +
                   R"(,"imageHeight":)" + std::to_string(labels.size().height) + R"(,"imageWidth":)" +
                   std::to_string(labels.size().width) + ",\n\"labelIds\":{" + ids + "}," +
                   (names.contains(subject.options.background)
                        ? R"("backgroundLabel":)" + jsonString(names.at(subject.options.background)) + ','
                        : "") +
                   "\n\"shapes\":[\n" + shapes + "]}\n");
}

} // namespace

Writer labelmeWriter() {
    return {.format = instanceFormat("labelme", "labelme JSON",
                                     "A mask shape for each object, to go on editing in labelme.", ".json"),
            .imageFiles = {{encodeLabelme}},
            .picture = PerImageFile{encodePicturePng, {}, ".png"}};
}

} // namespace daub::io::exports
