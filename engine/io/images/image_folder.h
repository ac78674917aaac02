// Which of a folder's files are images.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace daub::io {

/// Those that pictures readable here usually have, in lower case and with the dot.
std::span<const std::string_view> imageExtensions();

/// By its extension or its first bytes. One of a format that cannot be read counts, so that it fails by name.
bool mayBeImage(const std::filesystem::path& file);

/// Each in natural order, where "2" comes before "10", and without hidden files.
struct FolderListing {
    std::vector<std::filesystem::path> images; ///< With broken links, so that they fail by name.
    std::vector<std::filesystem::path>
        others; ///< With any other form of an image, such as a.npy beside a.png.
};

enum class Subfolders {
    Ignored,
    IfArrays ///< One that holds an array, as an OME-Zarr or a DICOM series does, is an image.
};

/// Throws Error.
FolderListing listFolder(const std::filesystem::path& folder, Subfolders subfolders = Subfolders::IfArrays);
/// What names an image's results: its file's name without the extension, of which .nii.gz is one.
std::string stemOf(const std::filesystem::path& image);

} // namespace daub::io
