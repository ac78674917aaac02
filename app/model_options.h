#pragma once

#include "app/backend_choice.h"

#include <map>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace daub::app {

/// The flags that every way of segmenting shares: the preset, the back end and each parameter.
class ModelOptions {
public:
    /// The command keeps pointers into this object.
    void addTo(CLI::App& command);

    /// The preset with the given flags applied. Throws Error for a value out of range.
    Parameters parameters() const;
    BackendChoice backends() const;

private:
    std::string mPreset;
    std::string mBackend = "auto";
    std::map<std::string_view, double> mValues;
    std::vector<std::string> mLabelSigmas;
    std::vector<std::string> mLabelBetas;
};

} // namespace daub::app
