#include "engine/io/annotations/part_file.h"

#include "engine/io/files/text.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace daub::io::exports {
namespace {

constexpr std::string_view partSignature = "Daub export part 2";
constexpr std::string_view firstPartSignature = "Daub export part 1";

[[noreturn]] void throwDamagedPart() {
    throw Error("it is damaged; export that image again");
}

template <typename Number>
Number numberInPart(std::string_view text) {
    const std::optional<Number> number = parseNumber<Number>(text);
    if (!number) {
        throwDamagedPart();
    }
    return *number;
}

std::string_view takeField(std::string_view& rest) {
    const std::size_t colon = rest.find(':');
    const auto length = numberInPart<std::size_t>(rest.substr(0, colon));
    if (colon == std::string_view::npos || length > rest.size() - colon - 1) {
        throwDamagedPart();
    }
    const std::string_view field = rest.substr(colon + 1, length);
    rest.remove_prefix(colon + 1 + length);
    return field;
}

/// Version 1 has a list of four options, and then each label's id and its name in quotes.
ExportOptions optionsOfVersion1(std::string_view text) try {
    std::istringstream settings{std::string(text)};
    nlohmann::json value;
    settings >> value;
    ExportOptions options{{}, value.at(0), {value.at(1)}, value.at(2) != 0, value.at(3) != 0, {}, 0};
    std::vector<LabelInfo> named;
    for (int id = 0; settings >> id && settings >> value;) {
        named.push_back({static_cast<LabelId>(id), value});
    }
    options.labels = withOffered({}, named);
    return options;
} catch (const nlohmann::json::exception&) {
    throwDamagedPart();
}

std::string encodeOptions(const ExportOptions& options) {
    nlohmann::json labels = nlohmann::json::array();
    for (const auto& [id, name, colour] : options.labels) {
        labels.push_back({id, name, colour.red, colour.green, colour.blue, colour.alpha});
    }
    std::string cbor;
    nlohmann::json::to_cbor({labels, options.background, options.filter.minArea, options.polygons,
                             options.withImages, options.firstClasses, options.tolerance,
                             options.filter.maxArea, options.filter.withoutEdge},
                            cbor);
    return cbor;
}

ExportOptions decodeOptions(std::string_view cbor) try {
    const nlohmann::json all = nlohmann::json::from_cbor(cbor);
    ExportOptions options{{}, all.at(1), {all.at(2)}, all.at(3), all.at(4), all.at(5), 0};
    // The first parts of this version end there, and have exact polygons.
    if (all.size() > 6) {
        options.tolerance = all.at(6);
        options.filter.maxArea = all.at(7);
        options.filter.withoutEdge = all.at(8);
    }
    for (const nlohmann::json& label : all.at(0)) {
        options.labels.push_back(
            {label.at(0), label.at(1), {label.at(2), label.at(3), label.at(4), label.at(5)}});
    }
    return options;
} catch (const nlohmann::json::exception&) {
    throwDamagedPart();
}

std::vector<std::string> takeList(std::string_view& rest) {
    std::vector<std::string> list;
    for (auto count = numberInPart<std::size_t>(takeField(rest)); count > 0; --count) {
        list.emplace_back(takeField(rest));
    }
    return list;
}

} // namespace

Bytes encodePart(const Part& part) {
    std::string text;
    const auto add = [&](std::string_view field) {
        text.append(std::to_string(field.size()) + ':').append(field);
    };
    const auto addList = [&](const std::vector<std::string>& list) {
        add(std::to_string(list.size()));
        std::ranges::for_each(list, add);
    };
    add(partSignature);
    add(part.stem);
    add(std::to_string(part.number));
    add(encodeOptions(part.options));
    add(asText(part.ids));
    addList(part.pieces);
    add(part.source.native());
    add(std::to_string(part.provenance.page));
    add(part.provenance.imageHash);
    add(part.provenance.recipe);
    addList(part.fileHashes);
    return bytesOf(text);
}

Part decodePart(ByteView file) {
    std::string_view rest = asText(file);
    const std::string_view signature = takeField(rest);
    if (signature != partSignature && signature != firstPartSignature) {
        throwDamagedPart();
    }
    Part part;
    part.stem = takeField(rest);
    part.number = numberInPart<int>(takeField(rest));
    part.options = (signature == partSignature ? decodeOptions : optionsOfVersion1)(takeField(rest));
    part.ids = bytesOf(takeField(rest));
    part.pieces = takeList(rest);
    if (signature == partSignature) {
        part.source = takeField(rest);
        part.provenance.page = numberInPart<int>(takeField(rest));
        part.provenance.imageHash = takeField(rest);
        part.provenance.recipe = takeField(rest);
        part.fileHashes = takeList(rest);
    }
    return part;
}

std::optional<Part> partIfSound(const std::filesystem::path& path) try {
    return parseFile(path, decodePart);
} catch (const Error&) {
    return std::nullopt;
}

} // namespace daub::io::exports
