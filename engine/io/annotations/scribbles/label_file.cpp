#include "engine/io/annotations/scribbles/label_file.h"

#include "engine/base/wording.h"
#include "engine/io/annotations/scribbles/colours.h"
#include "engine/io/annotations/scribbles/label_lists.h"
#include "engine/io/annotations/scribbles/label_stack.h"
#include "engine/io/annotations/scribbles/mark_ids.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/png.h"

namespace daub::io {
namespace {

Marks readMarks(const std::filesystem::path& path, std::optional<Size> imageSize) {
    return parseFile(path, [&](ByteView file) {
        const ImageFile source(file);
        if (const int pages = source.pages(); pages > 1) {
            throw Error("it has " + std::to_string(pages) +
                        " pages, but labels must be in one; flatten its layers, or save one page");
        }
        StoredImage stored = source.stored(0, Intent::Numbers);
        const Size size = stored.size();
        const bool staleTag = stored.orientation.turn && size.width != size.height && size == imageSize;
        const Orientation orientation = staleTag ? Orientation{} : stored.orientation;
        const MarkList exported = exportedLabelsOf(path);
        stored.whiteIsAnId =
            stored.whiteIsAnId || std::ranges::any_of(exported, [](const auto& entry) {
                return entry.first == 255 || isOffWhite(entry.second.colour.value_or(Rgba{}));
            });
        std::optional<Marks> voc = vocMarksIn(path, stored);
        Marks marks = voc ? std::move(*voc) : marksIn(std::move(stored));
        for (auto& [value, mark] : marks.list) {
            const auto named = exported.find(std::max(mark.id, mark.wishedId));
            mark = named == exported.end() ? mark : named->second;
        }
        marks.pixels = upright(std::move(marks.pixels), orientation);
        return marks;
    });
}

LabelId backgroundAmong(const MarkList& marks) {
    const auto found =
        std::ranges::find_if(marks, [](const auto& entry) { return entry.second.isBackground; });
    return found == marks.end() ? unpainted : found->second.id;
}

} // namespace

ScribbleFile readScribbleFile(const std::filesystem::path& path, std::optional<Size> imageSize,
                              std::span<const LabelInfo> known) {
    Marks marks = readMarks(path, imageSize);
    if (const Size size = marks.pixels.size(); imageSize && size != *imageSize) {
        const bool turned = size == Size{imageSize->height, imageSize->width};
        throw Error("the sizes differ: " + path.string() + " is " + describe(size) + " but the image is " +
                    describe(*imageSize) +
                    (turned ? "; if the image has an EXIF orientation, it was turned upright, so turn the "
                              "scribbles likewise"
                            : ""));
    }
    const std::string note = withContext("cannot read " + path.string(), [&] {
        return numberMarks(marks.list, known, NumberingScope::Alone);
    });
    ScribbleFile file{std::move(marks.pixels), withMarks({known.begin(), known.end()}, marks.list),
                      backgroundAmong(marks.list), joinNotes({note, marks.note})};
    std::array<LabelId, labelIdCount> idOf{};
    for (const auto& [value, mark] : marks.list) {
        idOf[value] = mark.id;
    }
    std::ranges::for_each(file.ids.values(), [&](LabelId& value) { value = idOf[value]; });
    return file;
}

FileLabels labelsOfFiles(std::span<const std::filesystem::path> paths, std::vector<LabelInfo> known) {
    std::vector<MarkList> lists;
    for (const std::filesystem::path& path : paths) {
        try {
            if (isLabelStack(path)) {
                const std::vector<LabelId> ids = idsInLabelStack(path);
                known = withLabels(std::move(known), ids);
                continue;
            }
            lists.push_back(readMarks(path, std::nullopt).list);
        } catch (const Error&) {
            continue;
        }
        // The ids that any file fixes come first, so that no colour takes them.
        MarkList fixed = lists.back();
        std::erase_if(fixed, [](const auto& entry) { return entry.second.id == unpainted; });
        known = withMarks(std::move(known), fixed);
    }
    LabelId background = unpainted;
    for (MarkList& marks : lists) {
        numberMarks(marks, known, NumberingScope::Batch);
        known = withMarks(std::move(known), marks);
        background = std::max(background, backgroundAmong(marks));
    }
    return {std::move(known), background};
}

void writeLabelMap(const std::filesystem::path& path, const LabelMap& labels) {
    PendingFile(path, encodeLabelPng(labels)).commit();
}

} // namespace daub::io
