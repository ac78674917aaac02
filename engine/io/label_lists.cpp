#include "engine/io/label_lists.h"

#include "engine/io/colours.h"
#include "engine/io/hex.h"
#include "engine/io/json_field.h"
#include "engine/io/scribble_pixels.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextStream>

namespace daub::io {
namespace {

constexpr std::uint8_t voidIndex = 255;

struct VocList {
    MarkList marks;                                ///< By line, which is the index.
    std::map<std::uint32_t, std::uint8_t> indices; ///< By `colourKey`.
};

VocList readLabelmap(QFile& file) {
    static const QRegularExpression entry(R"(^([^#:][^:]*):\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+))");
    static const QRegularExpression origin(R"(^# Index (\d+) is label (\d+), (".*")$)");
    VocList list;
    MarkList exported;
    for (QTextStream lines(&file); !lines.atEnd() && list.marks.size() < voidIndex + 1U;) {
        const QString line = lines.readLine().trimmed();
        if (const auto ours = origin.match(line); ours.hasMatch()) {
            const JsonField name =
                JsonField::parse(bytesOf("{\"name\":" + ours.captured(3).toStdString() + '}'));
            exported[ours.captured(1).toInt()] = {.wishedId = static_cast<LabelId>(ours.captured(2).toInt()),
                                                  .name = name.at("name").text()};
        } else if (const auto found = entry.match(line); found.hasMatch()) {
            const auto byte = [&](int group) {
                return static_cast<std::uint8_t>(found.captured(group).toInt());
            };
            const std::string name = found.captured(1).toStdString();
            const auto index = name == "ignored" ? voidIndex : static_cast<std::uint8_t>(list.marks.size());
            list.indices[colourKey({byte(2), byte(3), byte(4), 255})] = index;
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
    QFile labelmap(folder.parent_path() / "labelmap.txt");
    if (folder.filename() != "SegmentationClass" || !labelmap.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    VocList list = readLabelmap(labelmap);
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
