// Pairs a folder's images with the scribbles of the same stem.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace daub::app {

struct Pair {
    std::filesystem::path image;
    std::filesystem::path scribbles; ///< Empty if there are none.
    std::string problem;             ///< Why the stem is ambiguous, if it is.
};

struct Pairing {
    std::vector<Pair> pairs;                   ///< One for each stem, in the order of their bytes.
    std::vector<std::filesystem::path> files;  ///< All that the two folders hold.
    std::vector<std::filesystem::path> strays; ///< Scribbles that are named like no image.
};

/// Throws Error if there are no images, or no scribbles for any of them in a folder that is given.
/// `kind` is what that message calls them.
Pairing pairByStem(const std::filesystem::path& images, const std::optional<std::filesystem::path>& scribbles,
                   const std::string& kind = "scribbles");

} // namespace daub::app
