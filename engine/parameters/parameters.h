// The settings of the model, grouped by the first stage that a change to them invalidates.
#pragma once

#include "engine/base/parameter.h"
#include "engine/compute/formulas/problem.h"
#include "engine/data/objects.h"
#include "engine/data/planes.h"
#include "engine/filters/filter_settings.h"

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace daub {

enum class ColourSpace { Lab, Rgb };
enum class TextureDescriptor { Energy, Window };
enum class SpatialKernel { Round, Stroke, Label };
enum class DistanceTo { OwnLabel, AnyLabel };

/// A set, with a bit for each.
enum class Encoders { None, Dinov2, Sam2, All };

constexpr bool includes(Encoders set, Encoders one) {
    return (static_cast<int>(set) & static_cast<int>(one)) != 0;
}

constexpr Encoders unionOf(Encoders a, Encoders b) {
    return static_cast<Encoders>(static_cast<int>(a) | static_cast<int>(b));
}

struct FeatureSettings {
    bool classifier = false;
    bool autoDetail = false;
    double detail = 0.25;
    ColourSpace colourSpace = ColourSpace::Lab;
    TextureDescriptor texture = TextureDescriptor::Energy;
    int textureLevels = 2;
    int textureRadius = 3;
    int flatten = 0;
    double evenLight = 0;
    FilterSettings filters = {};

    bool operator==(const FeatureSettings&) const = default;
};

struct DensitySettings {
    double sigma = 0.014;
    double beta = 0.135;
    double alpha = 1.7;
    bool autoSigma = false;
    bool autoBeta = false;
    SpatialKernel spatialKernel = SpatialKernel::Round;
    DistanceTo distanceTo = DistanceTo::OwnLabel;
    int samples = 192;
    bool exact = false;

    bool operator==(const DensitySettings&) const = default;
};

/// One label's own kernel widths, which take precedence over the shared or automatic ones.
struct LabelBandwidths {
    std::optional<double> sigma;
    std::optional<double> beta;

    bool operator==(const LabelBandwidths&) const = default;
};

struct EnergySettings {
    double lambda = 430;
    double eta = 0.85;

    bool operator==(const EnergySettings&) const = default;
};

struct SolverSettings {
    double tau = 2;
    Relaxation relaxation = Relaxation::Zach;
    int coarseLevels = 3;
    double tolerance = 0.01;
    double stillness = 0.001;
    int maxIterations = 500;

    bool operator==(const SolverSettings&) const = default;
};

/// How a result becomes objects. No preset has a say in it.
struct ObjectSettings {
    LabelSet split; ///< The labels whose things are separated where they touch.
    ObjectFilter filter;

    bool operator==(const ObjectSettings&) const = default;
};

/// Its own initial values are those of `objects`, and what a project means by a setting that it does not
/// name.
struct Parameters {
    FeatureSettings features;
    bool scaleWithSize = true;
    DensitySettings density;
    std::map<LabelId, LabelBandwidths> perLabel;
    bool context = true;
    Encoders encoders = Encoders::None;
    EnergySettings energy;
    SolverSettings solver;
    ObjectSettings objects = {};

    /// Context rests on position, colour and edges, so it is left out when any of them is to be ignored.
    bool usesContext() const { return context && density.alpha > 0 && density.sigma > 0 && energy.eta > 0; }
    /// The encoders reach the solver by way of the classifier.
    Encoders encodersInUse() const { return features.classifier ? encoders : Encoders::None; }
    bool uses(Encoders encoder) const { return includes(encodersInUse(), encoder); }
    bool operator==(const Parameters&) const = default;
};

struct Preset {
    std::string_view key;
    std::string_view title;
    std::string_view help;
    Parameters parameters;
};

/// The first one is the default.
std::span<const Preset> presets();

struct Filter;

struct ParameterSpec : Parameter<Parameters> {
    const Filter* filter = nullptr; ///< Its key then begins with that filter's and a hyphen.
};

std::span<const ParameterSpec> parameterSpecs();
const ParameterSpec& parameterSpec(std::string_view key);

/// Throws Error for the first value out of range.
void validate(const Parameters& parameters);

} // namespace daub
