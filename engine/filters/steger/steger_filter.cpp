#include "engine/base/wording.h"
#include "engine/filters/filter.h"
#include "engine/filters/steger/steger.h"

namespace daub {
namespace {

// clang-format off
std::vector<Parameter<FilterSettings>> declareSteger() {
    return {
        declare(&StegerSettings::sigma, {
            .key = "steger-sigma", .title = "Scale",
            .help = "The Gaussian's deviation in pixels: at least 0.3 times the width of the lines.",
            .minimum = 0.3, .maximum = 50, .logarithmic = true, .advanced = false}),
        declare(&StegerSettings::dark, {
            .key = "steger-dark", .title = "Dark lines",
            .help = "Look for dark lines on a bright ground.", .advanced = false}),
        declare(&StegerSettings::high, {
            .key = "steger-high", .title = "Strength to start",
            .help = "A line needs one point that is this strong, and strong enough to go on.",
            .minimum = 1e-6, .maximum = 1, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        declare(&StegerSettings::low, {
            .key = "steger-low", .title = "Strength to go on",
            .help = "A line is followed for as long as it is this strong.",
            .minimum = 1e-6, .maximum = 1, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        declare(&StegerSettings::minLength, {
            .key = "steger-min-length", .title = "Least length",
            .help = "Leave out lines that are shorter than this many pixels.",
            .minimum = 1, .maximum = 1000, .zeroTurnsOff = true, .logarithmic = true, .advanced = false}),
        declare(&StegerSettings::unblur, {
            .key = "steger-unblur", .title = "Unblur widths",
            .help = "Correct widths for the smoothing, which makes thin lines look wider.", .advanced = false}),
        declare(&StegerSettings::map, {
            .key = "steger-map", .title = "Map", .help = "The line strength, or one Gaussian derivative.",
            .advanced = false,
            .choices = {{"strength", "Strength"}, {"rx", "rx"}, {"ry", "ry"}, {"rxx", "rxx"}, {"rxy", "rxy"},
                        {"ryy", "ryy"}}}),
        declare(&StegerSettings::asFeature, {
            .key = "steger-feature", .title = "Use as feature",
            .help = "Add the map to the texture channels.", .advanced = false}),
    };
}
// clang-format on

void runSteger(FilterCall& call, FilterResult& result) {
    Backend& backend = call.backend;
    const auto& settings = call.settings.of<StegerSettings>();
    const DeviceRaster<float> maps = stegerMaps(backend, call.grey(), settings);
    if (call.products != Products::AllButMap) {
        result.values = download(backend, maps.view().slice(static_cast<int>(settings.map)));
    }
    result.shading = settings.map == StegerMap::Strength ? Shading::Stretched : Shading::Signed;
    if (call.products == Products::MapOnly) {
        return;
    }
    call.monitor(0.2);
    const LineSet& lines =
        result.lines.emplace(findLines(backend, maps.view(), settings, partOf(call.monitor, 0.2, 1)));
    result.caption =
        counted(lines.lines.size(), "line") + ", " + counted(lines.junctions.size(), "junction") + ", ";
}

void addStegerFeature(Backend& backend, ConstFloatPlanes grey, const FilterSettings& all,
                      FeatureWriter& writer) {
    const auto& settings = all.of<StegerSettings>();
    const DeviceRaster<float> maps = stegerMaps(backend, grey, settings);
    const ConstFloatPlanes map = maps.view().slice(static_cast<int>(settings.map));
    // With a factor of sigma for each derivative, a wide line responds as a narrow one does at its scale.
    const bool first = settings.map == StegerMap::Rx || settings.map == StegerMap::Ry;
    const auto normaliser = static_cast<float>(first ? settings.sigma : settings.sigma * settings.sigma);
    if (settings.map == StegerMap::Strength) {
        writer.addLogarithm(map, {}, normaliser);
    } else {
        writer.addScaled(map, {}, signedGain * normaliser);
    }
}

void dropLinking(FilterSettings& all) {
    auto& settings = all.of<StegerSettings>();
    settings = {.sigma = settings.sigma, .dark = settings.dark, .map = settings.map, .asFeature = true};
}

} // namespace

Filter stegerFilter() {
    return {.key = "steger",
            .title = "Steger lines",
            .help = "Find lines, with their junctions and widths, to a fraction of a pixel.",
            .parameters = declareSteger(),
            .copySettings = copyOf<StegerSettings>,
            .apply = runSteger,
            .addFeatures = addStegerFeature,
            .dropUnused = dropLinking};
}

} // namespace daub
