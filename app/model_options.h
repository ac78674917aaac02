#pragma once

#include "app/shared_options.h"

#include <vector>

namespace daub::app {

/// The filters' part in a segmentation that parameters cannot hold.
struct FilterChoices {
    BankFiles banks;
    std::optional<LabelId> imprintLabel; ///< HMAX's prototypes come from its strokes.
    std::optional<LabelId> lineLabel;    ///< Steger's lines become its strokes.
};

/// The flags that every way of segmenting shares: the preset, the back end and each parameter.
class ModelOptions {
public:
    enum class Use { Window, Headless };

    /// The command keeps pointers into this object.
    void addTo(CLI::App& command, Use use);

    /// `start`, or the preset if one was given, with the flags applied. Throws Error for a value out of range
    /// or a bad filter file.
    Parameters parameters(const Parameters& start = {}) const;
    const FilterChoices& filterChoices() const { return mFilters; }
    BackendChoice backends() const { return mBackend.backends(); }

private:
    void addFilterFlags(CLI::App& command);

    Use mUse = Use::Headless;
    std::string mPreset;
    BackendFlag mBackend;
    ParameterFlags mFlags;
    std::vector<std::string> mLabelSigmas;
    std::vector<std::string> mLabelBetas;
    FilterChoices mFilters;
};

} // namespace daub::app
