// What each of an array's axes means.
#pragma once

#include "engine/io/arrays/stored_array.h"

namespace daub::io {

/// How many axes that are longer than 1 have to be guessed, beside those of a plain picture.
int unnamedAxes(const ArrayDescription& description);
/// The file's, with a guess for those that it does not name: a short last axis holds channels, and those
/// before Y and X are T and Z.
std::string likelyAxes(const ArrayDescription& description);
/// A letter for each of the array's axes. Those given may leave out a pixel's samples and axes of length 1.
/// Throws Error unless they suit the array.
std::string axesFrom(std::string given, const ArrayDescription& description);
/// "(30, 256, 256)", without the axes that `axesFrom` can do without.
std::string describeShape(const ArrayDescription& description);
/// For a file with several unnamed axes.
std::string whyAxesAreNeeded(const std::filesystem::path& path, const ArrayDescription& description);
/// Those of the axes that that shape has.
std::string shortAxes(const std::string& axes, const ArrayDescription& description);

} // namespace daub::io
