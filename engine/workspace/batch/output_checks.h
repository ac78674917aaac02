// What a command asks of its side outputs before it starts to work. Both throw Error.
#pragma once

#include "engine/io/files/input_files.h"

namespace daub {

/// Writing `report` must replace neither an input nor `output`, which is a `kind`.
void requireSeparateReport(const std::filesystem::path& report, const std::filesystem::path& output,
                           const io::InputFiles& inputs, const std::string& kind = "label map");

/// Better to learn now than after the last image that it cannot be written.
void requireWritable(const std::filesystem::path& file);

} // namespace daub
