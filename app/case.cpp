#include "app/case.h"

#include "engine/error.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/imprinting.h"
#include "engine/filters/line_strokes.h"
#include "engine/filters/steger.h"
#include "engine/io/file.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"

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
    if (input.scribbles.labels().empty()) {
        throw Error("nothing is painted, and no lines were found to paint");
    }
    return done;
}

} // namespace

void requireNotAnInput(const std::filesystem::path& output, const CaseFiles& files) {
    io::requireDifferentFiles(output, files.image);
    io::requireDifferentFiles(output, files.scribbles);
}

void requireSeparateReport(const std::filesystem::path& report, const CaseFiles& files) {
    requireNotAnInput(report, files);
    if (weakly_canonical(absolute(report)) == weakly_canonical(absolute(files.output))) {
        throw Error("the report and the label map cannot both be " + report.string());
    }
}

CaseInput loadCase(const CaseFiles& files, const FilterChoices& filters) {
    requireNotAnInput(files.output, files);
    filters.banks.requireNoneIs(files.output);
    auto image = std::make_shared<const Image>(io::readImage(files.image));
    Scribbles scribbles(io::readScribbles(files.scribbles, image->size()));
    if (scribbles.labels().empty() && !filters.lineLabel) {
        throw Error("nothing is painted in " + files.scribbles.string() + ": every pixel is 0");
    }
    return {std::move(image), std::move(scribbles)};
}

CaseResult solveCase(Segmenter& segmenter, CaseInput input, const CaseRecipe& recipe) {
    const auto start = std::chrono::steady_clock::now();
    Parameters parameters = recipe.parameters;
    StrokeFiltering filtering = filterStrokes(input, parameters.features.filters, recipe);
    segmenter.setParameters(parameters);
    segmenter.setImage(input.image);
    segmenter.setScribbles(input.scribbles);
    LabelMap labels = segmenter.labels();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {.labels = std::move(labels),
            .painted = input.scribbles.labels(),
            .progress = segmenter.progress(),
            .device = segmenter.device(),
            .notice = segmenter.notice(),
            .filtering = std::move(filtering),
            .seconds = elapsed.count()};
}

std::string summarise(const CaseResult& result) {
    const std::string labels =
        result.painted.size() == 1
            ? "only label " + std::to_string(result.painted[0]) + " is painted, so it fills the image"
            : std::to_string(result.painted.size()) + " labels";
    const std::optional<std::size_t> lines = result.filtering.lines;
    const std::string& notice = result.notice.empty() ? result.filtering.notice : result.notice;
    return labels +
           (lines ? ", " + std::to_string(*lines) + (lines == 1 ? " line" : " lines") + " painted" : "") +
           ", " + std::to_string(std::lround(1000 * result.seconds)) + " ms" +
           (notice.empty() ? "" : ". " + notice);
}

} // namespace daub::app
