#include "engine/workspace/batch/report.h"

#include "engine/io/project/parameters_json.h"

#include <nlohmann/json.hpp>

namespace daub {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
void addIfGiven(Json& json, const char* key, const std::optional<T>& value) {
    if (value) {
        json[key] = *value;
    }
}

Json parametersAsJson(Parameters parameters, const FilterChoices& filters) {
    parameters.encoders = parameters.encodersInUse();
    Json json = io::parametersAsJson(parameters);
    addIfGiven(json, "steger-strokes", filters.lineLabel);
    addIfGiven(json, "hmax-imprint-label", filters.imprintLabel);
    addIfGiven(json, "hmax-prototypes", filters.banks.prototypes);
    addIfGiven(json, "hmax-gabors", filters.banks.gabors);
    return json;
}

Json labelsAsJson(const CaseResult& result) {
    LabelAreas areas{};
    for (const LabelId id : result.item.labels.values()) {
        ++areas[id];
    }
    Json json = Json::array();
    for (const LabelId id : result.ids) {
        json.push_back(result.item.tiles ? Json{{"id", id}} : Json{{"id", id}, {"area", areas[id]}});
    }
    return json;
}

const char* nameOf(StopReason reason) {
    return reason == StopReason::GapClosed     ? "gap"
           : reason == StopReason::LabelsStill ? "still"
                                               : "iteration-limit";
}

Json scoreAsJson(const Score& score) {
    return {{"dice", score.dice}, {"iou", score.iou}, {"boundary", score.boundary}};
}

void addObjectScore(Json& json, const std::optional<ObjectScore>& score) {
    if (score) {
        json.update({{"object-f1", score->f1},
                     {"count-error", score->countError},
                     {"objects", score->found},
                     {"true-objects", score->expected}});
    }
}

Json correctionAsJson(const Correction& correction) {
    Json json{{"x", correction.pixel.x}, {"y", correction.pixel.y}, {"label", correction.label}};
    json.update(scoreAsJson(correction.score));
    addIfGiven(json, "claimed", correction.effect.claimed);
    json["spoiled"] = correction.effect.spoiled;
    json["seconds"] = correction.seconds;
    return json;
}

} // namespace

void requireSeparateReport(const std::filesystem::path& report, const std::filesystem::path& output,
                           const io::InputFiles& inputs, const std::string& kind) {
    inputs.requireNoneIs(report);
    if (weakly_canonical(absolute(report)) == weakly_canonical(absolute(output))) {
        throw Error("the report and the " + kind + " cannot both be " + report.string());
    }
}

Report::Report(const CaseRecipe& recipe)
    : mJson(std::make_unique<Json>(Json{{"version", DAUB_VERSION},
                                        {"parameters", parametersAsJson(recipe.parameters, recipe.filters)},
                                        {"cases", Json::array()}})) {
    if (recipe.model) {
        (*mJson)["model"] = recipe.model->file().string();
    }
}

Report::~Report() = default;

void Report::add(const CaseFiles& files, const CaseResult& result) {
    const Progress& progress = result.progress;
    const ImageLayout layout = result.item.layout();
    Json& json = (*mJson)["cases"].emplace_back(Json{
        {"image", files.image.string()},
        {"scribbles", files.scribbles.string()},
        {"output", files.output.string()},
        {"width", layout.extent.x},
        {"height", layout.extent.y},
        {"labels", labelsAsJson(result)},
        {"backend", result.device->kind() == BackendKind::Cuda ? "cuda" : "cpu"},
        {"device", result.device->deviceName()},
        {"iterations", progress.iterations},
        {"energy", progress.history.empty() ? Json() : Json(progress.history.back().energy)},
        {"gap", progress.history.empty() ? Json() : Json(progress.history.back().gap)},
        {"stopped", nameOf(progress.stopReason)},
        {"seconds", result.seconds},
    });
    if (result.item.volume) {
        json.update({{"depth", layout.extent.z}, {"frames", layout.frames}});
    }
    if (files.output.empty()) {
        json.erase("output");
    }
    if (!result.whyNoContext.empty()) {
        json["without-context"] = result.whyNoContext;
    }
    if (result.strangeness) {
        json["strangeness"] = *result.strangeness;
        json["doubtful"] = result.isDoubtful();
    }
    addIfGiven(json, "lines", result.filtering.lines);
    addIfGiven(json, "prototypes", result.filtering.prototypes);
}

void Report::addFailure(const CaseFiles& files, const std::string& problem) {
    (*mJson)["cases"].push_back({{"image", files.image.string()}, {"error", problem}});
}

void Report::addSkipped(const CaseFiles& files) {
    (*mJson)["cases"].push_back({{"image", files.image.string()}, {"skipped", true}});
}

void Report::addScores(const std::filesystem::path& truth, const Evaluation& evaluation) {
    Json& json = (*mJson)["cases"].back();
    json["truth"] = truth.string();
    json.update(scoreAsJson(evaluation.first));
    addObjectScore(json, evaluation.objects);
    json["corrections"] = Json::array();
    for (const Correction& correction : evaluation.corrections) {
        json["corrections"].push_back(correctionAsJson(correction));
    }
}

void Report::addOverall(const Json& settings, const Overall& overall) {
    (*mJson)["settings"] = settings;
    Json& json = (*mJson)["overall"] = {{"cases", overall.cases}};
    if (overall.cases == 0) {
        return;
    }
    json.update(scoreAsJson(overall.first));
    addObjectScore(json, overall.objects);
    json["seconds"] = overall.seconds;
    if (const std::optional<CorrectionMeans>& means = overall.corrections) {
        json["corrections"] = {{"count", means->count},        {"dice", means->dice},
                               {"lowering", means->lowering},  {"clearly-lowering", means->clearlyLowering},
                               {"on-errors", means->onErrors}, {"claimed", means->claimed},
                               {"spoiled", means->spoiled},    {"seconds", means->seconds}};
    }
}

io::Bytes Report::ofSingleCase() const {
    Json json = *mJson;
    json.erase("cases");
    json.update(mJson->at("cases").front());
    return io::jsonBytes(json, 2);
}

io::Bytes Report::ofBatch() const {
    return io::jsonBytes(*mJson, 2);
}

} // namespace daub
