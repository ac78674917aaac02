// The parts of project.json that the journal's records share with it.
#pragma once

#include "engine/io/files/json_field.h"
#include "engine/io/project/project.h"

namespace daub::io {

nlohmann::ordered_json labelsAsJson(std::span<const LabelInfo> labels);
/// By ascending id. This and the other readers throw Error.
std::vector<LabelInfo> readLabels(const JsonField& json);

/// Text if it is valid UTF-8, and otherwise its bytes in hexadecimal.
nlohmann::ordered_json pathAsJson(const std::filesystem::path& path);
std::filesystem::path readPath(const JsonField& json);

/// Adds the hash, the page, the flags, the axes and the sizes of its pixels to an object.
void addImageState(nlohmann::ordered_json& json, const ProjectImage& image);
void readImageState(const JsonField& json, ProjectImage& image);

} // namespace daub::io
