#pragma once

#include "app/cli/object_flags.h"
#include "app/cli/shared_options.h"
#include "engine/workspace/installed_encoders.h"

#include <vector>

namespace daub::app {

/// The flags that every way of segmenting shares: the preset, the back end and each parameter.
class ModelOptions {
public:
    enum class Use { Window, Headless };

    /// The command keeps pointers into this object.
    void addTo(CLI::App& command, Use use);

    /// A project's parameters, or the preset if there is none or one was given, with the flags applied.
    /// Throws Error for a value out of range or a bad filter file.
    Parameters parameters(const Parameters* stored = nullptr) const;
    /// With a model, the flags apply on top of its parameters; its images may have moved to `imageFolder`.
    CaseRecipe recipe(const OptionalPath& modelFile = {},
                      const std::filesystem::path& imageFolder = {}) const;
    const ObjectFlags& objects() const { return mObjects; }
    const VolumeChoices& volumes() const { return mVolumes; }
    BackendChoice backends() const { return mBackend.backends(); }

private:
    void addVolumeFlags(CLI::App& command);
    void addFilterFlags(CLI::App& command);

    Use mUse = Use::Headless;
    std::string mPreset;
    BackendFlag mBackend;
    ParameterFlags mFlags;
    ObjectFlags mObjects;
    std::vector<std::string> mLabelSigmas;
    std::vector<std::string> mLabelBetas;
    FilterChoices mFilters;
    VolumeChoices mVolumes;
};

/// Adds --model to a command that has --scribbles and the filters' flags, and requires one of the two.
void addModelOption(CLI::App& command, OptionalPath& project);

} // namespace daub::app
