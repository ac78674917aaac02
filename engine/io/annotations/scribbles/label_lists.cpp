#include "engine/io/annotations/scribbles/label_lists.h"

#include "engine/io/annotations/scribbles/colours.h"
#include "engine/io/annotations/scribbles/scribble_pixels.h"
#include "engine/io/files/hex.h"
#include "engine/io/files/json_field.h"

#include <cstdio>
#include <sstream>

namespace daub::io {
namespace {

constexpr std::uint8_t voidIndex = 255;

struct VocList {
    MarkList marks;                                ///< By line, which is the index.
    std::map<std::uint32_t, std::uint8_t> indices; ///< By `colourKey`.
};

VocList readLabelmap(ByteView file) {
    VocList list;
    MarkList exported;
    std::istringstream lines(decodeText(file));
    for (std::string line; std::getline(lines >> std::ws, line) && list.marks.size() < voidIndex + 1U;) {
        const std::string name = line.substr(0, line.find(':'));
        std::uint8_t place = 0;
        LabelId id = unpainted;
        Rgba colour = opaqueBlack;
        if (int end = 0;
            std::sscanf(line.c_str(), "# Index %hhu is label %hhu, \"%n", &place, &id, &end) == 2 &&
            end > 0) {
            const JsonField ours = JsonField::parse(bytesOf("{\"name\":" + line.substr(end - 1) + '}'));
            exported[place] = {.wishedId = id, .name = ours.at("name").text()};
        } else if (!name.empty() && name[0] != '#' &&
                   std::sscanf(&line[name.size()], ":%hhu ,%hhu ,%hhu", &colour.red, &colour.green,
                               &colour.blue) == 3) {
            const auto index = name == "ignored" ? voidIndex : static_cast<std::uint8_t>(list.marks.size());
            list.indices[colourKey(colour)] = index;
            if (index != voidIndex) {
                Mark& mark = list.marks[index] =
                    exported.contains(index) ? exported[index] : Mark{.wishedId = index, .name = name};
                mark.isBackground = name == "background";
            }
        }
    }
    return list;
}

} // namespace

std::optional<Marks> vocMarksIn(const std::filesystem::path& file, const StoredImage& stored) {
    std::error_code missing;
    const std::filesystem::path folder = canonical(file, missing).parent_path();
    const std::filesystem::path labelmap = folder.parent_path() / "labelmap.txt";
    if (folder.filename() != "SegmentationClass" || !exists(labelmap, missing)) {
        return std::nullopt;
    }
    VocList list = parseFile(labelmap, readLabelmap);
    const ScribblePixels pixels = scribblePixelsOf(stored);
    Marks marks{Raster<std::uint8_t>(stored.size())};
    std::ranges::transform(pixels.colours.values(), marks.pixels.values().begin(), [&](Rgba colour) {
        const auto listed = list.indices.find(colourKey(colour));
        const bool isIndex = pixels.isGrey && (colour.red == voidIndex || list.marks.contains(colour.red));
        if (colour.alpha > 0 && listed == list.indices.end() && !isIndex) {
            throw Error("it has the colour " + hexColour(colour) +
                        ", which labelmap.txt does not list; add a line for it");
        }
        const std::uint8_t index = colour.alpha == 0              ? voidIndex
                                   : listed != list.indices.end() ? listed->second
                                                                  : colour.red;
        if (auto unseen = list.marks.find(index); unseen != list.marks.end()) {
            marks.list.try_emplace(index, unseen->second);
        }
        return index;
    });
    return marks;
}

MarkList exportedLabelsOf(const std::filesystem::path& file) try {
    std::error_code missing;
    const std::filesystem::path own = file.string() + ".labels.json";
    const std::filesystem::path list = exists(own, missing) ? own : file.parent_path() / "labels.json";
    MarkList marks;
    for (const JsonField& label : JsonField::parse(readBytes(list)).at("labels").elements()) {
        const auto id = static_cast<LabelId>(label.at("id").integer(1, labelIdCount - 1));
        const std::string hex = label.at("colour").text();
        if (const std::optional<Rgba> colour = parseHexColour(hex); colour && hex.size() == 7) {
            marks[id] = {colour, id, unpainted, label.at("name").text(), label.at("background").flag()};
        }
    }
    return marks;
} catch (const Error&) {
    return {}; // There is none, or it is another program's.
}

} // namespace daub::io
