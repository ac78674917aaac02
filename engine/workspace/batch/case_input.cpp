#include "engine/workspace/batch/case_input.h"

#include "engine/base/wording.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/images/image_file.h"

namespace daub {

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

CaseInput loadCase(const CaseFiles& files, const CaseRecipe& recipe, const std::vector<LabelInfo>& known) {
    CaseInput input{.loaded = {}, .scribbles = {}, .labels = known, .ownImage = {}, .note = {}};
    io::parseFile(files.image, [&](io::ByteView file) {
        io::ImageFile source(file);
        const int pages = source.depth();
        const int page = pageOf(files, recipe, pages);
        input.loaded = {std::make_shared<const Image>(source.read(0, {page})), {}, pages};
        if (recipe.model && files.scribbles.empty()) {
            input.loaded.hash = io::contentHash(file);
            input.ownImage = recipe.model->find(files.image, input.loaded.hash, page);
        }
        if (pages > 1) {
            input.note = "page " + std::to_string(page + 1) + " of " + std::to_string(pages);
        }
    });
    const Size size = input.loaded.image->size();
    if (files.scribbles.empty()) {
        const io::ProjectImage own =
            input.ownImage ? recipe.model->project().images[*input.ownImage] : io::ProjectImage{};
        input.scribbles = own.strokes.decode(size);
        input.note = joinNotes({input.note, !own.frozen.empty() ? "as it was marked done in the project"
                                            : input.ownImage    ? "with its strokes in the project"
                                                                : ""});
        return input;
    }
    const io::ScribbleFile strokes = io::readScribbleFile(files.scribbles, size, known);
    input.scribbles = LabelStore(strokes.ids);
    if (input.scribbles.labels().empty() && !recipe.filters.lineLabel && !recipe.model) {
        throw Error("nothing is painted in " + files.scribbles.string() + ": every pixel is 0");
    }
    input.labels = strokes.labels;
    input.background = strokes.background;
    input.note = joinNotes({input.note, strokes.note});
    return input;
}

} // namespace daub
