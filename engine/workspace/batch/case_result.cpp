#include "engine/workspace/batch/case_result.h"

#include "engine/base/wording.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/filters/steger/line_strokes.h"
#include "engine/filters/steger/steger.h"
#include "engine/io/images/image_folder.h"

#include <chrono>
#include <cmath>

namespace daub {
namespace {

/// Paints the lines first, so that prototypes can be imprinted from them.
StrokeFiltering filterStrokes(CaseInput& input, FilterSettings& settings, const CaseRecipe& recipe) {
    StrokeFiltering done;
    const FilterChoices& choices = recipe.filters;
    if (!choices.lineLabel && !choices.imprintLabel) {
        return done;
    }
    if (input.loaded.volume) {
        throw Error("the filters take pictures, and no volume or slide");
    }
    done.notice = runWithFallback(recipe.backends, [&](Backend& backend) {
        const DeviceRaster<float> grey =
            toGrey(backend, filterInput(backend, *input.loaded.image, Contrast::StretchedIfOdd));
        if (choices.lineLabel) {
            const auto& steger = settings.of<StegerSettings>();
            const LineSet found = findLines(backend, stegerMaps(backend, grey.view(), steger).view(), steger);
            input.scribbles = withLinesPainted(input.scribbles, found, steger.sigma, *choices.lineLabel);
            done.lines = found.lines.size();
        }
        if (choices.imprintLabel) {
            Hmax layers(backend, grey.view(), settings.of<HmaxSettings>());
            settings.of<HmaxSettings>().prototypes = std::make_shared<const FilterBank>(imprintFromStrokes(
                layers, input.scribbles, *choices.imprintLabel, settings.of<HmaxSettings>()));
            done.prototypes = settings.of<HmaxSettings>().prototypes->count();
        }
    });
    if (input.scribbles.labels().empty() && !recipe.model) {
        throw Error("nothing is painted, and no lines were found to paint");
    }
    return done;
}

/// Empty unless one that is for pictures alone has been changed.
std::string noteOnIdleParameters(const Parameters& parameters) {
    std::vector<std::string_view> keys;
    for (const ParameterSpec& spec : parameterSpecs()) {
        const auto isUsual = [&](const Preset& preset) {
            return spec.get(preset.parameters) == spec.get(parameters);
        };
        if (!affectsVolumes(spec) && spec.key != "encoders" && std::ranges::none_of(presets(), isUsual)) {
            keys.push_back(spec.key);
        }
    }
    return keys.empty() ? "" : "a volume or a slide has no use for " + listOfChoices(keys);
}

} // namespace

CaseResult solveCase(Workspace& workspace, const CaseFiles& files, CaseInput input, const CaseRecipe& recipe,
                     Extras extras, const Monitor& monitor) {
    const auto start = std::chrono::steady_clock::now();
    if (input.ownImage) {
        workspace.show(*input.ownImage, input.loaded);
    } else {
        workspace.showOther(input.loaded.image, input.scribbles, input.loaded.volume);
    }
    const bool isFrozen = workspace.isFrozen() || workspace.hasImport();
    Parameters parameters = recipe.parameters;
    StrokeFiltering filtering =
        isFrozen ? StrokeFiltering() : filterStrokes(input, parameters.features.filters, recipe);
    workspace.adjustParameters(parameters);
    extras.tile = recipe.volumes.tile;
    auto [labels, soft, objects, tiles] = workspace.result(extras, monitor, &input.scribbles);
    const VolumeSegmenter& inVolume = workspace.volumeSegmenter();
    const bool isVolume = workspace.volume() != nullptr;
    const Segmenter& segmenter = workspace.segmenter();
    std::vector<LabelId> ids = isVolume   ? inVolume.inputs().labels()
                               : isFrozen ? LabelStore(labels).labels()
                                          : segmenter.inputs().labels();
    CaseResult result{.item = {absolute(files.image),
                               io::stemOf(files.image),
                               1,
                               input.loaded.image,
                               std::move(labels),
                               std::move(soft),
                               {},
                               std::move(objects),
                               workspace.retouch()->band,
                               recipe.pixelSize ? recipe.pixelSize : workspace.pixelSize(),
                               input.ownImage || !input.scribbles.labels().empty(),
                               workspace.volume(),
                               std::move(tiles)},
                      .scribbles = input.scribbles,
                      .ids = std::move(ids),
                      .device = isVolume ? inVolume.device() : segmenter.device(),
                      .filtering = std::move(filtering),
                      .note = std::move(input.note)};
    if (isVolume) {
        result.progress = inVolume.progress();
        result.notice = inVolume.notice();
        result.note =
            joinNotes({result.note, inVolume.heedsPosition() ? "each label kept near its strokes" : "",
                       noteOnIdleParameters(parameters)});
    } else if (!isFrozen) {
        result.progress = segmenter.progress();
        result.notice = segmenter.notice();
        result.whyNoContext = segmenter.whyNoContext();
        result.strangeness = segmenter.strangeness();
    }
    if (!isFrozen) {
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return result;
}

std::string summarise(const CaseResult& result, const io::ExportNotes& notes) {
    const std::string labels = result.ids.size() == 1 ? "only label " + std::to_string(result.ids[0]) +
                                                            " is painted, so it fills the image"
                                                      : std::to_string(result.ids.size()) + " labels";
    const std::optional<std::size_t> lines = result.filtering.lines;
    const std::string remarks =
        joinNotes({result.isDoubtful() ? "doubtful: it is unlike the painted images" : "", result.note,
                   joinNotes(notes)});
    const std::string& notice = result.notice.empty() ? result.filtering.notice : result.notice;
    return labels + (lines ? ", " + counted(*lines, "line") + " painted" : "") +
           (remarks.empty() ? "" : " (" + remarks + ")") + ", " +
           std::to_string(std::lround(1000 * result.seconds)) + " ms" + (notice.empty() ? "" : ". " + notice);
}

} // namespace daub
