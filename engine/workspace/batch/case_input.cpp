#include "engine/workspace/batch/case_input.h"

#include "engine/base/wording.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/annotations/scribbles/label_stack.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/images/image_file.h"
#include "engine/io/project/stroke_files.h"

namespace daub {
namespace {

void loadPage(CaseInput& input, const CaseFiles& files, const CaseRecipe& recipe) {
    io::parseFile(files.image, [&](io::ByteView file) {
        const io::ImageFile source(file);
        const int pages = source.pages();
        const int page = pageOf(files, recipe, pages);
        input.loaded = {std::make_shared<const Image>(source.read(page)), {}, pages};
        if (recipe.model && files.scribbles.empty()) {
            input.loaded.hash = io::contentHash(file);
            input.ownImage = recipe.model->find(files.image, input.loaded.hash, page);
        }
        if (pages > 1) {
            input.note = "page " + std::to_string(page + 1) + " of " + std::to_string(pages);
        }
    });
}

void loadWhole(CaseInput& input, const io::ProjectImage& entry, const CaseFiles& files,
               const CaseRecipe& recipe) {
    io::LoadedImage& loaded = input.loaded = files.page            ? io::loadSlice(entry, *files.page)
                                             : recipe.volumes.tile ? io::loadVolume(entry)
                                                                   : io::loadImage(entry);
    if (recipe.model && files.scribbles.empty() && !files.page) {
        input.ownImage = recipe.model->find(files.image, loaded.hash, 0);
    }
    if (!loaded.volume) {
        input.note =
            files.page ? "page " + std::to_string(*files.page + 1) + " of " + std::to_string(loaded.pageCount)
                       : "";
        return;
    }
    if (const std::optional<Calibration>& pixel = recipe.pixelSize; pixel && !entry.spacing) {
        if (loaded.volume->layout().extent.z > 1) {
            throw Error("a volume takes --spacing Z,Y,X in place of --pixel-size");
        }
        loaded.volume = std::make_shared<const Volume>(loaded.volume->withSpacing(
            Spacing{{pixel->pixelWidth, pixel->pixelHeight, pixel->pixelWidth}, pixel->unit}));
    }
    const ImageLayout& layout = loaded.volume->layout();
    input.note =
        joinNotes({"as " + loaded.axes,
                   layout.extent.z > 1 && !layout.spacing ? "with cubic voxels, for want of --spacing" : ""});
}

} // namespace

int pageOf(const CaseFiles& files, const CaseRecipe& recipe, int pageCount) {
    if (files.page || !recipe.model || pageCount == 1) {
        return files.page.value_or(0);
    }
    const std::set<int> painted = recipe.model->paintedPages();
    if (painted.size() > 1 && !painted.contains(0)) {
        throw Error("the model was painted on several pages; choose one with --page");
    }
    return *painted.begin();
}

std::optional<io::ProjectImage> wholeEntryOf(const CaseFiles& files, const CaseRecipe& recipe) {
    io::ProjectImage entry{
        .path = files.image, .axes = recipe.volumes.axes, .spacing = recipe.volumes.spacing};
    const std::span<const io::ProjectImage> taught =
        recipe.model ? recipe.model->project().images : std::span<const io::ProjectImage>();
    for (const io::ProjectImage& own : taught) {
        if (io::isSameFile(own.path, files.image)) {
            entry.axes = entry.axes.empty() && !files.page ? own.axes : entry.axes;
            entry.spacing = entry.spacing ? entry.spacing : own.spacing;
        }
    }
    if (io::isReadWhole(entry)) {
        return entry;
    }
    if (files.page) {
        return std::nullopt;
    }
    const bool hasStack = files.scribbles.empty()
                              ? std::ranges::any_of(taught, &io::ProjectImage::isPaintedVolume)
                              : io::isLabelStack(files.scribbles);
    if (hasStack || recipe.volumes.tile) {
        const io::ArraySource source(files.image);
        if (io::unnamedAxes(source.description()) > 1) {
            throw Error(io::whyAxesAreNeeded(files.image, source.description()));
        }
        if (io::isVolume(source.layout()) || recipe.volumes.tile) {
            entry.axes = source.axes();
            return entry;
        }
    }
    // A model that was painted on pages knows single channels.
    const bool joinsChannels = !recipe.model || std::ranges::any_of(taught, io::isReadWhole);
    entry.axes =
        io::axesToReadWhole(files.image, joinsChannels ? io::Joining::Channels : io::Joining::Nothing);
    return entry.axes.empty() ? std::nullopt : std::optional(entry);
}

bool isVolumeCase(const CaseFiles& files, const CaseRecipe& recipe) try {
    const std::optional<io::ProjectImage> entry = files.page ? std::nullopt : wholeEntryOf(files, recipe);
    return entry && (recipe.volumes.tile || io::isVolume(io::ArraySource(entry->path, entry->axes).layout()));
} catch (const Error&) {
    return false;
}

CaseInput loadCase(const CaseFiles& files, const CaseRecipe& recipe, const std::vector<LabelInfo>& known) {
    CaseInput input{.loaded = {}, .scribbles = {}, .labels = known, .ownImage = {}, .note = {}};
    if (const std::optional<io::ProjectImage> entry = wholeEntryOf(files, recipe)) {
        loadWhole(input, *entry, files, recipe);
    } else {
        loadPage(input, files, recipe);
    }
    if (files.scribbles.empty()) {
        const io::ProjectImage own =
            input.ownImage ? recipe.model->project().images[*input.ownImage] : io::ProjectImage{};
        input.scribbles = own.strokes.decode(input.loaded.size(), input.loaded.slices());
        input.note = joinNotes({input.note, !own.frozen.empty() ? "as it was marked done in the project"
                                            : input.ownImage    ? "with its strokes in the project"
                                                                : ""});
        return input;
    }
    const io::Strokes strokes = io::readStrokes(files.scribbles, input.loaded, known);
    input.scribbles = strokes.ids;
    if (input.scribbles.labels().empty() && !recipe.filters.lineLabel && !recipe.model) {
        throw Error("nothing is painted in " + files.scribbles.string() + ": every pixel is 0");
    }
    input.labels = strokes.labels;
    input.background = strokes.background;
    input.note = joinNotes({input.note, strokes.note});
    return input;
}

} // namespace daub
