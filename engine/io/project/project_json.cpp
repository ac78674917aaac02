#include "engine/io/project/project_json.h"

#include "engine/io/files/hex.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

namespace daub::io {
namespace {

using JsonErrors = nlohmann::ordered_json::error_handler_t;

constexpr std::array imageFlags{std::pair{"keeps-model", &ProjectImage::keepsModel},
                                std::pair{"done", &ProjectImage::done},
                                std::pair{"without-result", &ProjectImage::withoutResult}};

std::string colourAsText(Rgba colour) {
    return hexColour(colour) + (colour.alpha == 255 ? "" : hexOf({&colour.alpha, 1}));
}

Rgba readColour(const JsonField& json) {
    if (const std::optional<Rgba> colour = parseHexColour(json.text())) {
        return *colour;
    }
    throw json.mustBe("a colour such as \"#56b4e9\"");
}

Calibration readPixelSize(const JsonField& json) {
    const auto length = [&](const char* key) {
        if (json.at(key).number() <= 0) {
            throw json.at(key).mustBe("above 0");
        }
        return json.at(key).number();
    };
    return {length("width"), length("height"), json.at("unit").text()};
}

Spacing readSpacing(const JsonField& json) {
    Spacing spacing{.unit = json.at("unit").text()};
    for (int axis = 0; axis < 3; ++axis) {
        const JsonField side = json.at(std::string(1, "xyz"[axis]));
        if ((spacing.sides[axis] = side.number()) <= 0) {
            throw side.mustBe("above 0");
        }
    }
    return spacing;
}

std::string readHash(const JsonField& json) {
    const auto digest = parseHex(json.text());
    if (!digest || (!digest->empty() && digest->size() != 32)) {
        throw json.mustBe("64 hexadecimal digits");
    }
    return hexOf(*digest);
}

} // namespace

nlohmann::ordered_json labelsAsJson(std::span<const LabelInfo> labels) {
    auto json = nlohmann::ordered_json::array();
    for (const LabelInfo& label : labels) {
        json.push_back({{"id", label.id}, {"name", label.name}, {"colour", colourAsText(label.colour)}});
    }
    return json;
}

std::vector<LabelInfo> readLabels(const JsonField& json) {
    std::vector<LabelInfo> labels;
    for (const JsonField& entry : json.elements()) {
        entry.allowOnly({"id", "name", "colour"});
        const auto id = static_cast<LabelId>(entry.at("id").integer(1, labelIdCount - 1));
        if (std::ranges::count(labels, id, &LabelInfo::id) > 0) {
            throw entry.at("id").mustBe("different from the other labels' ids");
        }
        const auto name = entry.find("name");
        const auto colour = entry.find("colour");
        std::vector<Rgba> taken(labels.size());
        std::ranges::transform(labels, taken.begin(), &LabelInfo::colour);
        labels.push_back(
            {id, name ? name->text() : stockName(id), colour ? readColour(*colour) : stockColour(taken)});
    }
    return withLabels(std::move(labels), {});
}

nlohmann::ordered_json pathAsJson(const std::filesystem::path& path) {
    nlohmann::ordered_json text = path.string();
    if (text.dump(-1, ' ', false, JsonErrors::replace) == text.dump(-1, ' ', false, JsonErrors::ignore)) {
        return text;
    }
    return {{"hex", hexOf(bytesOf(path.native()))}};
}

std::filesystem::path readPath(const JsonField& json) {
    const Bytes name =
        json.isText() ? bytesOf(json.text()) : parseHex(json.at("hex").text()).value_or(Bytes());
    constexpr std::size_t longestPath = 8192; // A relative one climbs, and then descends by up to 4096.
    if (name.empty() || name.size() > longestPath || std::ranges::count(name, 0) > 0) {
        throw json.mustBe("a path");
    }
    return asText(name);
}

void addImageState(nlohmann::ordered_json& json, const ProjectImage& image) {
    json["sha256"] = image.hash;
    json["page"] = image.page;
    for (const auto& [key, flag] : imageFlags) {
        json[key] = image.*flag;
    }
    if (!image.axes.empty()) {
        json["axes"] = image.axes;
    }
    if (const std::optional<Spacing>& spacing = image.spacing) {
        json["spacing"] = {{"x", spacing->sides[0]},
                           {"y", spacing->sides[1]},
                           {"z", spacing->sides[2]},
                           {"unit", spacing->unit}};
    }
    if (const std::optional<Calibration>& size = image.pixelSize) {
        json["pixel-size"] = {
            {"width", size->pixelWidth}, {"height", size->pixelHeight}, {"unit", size->unit}};
    }
}

void readImageState(const JsonField& json, ProjectImage& image) {
    if (const auto hash = json.find("sha256")) {
        image.hash = readHash(*hash);
    }
    if (const auto page = json.find("page")) {
        image.page = page->integer(0, std::numeric_limits<int>::max() - 1);
    }
    for (const auto& [key, flag] : imageFlags) {
        image.*flag = json.find(key) ? json.at(key).flag() : image.*flag;
    }
    image.axes = json.find("axes") ? json.at("axes").text() : "";
    image.spacing = json.find("spacing") ? std::optional(readSpacing(json.at("spacing"))) : std::nullopt;
    const std::optional<JsonField> size = json.find("pixel-size");
    image.pixelSize = size ? std::optional(readPixelSize(*size)) : std::nullopt;
}

} // namespace daub::io
