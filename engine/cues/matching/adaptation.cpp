#include "engine/cues/matching/adaptation.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/constants.h"
#include "engine/cues/resolution.h"

#include <algorithm>

namespace daub {
namespace {

template <typename T>
std::vector<const T*> addressesOf(const std::vector<T>& values) {
    std::vector<const T*> addresses(values.size());
    std::ranges::transform(values, addresses.begin(), [](const T& value) { return &value; });
    return addresses;
}

void exposeExamples(Raster<float>& row, const Exposure& exposure, const FeatureBank& bank) {
    for (int plane = 0; plane < row.count(); ++plane) {
        for (float& value : std::span(row.view().row(0, plane), row.size().area())) {
            value = exposure.apply(bank.layout[plane], value);
        }
    }
}

void exposeSamples(Raster<float>& row, const Exposure& exposure, const Features& features,
                   TextureDescriptor texture) {
    const float gain = exposure.gains[0];
    for (int plane = 0; plane < row.count(); ++plane) {
        for (float& value : std::span(row.view().row(0, plane), row.size().area())) {
            if (plane < features.colourCount) {
                value = exposure.apply(features.bank.layout[plane], value);
            } else if (texture == TextureDescriptor::Window) {
                value *= gain;
            } else {
                value = std::log(gain * greater(std::exp(value) - model::textureFloor, 0.0F) +
                                 model::textureFloor);
            }
        }
    }
}

} // namespace

Adaptation adaptModel(Backend& backend, Features& features, const Inputs& inputs) {
    const TrainedModel& trained = *inputs.trained;
    const Survey survey = surveyOf(backend, features, inputs.image->form());
    const Comparison comparison(trained, survey);
    if (comparison.light) {
        relight(backend, features, survey, *comparison.light);
    }
    const auto count = static_cast<int>(comparison.lessons.size());
    std::vector<TrainedModel> parts(count);
    std::vector<Examples> examples(count);
    const int perLabel = examplesPerLabel(trained.samples.size());
    forEachIndex(count, [&](int index) {
        const Lesson& lesson = *comparison.lessons[index];
        parts[index].samples = lesson.samples;
        for (auto& [label, samples] : parts[index].samples) {
            exposeSamples(samples, comparison.exposures[index], features, inputs.parameters.features.texture);
        }
        examples[index] = joinExamples(std::array{&lesson.examples}, greater(32, 2 * perLabel / count));
        exposeExamples(examples[index].bank, comparison.exposures[index], features.bank);
    });
    // SAM's features also tell where a pixel lies, and one image cannot tell that apart from looks.
    if (count == 1 && !examples.front().dinov2.empty()) {
        examples.front().sam = {};
    }

    TrainedModel adapted = mergeModels(addressesOf(parts), inputs.parameters);
    adapted.lessons = {
        std::make_shared<const Lesson>(Lesson{{}, joinExamples(addressesOf(examples), 2 * perLabel), {}})};
    return {std::make_shared<const TrainedModel>(std::move(adapted)), comparison.strangeness};
}

Parameters effectiveParameters(const Inputs& inputs) {
    DetailGauge gauge(*inputs.image);
    return effectiveParameters(inputs, gauge);
}

Parameters effectiveParameters(const Inputs& inputs, DetailGauge& gauge) {
    const auto& [image, strokes, parameters, trained, embeddings] = inputs;
    if (trained) {
        return withCell(parametersFor(*trained, parameters), *image, trained->samples.size(), trained->cell);
    }
    const double detail = parameters.features.detail;
    const int usualCell = workingCell(image->size(), detail);
    const bool mayRefine = parameters.features.autoDetail && usualCell > 1;
    return withCell(parameters, *image, strokes.labels().size(),
                    mayRefine ? gauge.need(strokes, usualCell).cell(detail) : std::nullopt);
}

} // namespace daub
