// Pairs a folder's images with the scribbles that are named after them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace daub {

struct Pair {
    std::filesystem::path image;
    std::filesystem::path scribbles; ///< Empty if there are none.
    std::string problem;             ///< Why the name is ambiguous, if it is.
};

struct Pairing {
    std::vector<Pair> pairs;                   ///< One for each stem, in natural order.
    std::vector<std::filesystem::path> files;  ///< The images of both folders.
    std::vector<std::filesystem::path> strays; ///< Scribbles that are named like no image.
    std::vector<std::filesystem::path> others; ///< The files among the images that are none.

    /// Those of the pairs that have any.
    std::vector<std::filesystem::path> scribbleFiles() const;
};

/// Throws Error if there are no images, or no scribbles for any of them in a folder that is given.
/// `kind` is what that message calls them.
Pairing pairByName(const std::filesystem::path& images, const std::optional<std::filesystem::path>& scribbles,
                   const std::string& kind = "scribbles");

/// A line for each kind of file that plays no part.
std::vector<std::string> notesOnLeftOut(const Pairing& pairing);

} // namespace daub
