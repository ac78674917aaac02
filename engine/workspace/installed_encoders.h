#pragma once

#include "engine/cues/encoders/embeddings.h"
#include "engine/parameters/parameters.h"

#include <filesystem>

namespace daub {

struct InstalledEncoders {
    Encoders usable = Encoders::None;
    std::string problem; ///< Names any file that is there but cannot be used.
};

/// A good file is read only once. Any thread may call this, and those below.
InstalledEncoders installedEncoders();

/// Throws Error, which says what to do, if one of them is missing or damaged.
EncoderWeights encoderWeights(Encoders wanted);

/// A preset's parameters, with only the encoders that are installed.
Parameters startingParameters(const Preset& preset = presets().front());

/// Installs those that are missing or damaged, as `io::installModel` does. One may fail without the other.
void fetchEncoders(const std::filesystem::path& source, const Monitor& monitor);

} // namespace daub
