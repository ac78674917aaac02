#include "engine/io/project/stroke_files.h"

#include "engine/io/annotations/export.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/annotations/scribbles/label_stack.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/whole_or_page.h"

namespace daub::io {

Strokes readStrokes(const std::filesystem::path& path, const LoadedImage& image,
                    std::span<const LabelInfo> known) {
    const Size size = image.size();
    const ImageLayout layout =
        image.volume ? image.volume->layout() : ImageLayout{{size.width, size.height, 1}};
    if (hasPages(path) && !isVolume(layout)) {
        ScribbleFile file = readScribbleFile(path, size, known);
        return {LabelStore(file.ids), std::move(file.labels), file.background, std::move(file.note)};
    }
    // A slide's overview may have been painted in colours, like any picture.
    if (layout.slices() == 1 && !isLabelStack(path)) {
        ScribbleFile file = readScribbleFile(path, std::nullopt, known);
        return {enlargedToSlide(LabelStore(file.ids), size, path), std::move(file.labels), file.background,
                std::move(file.note)};
    }
    LabelStore ids = readLabelStack(path, layout, image.axes);
    std::vector<LabelInfo> labels = withLabels({known.begin(), known.end()}, ids.labels());
    return {std::move(ids), std::move(labels)};
}

void writeStrokes(const std::filesystem::path& path, const LabelStore& strokes, const LoadedImage& image,
                  const std::vector<LabelInfo>& labels) {
    if (!image.volume) {
        writeLabelMap(path, strokes.toMap());
        return;
    }
    const auto sample = [&strokes](int level, Rect area, int slice) {
        LabelMap ids(area.size());
        strokes.readCoarse(area, level, ids.view(), slice);
        return ids;
    };
    exportFile(path, exportFormat("ome-tiff"),
               {.source = {},
                .stem = {},
                .image = image.image,
                .labels = {},
                .volume = image.volume,
                .tiles = TiledLabels{sample, [] {}}},
               {labels}, {});
}

} // namespace daub::io
