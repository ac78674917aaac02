#include "app/cli/model_options.h"

#include "app/cli/console.h"
#include "engine/data/volume.h"
#include "engine/filters/filter.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>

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

void warnOfIdleFilters(const FilterSettings& settings, const FilterSettings& usual,
                       const FilterChoices& choices) {
    for (const Filter& filter : filters()) {
        FilterSettings changed = usual;
        filter.copySettings(settings, changed);
        if (const std::string flag = "--" + std::string(filter.key);
            changed != usual && !filter.isUsed(settings) && !(filter.key == "steger" && choices.lineLabel)) {
            say(std::string("The ")
                    .append(flag)
                    .append("-... flags have no effect, since nothing uses that filter; see ")
                    .append(flag)
                    .append("-feature"));
        }
    }
}

} // namespace

void ModelOptions::addTo(CLI::App& command, Use use) {
    mUse = use;
    command
        .add_option("--preset", mPreset,
                    "The starting values of all parameters; the defaults shown are those of auto.")
        ->check(CLI::IsMember(keysOf(presets())))
        ->default_str(std::string(presets().front().key));
    mBackend.addTo(command);
    const std::string advanced = "Advanced parameters";
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (!spec.filter) {
            mFlags.add(command, spec, std::string(spec.key), presets().front().parameters)
                ->group(spec.advanced ? advanced : "Parameters");
        }
    }
    const auto addPerLabel = [&](const std::string& key, std::vector<std::string>& target) {
        addOption(command, "--label-" + key, "ID=VALUE", target,
                  "One label's own " + key + "; may be repeated.")
            ->allow_extra_args(false)
            ->take_all()
            ->group(advanced);
    };
    addPerLabel("sigma", mLabelSigmas);
    addPerLabel("beta", mLabelBetas);
    mObjects.addTo(command);
    addVolumeFlags(command);
    addFilterFlags(command);
}

void ModelOptions::addVolumeFlags(CLI::App& command) {
    const std::string group = "Volumes and slides";
    addOption(command, "--axes", "ZYX", mVolumes.axes,
              "What the image's axes are, the slowest first, from T, Z, C, Y and X.")
        ->group(group);
    addOption(
        command, "--spacing", "Z,Y,X",
        [this](const std::string& text) { mVolumes.spacing = io::parseSpacing(text); },
        "The sides of a voxel, such as 2,0.5,0.5um, in place of the file's.")
        ->excludes("--pixel-size")
        ->group(group);
    if (mUse == Use::Headless) {
        addOption(
            command, "--tile", "N", mVolumes.tile,
            "Solve in tiles of this side, or with 0 in one piece. A picture is then solved as a slide is.")
            ->check((CLI::Range(0, 0) | CLI::Range(16, io::longestSide)).description(""))
            ->group(group);
    }
}

void ModelOptions::addFilterFlags(CLI::App& command) {
    // The window's help is also the program's, so it leaves these out; an empty group is hidden.
    const auto groupOf = [&](const Filter& filter) {
        return std::string(mUse == Use::Window ? "" : filter.title);
    };
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.filter) {
            mFlags.add(command, spec, std::string(spec.key))->group(groupOf(*spec.filter));
        }
    }
    addBankOptions(command, mFilters.banks, "hmax-", groupOf(filterNamed("hmax")));
    if (mUse == Use::Window) {
        return;
    }
    addLabelOption(command, "--steger-strokes", mFilters.lineLabel,
                   "Paint the lines as strokes of this label.")
        ->group(groupOf(filterNamed("steger")));
    addLabelOption(
        command, "--hmax-imprint-label", mFilters.imprintLabel,
        "Imprint the prototypes from under this label's strokes. Like --hmax-prototypes, it adds the "
        "likeness to the texture channels.")
        ->excludes("--hmax-prototypes")
        ->group(groupOf(filterNamed("hmax")));
}

Parameters ModelOptions::parameters(const Parameters* stored) const {
    const Parameters start = stored != nullptr ? *stored : Parameters{};
    Parameters parameters = start;
    if (stored == nullptr || !mPreset.empty()) {
        const Preset& preset =
            mPreset.empty() ? presets().front() : *std::ranges::find(presets(), mPreset, &Preset::key);
        // Finding out which encoders are installed takes reading them.
        parameters = mFlags.has("encoders") ? preset.parameters : startingParameters(preset);
        parameters.features.filters = start.features.filters;
        parameters.objects = start.objects;
    }
    auto& hmax = parameters.features.filters.of<HmaxSettings>();
    if (mFilters.banks.prototypes || mFilters.imprintLabel) {
        // Only the window has another use for prototypes.
        hmax.asFeature = mUse == Use::Headless;
        hmax.layer = HmaxLayer::Likeness;
    }
    mFlags.applyTo(parameters);
    mObjects.applyTo(parameters.objects);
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

CaseRecipe ModelOptions::recipe(const OptionalPath& modelFile,
                                const std::filesystem::path& imageFolder) const {
    std::optional<ModelProject> model;
    if (modelFile) {
        sayIfAny(model.emplace(*modelFile, imageFolder).note());
    }
    CaseRecipe recipe{mFilters,
                      parameters(model ? &model->project().parameters : nullptr),
                      backends(),
                      std::move(model),
                      mVolumes.spacing ? pixelSizeOf({.extent = {}, .spacing = mVolumes.spacing})
                                       : mObjects.pixelSize(),
                      mVolumes};
    // A missing one fails the run now, and not each of its images.
    encoderWeights(recipe.parameters.encodersInUse());
    const bool takesWhatIsThere =
        recipe.parameters.features.classifier && !recipe.model && !mFlags.has("encoders");
    if (const std::string problem = takesWhatIsThere ? installedEncoders().problem : ""; !problem.empty()) {
        say("Going on without an encoder, which \"daub models fetch\" would mend: " + problem);
    }
    return recipe;
}

void addModelOption(CLI::App& command, OptionalPath& project) {
    addOption(command, "--model", "PROJECT.daub", project,
              "Segment by what this project's strokes look like, starting from its parameters.")
        ->excludes("--hmax-imprint-label");
    command.callback([&command] {
        if (command.count("--scribbles") + command.count("--model") == 0) {
            throw CLI::RequiredError("Without --model, --scribbles");
        }
    });
}

} // namespace daub::app
