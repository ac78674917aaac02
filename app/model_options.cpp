#include "app/model_options.h"

#include "app/console.h"
#include "engine/io/text.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>

namespace daub::app {
namespace {

std::pair<LabelId, double> parseLabelValue(const std::string& flag, const std::string& text) {
    const std::optional<LabelSetting> setting = parseLabelSetting(text);
    const std::optional<double> value = setting ? io::parseNumber<double>(setting->value) : std::nullopt;
    if (!value) {
        throw Error(flag + " takes ID=VALUE with an id from 1 to 255, not " + text);
    }
    return {setting->id, *value};
}

void warnOfIdleFilters(const FilterSettings& filters, const FilterSettings& usual,
                       const FilterChoices& choices) {
    const auto warn = [](FilterFamily family, bool changed, bool used) {
        if (const std::string flag = "--" + std::string(keyOf(family)); changed && !used) {
            say("The " + flag + "-... flags have no effect, since nothing uses that filter; see " + flag +
                "-feature");
        }
    };
    warn(FilterFamily::LowPass, filters.lowPass != usual.lowPass,
         filters.lowPass.asFeature || filters.prefilter == Prefilter::LowPass);
    warn(FilterFamily::Wavelet, filters.wavelet != usual.wavelet,
         filters.wavelet.asFeature || filters.prefilter == Prefilter::Wavelet);
    warn(FilterFamily::Steger, filters.steger != usual.steger, filters.steger.asFeature || choices.lineLabel);
    warn(FilterFamily::Hmax, filters.hmax != usual.hmax, filters.hmax.asFeature);
}

} // namespace

void ModelOptions::addTo(CLI::App& command, Use use) {
    mUse = use;
    command
        .add_option("--preset", mPreset,
                    "The starting values of all parameters; the defaults shown are those of objects.")
        ->check(CLI::IsMember(keysOf(presets())))
        ->default_str(std::string(presets().front().key));
    mBackend.addTo(command);
    const std::string advanced = "Advanced parameters";
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (!spec.filter) {
            mFlags.add(command, spec, std::string(spec.key))->group(spec.advanced ? advanced : "Parameters");
        }
    }
    const auto addPerLabel = [&](const std::string& key, std::vector<std::string>& target) {
        command.add_option("--label-" + key, target, "One label's own " + key + "; may be repeated.")
            ->type_name("ID=VALUE")
            ->allow_extra_args(false)
            ->take_all()
            ->group(advanced);
    };
    addPerLabel("sigma", mLabelSigmas);
    addPerLabel("beta", mLabelBetas);
    addFilterFlags(command);
}

void ModelOptions::addFilterFlags(CLI::App& command) {
    // The window's help is also the program's, so it leaves these out; an empty group is hidden.
    const auto groupOf = [&](FilterFamily family) {
        constexpr std::array titles{"Low-pass filter", "Wavelets", "Steger lines", "HMAX"};
        return mUse == Use::Window ? "" : titles[static_cast<std::size_t>(family)];
    };
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.filter) {
            mFlags.add(command, spec, std::string(spec.key))->group(groupOf(*spec.filter));
        }
    }
    mFilters.banks.addTo(command, "hmax-", groupOf(FilterFamily::Hmax));
    if (mUse == Use::Window) {
        return;
    }
    addLabelOption(command, "--steger-strokes", mFilters.lineLabel,
                   "Paint the lines as strokes of this label.")
        ->group(groupOf(FilterFamily::Steger));
    addLabelOption(
        command, "--hmax-imprint-label", mFilters.imprintLabel,
        "Imprint the prototypes from under this label's strokes. Like --hmax-prototypes, it adds the "
        "likeness to the texture channels.")
        ->excludes("--hmax-prototypes")
        ->group(groupOf(FilterFamily::Hmax));
}

Parameters ModelOptions::parameters(const Parameters& start) const {
    Parameters parameters = start;
    if (!mPreset.empty()) {
        parameters = std::ranges::find(presets(), mPreset, &Preset::key)->parameters;
        parameters.features.filters = start.features.filters;
    }
    HmaxSettings& hmax = parameters.features.filters.hmax;
    if (mFilters.banks.prototypes || mFilters.imprintLabel) {
        // Only the window has another use for prototypes.
        hmax.asFeature = mUse == Use::Headless;
        hmax.layer = HmaxLayer::Likeness;
    }
    mFlags.applyTo(parameters);
    mFilters.banks.readInto(hmax);
    for (const std::string& text : mLabelSigmas) {
        const auto [id, value] = parseLabelValue("--label-sigma", text);
        parameters.perLabel[id].sigma = value;
    }
    for (const std::string& text : mLabelBetas) {
        const auto [id, value] = parseLabelValue("--label-beta", text);
        parameters.perLabel[id].beta = value;
    }
    validate(parameters);
    if (mUse == Use::Headless) {
        warnOfIdleFilters(parameters.features.filters, start.features.filters, mFilters);
    }
    return parameters;
}

} // namespace daub::app
