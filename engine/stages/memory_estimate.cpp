#include "engine/stages/memory_estimate.h"

#include "engine/cues/cue.h"
#include "engine/filters/filter_features.h"
#include "engine/stages/boundary_refiner.h"

#include <algorithm>

namespace daub {

std::size_t estimateMemory(const Backend& backend, Size image, int channels, const Parameters& parameters,
                           int labels) {
    const FeatureSettings& settings = parameters.features;
    const auto bytePlane = [&](int cell) { return paddedArea(image.coarsened(cell)); };
    const auto floatPlane = [&](int cell) { return bytePlane(cell) * sizeof(float); };
    const int cell = workingCell(image, settings.detail);
    // The cost and two sets of variables.
    constexpr int solverPlanes = 1 + 2 * State::planesPerLabel;
    // All coarser costs together take less than one more.
    constexpr int planesPerLabel = solverPlanes + 1;
    // The texture transforms, gradient, edge weights, strokes, labels and pictures.
    constexpr int sharedPlanes = 16;
    constexpr int framesInFlight = 3;

    std::size_t bytes = backend.readsHostMemory() ? 0 : channels * floatPlane(1);
    const int filterChannels = filterFeatureCount(settings.filters, image);
    const int features =
        channels + textureFeatureCount(settings) + (settings.classifier ? 0 : filterChannels);
    if (settings.classifier) {
        bytes += floatPlane(cell) * bankLayout(channels, false, filterChannels).size();
    }
    bytes += floatPlane(cell) * (features + sharedPlanes + planesPerLabel * labels);
    for (const CueKind& cue : cueKinds()) {
        bytes +=
            sizeof(float) * cue.floatsNeeded(parameters, image.coarsened(cell), channels, features, labels);
    }
    bytes += floatPlane(1) * filterWorkingPlanes(settings.filters, channels);
    bytes += bytePlane(1) * (1 + framesInFlight);
    if (cell > 1) {
        for (const int finer : BoundaryRefiner::finerCells(cell)) {
            bytes += floatPlane(finer) + bytePlane(finer);
        }
        const std::size_t colourForEdges = channels * floatPlane(1);
        const std::size_t patches = std::min<std::size_t>(image.coarsened(patchCore).area() + Atlas::columns,
                                                          BoundaryRefiner::atlasCapacity);
        const int atlasPlanes = 1 + solverPlanes * std::min(labels, TileLabels::capacity);
        bytes += colourForEdges + patches * patchSide * patchSide * sizeof(float) * atlasPlanes;
    }
    return bytes;
}

} // namespace daub
