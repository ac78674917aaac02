#include "engine/parameters/parameters.h"

#include "engine/base/error.h"
#include "engine/filters/filter.h"

#include <algorithm>
#include <array>

namespace daub {
namespace {

template <auto... Path>
ParameterSpec bind(ParameterDeclaration declaration) {
    return {declareAt<Parameters>(
        [](auto& all) -> auto& { return (all.*....*Path); }, std::move(declaration))};
}

ParameterSpec bindFilter(const Filter& filter, const Parameter<FilterSettings>& own) {
    return {{static_cast<const ParameterDeclaration&>(own),
             [&own](const Parameters& all) { return own.get(all.features.filters); },
             [&own](Parameters& all, double value) { own.set(all.features.filters, value); }},
            &filter};
}

std::vector<ParameterSpec> declareModelParameters() {
    constexpr auto features = &Parameters::features;
    constexpr auto density = &Parameters::density;
    constexpr auto energy = &Parameters::energy;
    constexpr auto solver = &Parameters::solver;
    // clang-format off
    return {
        bind<energy, &EnergySettings::lambda>({
            .key = "lambda", .title = "Smoothness",
            .help = "Higher values give shorter, smoother boundaries; lower ones keep small regions.",
            .minimum = 0.1, .maximum = 10000, .logarithmic = true, .advanced = false}),
        bind<energy, &EnergySettings::eta>({
            .key = "eta", .title = "Edge attraction",
            .help = "How strongly boundaries are drawn to edges in the image; 0 ignores edges.",
            .minimum = 0, .maximum = 10, .advanced = false}),
        bind<density, &DensitySettings::sigma>({
            .key = "sigma", .title = "σ colour",
            .help = "How far a colour may differ from a painted one and still match; 0 ignores colour.",
            .minimum = 0.001, .maximum = 2, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bind<density, &DensitySettings::beta>({
            .key = "beta", .title = "β texture",
            .help = "How far a texture may differ from a painted one and still match; 0 ignores texture.",
            .minimum = 0.01, .maximum = 10, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bind<density, &DensitySettings::alpha>({
            .key = "alpha", .title = "Stroke reach",
            .help = "Lower values trust only the nearest strokes, higher ones all of a label's; "
                    "0 ignores position.",
            .minimum = 0.05, .maximum = 50, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        bind<&Parameters::context>({
            .key = "context", .title = "Use context",
            .help = "Also judge a pixel by what it is connected to and by the regions found so far. It is left "
                    "out while position, colour or edges are ignored, with many channels, and in heavy noise.",
            .advanced = false}),
        bind<features, &FeatureSettings::classifier>({
            .key = "classifier", .title = "Use classifier",
            .help = "Also learn the labels' looks from filters at many scales, and let a network decide where "
                    "looks count and where position does.",
            .advanced = false}),
        bind<&Parameters::encoders>({
            .key = "encoders", .title = "Pretrained encoders",
            .help = "Which downloaded models help the classifier. New work starts with all that are installed.",
            .advanced = false,
            .choices = {{"none", "None"}, {"dinov2", "DINOv2"}, {"sam2", "SAM 2.1"}, {"all", "Both"}}}),
        bind<solver, &SolverSettings::tau>({
            .key = "tau", .title = "τ step",
            .help = "The solver's primal step. Every value is stable and heads for the same solution, but "
                    "far from the default the solver is slow and may stop short of it.",
            .minimum = 0.05, .maximum = 100, .logarithmic = true, .advanced = false}),
        bind<solver, &SolverSettings::relaxation>({
            .key = "relaxation", .title = "Relaxation",
            .help = "How boundary length is measured where three or more labels meet. Chambolle's is the "
                    "tightest, and its time grows with the square of the number of labels.",
            .choices = {{"zach", "Zach"}, {"lellmann", "Lellmann"}, {"chambolle", "Chambolle"}}}),
        bind<features, &FeatureSettings::detail>({
            .key = "detail", .title = "Detail (megapixels)",
            .help = "Larger images are solved at about this size and their boundaries then refined. Raise "
                    "it to keep tiny structures; 0 always solves at full size.",
            .minimum = 0.01, .maximum = 250, .zeroTurnsOff = true, .logarithmic = true}),
        bind<features, &FeatureSettings::autoDetail>({
            .key = "auto-detail", .title = "Automatic detail",
            .help = "Solve at a larger size, of up to about 6 megapixels, if something painted would be too small."}),
        bind<&Parameters::scaleWithSize>({
            .key = "scale-with-size", .title = "Scale with image size",
            .help = "Measure lengths against the image's size, as suits photos, rather than in pixels."}),
        bind<features, &FeatureSettings::colourSpace>({
            .key = "colour-space", .title = "Colour space",
            .help = "Where the colours of a colour image are compared.",
            .choices = {{"lab", "CIELAB"}, {"rgb", "RGB"}}}),
        bind<features, &FeatureSettings::texture>({
            .key = "texture", .title = "Texture descriptor",
            .help = "The smoothed log energy of each Haar band, or its mean and deviation in a window.",
            .choices = {{"energy", "Band energy"}, {"window", "Window statistics"}}}),
        bind<features, &FeatureSettings::textureLevels>({
            .key = "texture-levels", .title = "Texture levels",
            .help = "Levels of the Haar transform; each sees patterns twice as coarse.",
            .minimum = 1, .maximum = 5}),
        bind<features, &FeatureSettings::textureRadius>({
            .key = "texture-radius", .title = "Window radius",
            .help = "Window statistics cover this many pixels on each side.",
            .minimum = 1, .maximum = 64}),
        bind<features, &FeatureSettings::flatten>({
            .key = "flatten", .title = "Flatten regions",
            .help = "Passes of a filter that smooths noise and steepens blurred edges, so that outlines get "
                    "no halo; 0 keeps the colours as they are.",
            .minimum = 0, .maximum = 8}),
        bind<features, &FeatureSettings::evenLight>({
            .key = "even-light", .title = "Even out light",
            .help = "How much of the gradual shading across the image is removed before colours are "
                    "compared.",
            .minimum = 0, .maximum = 1}),
        bind<density, &DensitySettings::autoSigma>({
            .key = "auto-sigma", .title = "Automatic colour tolerance",
            .help = "Estimate sigma for each label from its strokes."}),
        bind<density, &DensitySettings::autoBeta>({
            .key = "auto-beta", .title = "Automatic texture tolerance",
            .help = "Estimate beta for each label from its strokes."}),
        bind<density, &DensitySettings::spatialKernel>({
            .key = "spatial-kernel", .title = "Shape of reach",
            .help = "Reach equally in all directions, or further along each stroke or along the whole label.",
            .choices = {{"round", "Round"}, {"stroke", "Along the stroke"}, {"label", "Along the label"}}}),
        bind<density, &DensitySettings::distanceTo>({
            .key = "distance-to", .title = "Reach measured to",
            .help = "Reach grows with the distance to the nearest stroke of the same label, or of any.",
            .choices = {{"own", "Own label"}, {"any", "Any label"}}}),
        bind<density, &DensitySettings::samples>({
            .key = "samples", .title = "Samples per label",
            .help = "How many painted pixels stand for each label.",
            .minimum = 8, .maximum = 4096, .logarithmic = true}),
        bind<density, &DensitySettings::exact>({
            .key = "exact", .title = "Use every painted pixel",
            .help = "Evaluate the density exactly instead of from samples. Much slower."}),
        bind<solver, &SolverSettings::coarseLevels>({
            .key = "coarse-levels", .title = "Coarse levels",
            .help = "How many times the grid is halved for a quick start; 0 needs far more iterations.",
            .minimum = 0, .maximum = 8}),
        bind<solver, &SolverSettings::tolerance>({
            .key = "tolerance", .title = "Stopping gap",
            .help = "A level is done once the primal-dual gap is below this share of the energy; "
                    "0 turns this test off.",
            .minimum = 1e-5, .maximum = 0.5, .zeroTurnsOff = true, .logarithmic = true}),
        bind<solver, &SolverSettings::stillness>({
            .key = "stillness", .title = "Stopping change",
            .help = "A level is also done once less than this share of its pixels changes label in 24 "
                    "iterations; 0 turns this test off.",
            .minimum = 1e-6, .maximum = 0.1, .zeroTurnsOff = true, .logarithmic = true}),
        bind<solver, &SolverSettings::maxIterations>({
            .key = "max-iterations", .title = "Iteration limit",
            .help = "The most iterations on each level.",
            .minimum = 1, .maximum = 100000, .logarithmic = true}),
        bind<features, &FeatureSettings::filters, &FilterSettings::prefilter>({
            .key = "prefilter", .title = "Pre-filter",
            .help = "Segment a noisy image after smoothing or denoising it, with that filter's settings.",
            .choices = {{"none", "None"}, {"lowpass", "Low-pass"}, {"wavelet", "Wavelet denoising"}}}),
    };
    // clang-format on
}

Parameters automaticParameters() {
    Parameters parameters;
    parameters.features.classifier = true;
    parameters.features.autoDetail = true;
    parameters.encoders = Encoders::All;
    return parameters;
}

Parameters materialsParameters() {
    Parameters parameters;
    parameters.features.detail = 4;
    parameters.features.flatten = 3;
    parameters.features.evenLight = 0.6;
    parameters.scaleWithSize = false;
    parameters.density.alpha = 0;
    parameters.density.sigma = 0.03;
    parameters.density.beta = 0.5;
    parameters.context = false;
    parameters.energy.lambda = 20;
    parameters.energy.eta = 0.45;
    return parameters;
}

} // namespace

std::span<const Preset> presets() {
    static const std::array all{
        Preset{"auto", "Automatic", "Any image: position and looks count as the strokes suggest.",
               automaticParameters()},
        Preset{"objects", "Objects", "Photos: each label stays near its strokes.", {}},
        Preset{"materials", "Materials", "Cells, grains and tissue: a label is found wherever it recurs.",
               materialsParameters()}};
    return all;
}

std::span<const ParameterSpec> parameterSpecs() {
    static const std::vector<ParameterSpec> specs = [] {
        std::vector<ParameterSpec> all = declareModelParameters();
        for (const Filter& filter : filters()) {
            for (const Parameter<FilterSettings>& own : filter.parameters) {
                all.push_back(bindFilter(filter, own));
            }
        }
        return all;
    }();
    return specs;
}

const ParameterSpec& parameterSpec(std::string_view key) {
    const auto specs = parameterSpecs();
    const auto found = std::ranges::find(specs, key, &ParameterSpec::key);
    if (found == specs.end()) {
        throw Error("there is no parameter called " + std::string(key));
    }
    return *found;
}

void validate(const Parameters& parameters) {
    for (const ParameterSpec& spec : parameterSpecs()) {
        spec.require(spec.get(parameters));
    }
    if (const ObjectFilter& filter = parameters.objects.filter;
        filter.maxArea != 0 && filter.maxArea < filter.minArea) {
        throw Error("the greatest area of an object, " + std::to_string(filter.maxArea) +
                    ", is below the least, " + std::to_string(filter.minArea));
    }
    const auto requireWidth = [](std::string_view key, LabelId label, std::optional<double> width) {
        ParameterSpec spec = parameterSpec(key);
        const std::string name = std::string(key) + " of label " + std::to_string(label);
        spec.key = name;
        // Densities over different features cannot be compared, so no label may drop a term alone.
        spec.zeroTurnsOff = false;
        spec.require(width.value_or(spec.minimum));
    };
    for (const auto& [label, widths] : parameters.perLabel) {
        requireWidth("sigma", label, widths.sigma);
        requireWidth("beta", label, widths.beta);
    }
}

} // namespace daub
