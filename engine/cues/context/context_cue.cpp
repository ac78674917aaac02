// When the context cue applies, and on what grid.
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/cues/context/context.h"

namespace daub {
namespace {

/// How the features are too far from those of the training. Where even neighbours are unlike each other, no
/// label explains any pixel, and the network would give everything to the background.
std::string objectionTo(const Features& features, const DensitySettings& settings) {
    constexpr int mostColours = 4;
    constexpr int mostFeatures = 16;
    constexpr double mostSigmasBetweenNeighbours = 35;
    if (features.colourCount > mostColours) {
        return "the image has more than " + std::to_string(mostColours) + " channels";
    }
    if (features.planes.count() > mostFeatures) {
        return "colour, texture and filters make more than " + std::to_string(mostFeatures) + " features";
    }
    return features.edges.meanGradient <= mostSigmasBetweenNeighbours * settings.sigma
               ? ""
               : "the image is too noisy for the colour tolerance";
}

/// How many working pixels, each way, make one of the grid that the network was trained for.
int fineCellFor(Size working) {
    // A narrow image would have far more voters than its area suggests.
    constexpr int leastSide = 64;
    const Size counted{std::max(working.width, leastSide), std::max(working.height, leastSide)};
    // It was trained on half the reference size each way, and takes a coarser grid better than a finer one.
    const double ratio = 2 * std::sqrt(static_cast<double>(counted.area()) / referenceSize.area());
    return std::max(1, static_cast<int>(ratio + 0.75));
}

std::size_t contextFloats(const Parameters& parameters, Size working, int colours, int features, int labels) {
    if (!parameters.usesContext()) {
        return 0;
    }
    const auto plane = [&](int cell) { return paddedArea(working.coarsened(cell)); };
    const int cell = fineCellFor(working);
    const int finePerLabel =
        PoolEvidenceJob::ChannelCount + 3 * Network::fineStateChannels + FineCuesJob::cueCount + 2 * colours;
    const int coarsePerLabel = PoolEvidenceJob::ChannelCount + 2 * Network::stateChannels +
                               GuessCuesJob::cueCount + 4 * (colours + 1) + 6;
    constexpr std::size_t weights = 1 << 16;
    return plane(1) * (labels + 4) + plane(cell) * (finePerLabel * labels + colours + 2) +
           plane(2 * cell) * (coarsePerLabel * labels + colours + 2 * features + 16) + weights;
}

std::unique_ptr<Cue> prepareContext(const CueScene& scene) {
    return std::make_unique<Context>(scene.backend, scene.features, scene.strokes, *scene.find<Densities>(),
                                     fineCellFor(scene.features.planes.size()) * (scene.isPreview ? 2 : 1));
}

} // namespace

std::string whyNoContext(const Inputs& inputs, const Features* features) {
    const Parameters& parameters = inputs.parameters;
    if (!parameters.context) {
        return {};
    }
    if (inputs.trained) {
        return "the labels were learnt from other images";
    }
    if (!parameters.usesContext()) {
        return parameters.density.alpha == 0   ? "position is ignored"
               : parameters.density.sigma == 0 ? "colour is ignored"
                                               : "edges are ignored";
    }
    return features == nullptr ? std::string() : objectionTo(*features, parameters.density);
}

CueKind contextCue() {
    return {.name = CueName::Context,
            .follows = {CueName::Density},
            .reads = {onParameter<&Parameters::density>,
                      [](const Inputs& before, const Inputs& after) {
                          return before.parameters.usesContext() != after.parameters.usesContext();
                      }},
            .prepare = prepareContext,
            .floatsNeeded = contextFloats,
            .applies = [](const Inputs& inputs, const Features& features, int labels) {
                return inputs.parameters.context && labels >= 2 && whyNoContext(inputs, &features).empty();
            }};
}

} // namespace daub
