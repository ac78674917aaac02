// What the pipeline hands to a display.
#pragma once

#include "engine/compute/device_raster.h"
#include "engine/cues/cue_name.h"
#include "engine/data/label_store.h"

#include <array>
#include <optional>
#include <vector>

namespace daub {

/// An intermediate quantity that can be shown in place of the photo.
enum class Field { None, Likelihood, SoftSolution, EdgeWeight, Uncertainty };

enum class Delivery {
    Host,  ///< In ordinary memory.
    Device ///< In the back end's memory, for a TextureBridge.
};

/// Colours indexed by label id.
using Palette = std::array<Rgba, labelIdCount>;

struct FrameRequest {
    Field field = Field::None;
    LabelId label = unpainted; ///< Whose likelihood to show.
    Palette palette{};         ///< The soft solution mixes these colours.
    Delivery delivery = Delivery::Host;
    std::optional<CueName> cue = {}; ///< Shows the likelihood by that cue alone, and none if it is not used.
};

/// A grid laid over the image from its top-left corner, each pixel covering `cell` x `cell` of the
/// image's. Depending on the delivery, either `host` or `device` is filled.
template <typename T>
struct Layer {
    int cell = 1;
    Raster<T> host;
    DeviceRaster<T> device;
};

/// A finished copy of the current result. It stays valid, on any thread, whatever the solver does next.
struct Frame {
    std::shared_ptr<Device> device;       ///< Declared first, so that it outlives the layers.
    std::optional<Layer<LabelId>> labels; ///< Missing while there is no result.
    std::optional<Layer<Rgba>> field;     ///< Missing if none was asked for or it is not computed yet.
    LabelAreas areas{};                   ///< In image pixels; estimated while the labels' cell exceeds 1.
};

/// The model's values at one pixel.
struct Probe {
    struct Label {
        LabelId id = unpainted;
        float likelihood = 0; ///< Its probability before the solver.
        float membership = 0; ///< Its share of the soft solution.
    };

    LabelId result = unpainted;
    float edgeWeight = 0;
    std::vector<Label> labels; ///< None for a volume or a slide, where only the result is known.
};

} // namespace daub
