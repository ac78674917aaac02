#include "engine/io/export/part_file.h"

#include "engine/io/text.h"

namespace daub::io::exports {
namespace {

constexpr std::string_view partSignature = "Daub export part 1";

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

} // namespace

Bytes encodePart(const Part& part) {
    std::string text;
    const auto add = [&](std::string_view field) {
        text.append(std::to_string(field.size()) + ':').append(field);
    };
    add(partSignature);
    add(part.stem);
    add(std::to_string(part.number));
    add(part.settings);
    add(asText(part.ids));
    add(std::to_string(part.pieces.size()));
    for (const std::string& piece : part.pieces) {
        add(piece);
    }
    return bytesOf(text);
}

Part decodePart(ByteView file) {
    std::string_view rest = asText(file);
    if (takeField(rest) != partSignature) {
        throwDamagedPart();
    }
    Part part;
    part.stem = takeField(rest);
    part.number = numberInPart<int>(takeField(rest));
    part.settings = takeField(rest);
    part.ids = bytesOf(takeField(rest));
    for (auto count = numberInPart<std::size_t>(takeField(rest)); count > 0; --count) {
        part.pieces.emplace_back(takeField(rest));
    }
    return part;
}

} // namespace daub::io::exports
