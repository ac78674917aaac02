#include "app/case.h"

#include "engine/error.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/imprinting.h"
#include "engine/filters/line_strokes.h"
#include "engine/filters/steger.h"
#include "engine/io/export/solved_item.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"
#include "engine/io/parameters_json.h"
#include "engine/io/project/project_images.h"
#include "engine/wording.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>

namespace daub::app {
namespace {

/// Paints the lines first, so that prototypes can be imprinted from them.
StrokeFiltering filterStrokes(CaseInput& input, FilterSettings& settings, const CaseRecipe& recipe) {
    StrokeFiltering done;
    const FilterChoices& choices = recipe.filters;
    if (!choices.lineLabel && !choices.imprintLabel) {
        return done;
    }
    done.notice = runWithFallback(recipe.backends, [&](Backend& backend) {
        const DeviceRaster<float> grey =
            toGrey(backend, filterInput(backend, *input.image, Contrast::StretchedIfOdd));
        if (choices.lineLabel) {
            const StegerSettings& steger = settings.steger;
            const LineSet found = findLines(backend, stegerMaps(backend, grey.view(), steger).view(), steger);
            input.scribbles = withLinesPainted(input.scribbles, found, steger.sigma, *choices.lineLabel);
            done.lines = found.lines.size();
        }
        if (choices.imprintLabel) {
            Hmax layers(backend, grey.view(), settings.hmax);
            settings.hmax.prototypes = std::make_shared<const FilterBank>(
                imprintFromStrokes(layers, input.scribbles, *choices.imprintLabel, settings.hmax));
            done.prototypes = settings.hmax.prototypes->count();
        }
    });
    if (input.scribbles.labels().empty() && !recipe.model) {
        throw Error("nothing is painted, and no lines were found to paint");
    }
    return done;
}

} // namespace

CaseRecipe::CaseRecipe(const ModelOptions& flags, const OptionalPath& modelFile,
                       const std::filesystem::path& imageFolder)
    : filters(flags.filterChoices()), parameters(modelFile ? Parameters{} : flags.parameters()),
      backends(flags.backends()) {
    if (modelFile) {
        model = std::make_unique<ProjectModel>(*modelFile, imageFolder, flags, backends);
        parameters = model->project().parameters;
    }
}

io::InputFiles CaseRecipe::inputs() const {
    io::InputFiles files = model ? model->files() : io::InputFiles();
    filters.banks.addFilesTo(files);
    return files;
}

std::vector<LabelInfo> CaseRecipe::labels() const {
    const std::vector<LabelInfo> known = model ? model->project().labels : std::vector<LabelInfo>();
    return filters.lineLabel ? withLabels(known, std::array{*filters.lineLabel}) : known;
}

std::string CaseRecipe::fingerprint() const {
    std::string text = DAUB_VERSION + io::parametersAsJson(parameters).dump() + (model ? model->hash() : "");
    for (const std::optional<LabelId>& label : {filters.lineLabel, filters.imprintLabel}) {
        text += ' ' + std::to_string(label.value_or(unpainted));
    }
    for (const OptionalPath& file : {filters.banks.gabors, filters.banks.prototypes}) {
        text += ' ' + io::hashOfFile(file.value_or(""));
    }
    return text;
}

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
    CaseInput input{.image = {}, .scribbles = {}, .labels = known, .ownImage = {}, .note = {}};
    io::parseFile(files.image, [&](io::ByteView file) {
        const int pages = io::countPages(file);
        const int page = pageOf(files, recipe, pages);
        input.image = std::make_shared<const Image>(io::decodeImage(file, page));
        if (recipe.model && files.scribbles.empty()) {
            input.ownImage = recipe.model->find(files.image, io::contentHash(file), page);
        }
        if (pages > 1) {
            input.note = "page " + std::to_string(page + 1) + " of " + std::to_string(pages);
        }
    });
    const Size size = input.image->size();
    if (files.scribbles.empty()) {
        const io::ProjectImage own =
            input.ownImage ? recipe.model->project().images[*input.ownImage] : io::ProjectImage{};
        input.scribbles = own.strokes.decode(size);
        input.frozen = own.frozen.decode(size);
        input.note = joinNotes({input.note, !own.frozen.empty() ? "as it was marked done in the project"
                                            : input.ownImage    ? "with its strokes in the project"
                                                                : ""});
        return input;
    }
    const io::ScribbleFile strokes = io::readScribbleFile(files.scribbles, size, known);
    input.scribbles = Scribbles(strokes.ids);
    if (input.scribbles.labels().empty() && !recipe.filters.lineLabel && !recipe.model) {
        throw Error("nothing is painted in " + files.scribbles.string() + ": every pixel is 0");
    }
    input.labels = strokes.labels;
    input.background = strokes.background;
    input.note = joinNotes({input.note, strokes.note});
    return input;
}

CaseResult solveCase(Segmenter& segmenter, const CaseFiles& files, CaseInput input, const CaseRecipe& recipe,
                     const io::ExportFormat& format) {
    const auto start = std::chrono::steady_clock::now();
    io::ExportItem item{.source = absolute(files.image),
                        .stem = files.image.stem().string(),
                        .image = input.image,
                        .labels = {}};
    if (!input.frozen.labels().empty()) {
        return {.item = io::withFrozenResult(std::move(item), input.frozen, format),
                .scribbles = input.scribbles,
                .ids = input.frozen.labels(),
                .device = segmenter.device(),
                .note = std::move(input.note)};
    }
    Parameters parameters = recipe.parameters;
    StrokeFiltering filtering = filterStrokes(input, parameters.features.filters, recipe);
    const std::shared_ptr<const Appearance> appearance =
        recipe.model ? recipe.model->appearanceFor(input.ownImage) : nullptr;
    segmenter.setParameters(parameters);
    segmenter.setImage(input.image);
    segmenter.setAppearance(appearance);
    segmenter.setScribbles(input.scribbles);
    item = io::withResult(std::move(item), segmenter, format);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {.item = std::move(item),
            .scribbles = input.scribbles,
            .ids = withLabelsOf(appearance.get(), input.scribbles.labels()),
            .progress = segmenter.progress(),
            .device = segmenter.device(),
            .notice = segmenter.notice(),
            .whyNoContext = segmenter.whyNoContext(),
            .filtering = std::move(filtering),
            .note = std::move(input.note),
            .seconds = elapsed.count()};
}

std::string summarise(const CaseResult& result, const io::ExportNotes& notes) {
    const std::string labels = result.ids.size() == 1 ? "only label " + std::to_string(result.ids[0]) +
                                                            " is painted, so it fills the image"
                                                      : std::to_string(result.ids.size()) + " labels";
    const std::optional<std::size_t> lines = result.filtering.lines;
    const std::string remarks = joinNotes({result.note, joinNotes(notes)});
    const std::string& notice = result.notice.empty() ? result.filtering.notice : result.notice;
    return labels +
           (lines ? ", " + std::to_string(*lines) + (lines == 1 ? " line" : " lines") + " painted" : "") +
           (remarks.empty() ? "" : " (" + remarks + ")") + ", " +
           std::to_string(std::lround(1000 * result.seconds)) + " ms" + (notice.empty() ? "" : ". " + notice);
}

} // namespace daub::app
