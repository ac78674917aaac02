#pragma once

#include "engine/cues/trained_model.h"

namespace daub {

/// A snapshot of all that a result depends on. Copies are cheap.
struct Inputs {
    std::shared_ptr<const Image> image = {};
    LabelStore strokes = {}; ///< Of the image's size.
    Parameters parameters = {};
    /// From other images; may be null. Its labels join the painted ones, whose strokes add to it and still
    /// bind.
    std::shared_ptr<const TrainedModel> trained = {};
    /// Of the image. While it is null, the built-in cues decide alone.
    std::shared_ptr<const Embeddings> embeddings = {};

    std::vector<LabelId> labels() const { return withLabelsOf(trained.get(), strokes.labels()); }
};

/// Tells whether something that a stage or a cue reads differs between two snapshots.
using Dependency = bool (*)(const Inputs& before, const Inputs& after);

/// On the member that the path leads to.
template <auto... Path>
bool onInput(const Inputs& before, const Inputs& after) {
    return (before.*....*Path) != (after.*....*Path);
}

template <auto... Path>
constexpr Dependency onParameter = onInput<&Inputs::parameters, Path...>;

/// The side of the working grid, relative to the size that the parameters' lengths are meant for.
inline double lengthScale(const Parameters& parameters, Size working) {
    return parameters.scaleWithSize ? std::sqrt(static_cast<double>(working.area()) / referenceSize.area())
                                    : 1;
}

} // namespace daub
