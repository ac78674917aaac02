#include "engine/io/images/image_folder.h"

#include "engine/io/arrays/stored_array.h"
#include "engine/io/images/image_format.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

namespace daub::io {
namespace {

using namespace std::string_view_literals;

/// Sorts as people do: without regard to case, and with each number preceded by its count of digits.
std::string naturalSortKey(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        if (digits == 0) {
            key += name[0] >= 'A' && name[0] <= 'Z' ? static_cast<char>(name[0] - 'A' + 'a') : name[0];
        } else {
            const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
            key += {'0', static_cast<char>(digits - zeros)};
            key += name.substr(zeros, digits - zeros);
        }
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

bool hasExtensionAmong(const std::filesystem::path& file, std::span<const std::string_view> extensions) {
    return std::ranges::any_of(extensions,
                               [&](std::string_view extension) { return hasExtension(file, extension); });
}

bool beginsLikeImage(const std::filesystem::path& file) {
    std::array<std::uint8_t, 32> start{};
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size());
    return std::ranges::any_of(imageFormats(), [&](const ImageFormat& format) {
        return !format.extensions.empty() && format.recognises(start);
    });
}

} // namespace

std::span<const std::string_view> imageExtensions() {
    static const std::vector<std::string_view> usual = [] {
        std::vector<std::string_view> all;
        for (const ImageFormat& format : imageFormats()) {
            all.insert(all.end(), format.extensions.begin(), format.extensions.end());
        }
        for (const ArrayFormat& format : arrayFormats()) {
            all.insert(all.end(), format.extensions.begin(), format.extensions.end());
        }
        return all;
    }();
    return usual;
}

bool mayBeImage(const std::filesystem::path& file) {
    static constexpr std::array rarer{".avif"sv, ".btf"sv,  ".czi"sv,  ".dcm"sv,  ".dib"sv, ".exr"sv,
                                      ".gif"sv,  ".heic"sv, ".heif"sv, ".jfif"sv, ".jp2"sv, ".jxl"sv,
                                      ".lif"sv,  ".mrc"sv,  ".nd2"sv,  ".nii"sv,  ".npy"sv, ".tga"sv};
    // These begin like a TIFF, but hold a camera's preview or GDAL's overview.
    static constexpr std::array previews{".arw"sv, ".cr2"sv, ".dng"sv, ".nef"sv, ".ovr"sv, ".pef"sv};
    return hasExtensionAmong(file, imageExtensions()) || hasExtensionAmong(file, rarer) ||
           (!hasExtensionAmong(file, previews) && beginsLikeImage(file));
}

std::string stemOf(const std::filesystem::path& image) {
    return (hasExtension(image, ".nii.gz") ? image.stem() : image).stem().string();
}

FolderListing listFolder(const std::filesystem::path& folder, Subfolders subfolders) {
    std::map<std::array<std::string, 3>, std::filesystem::path> sorted;
    std::set<std::string> usualNames;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem); entry != end(entry);
         entry.increment(problem)) {
        const std::filesystem::path name = entry->path().filename();
        if (std::error_code broken; !name.native().starts_with('.') &&
                                    (entry->is_regular_file(broken) || !entry->exists(broken) ||
                                     (subfolders == Subfolders::IfArrays && isArrayFolder(entry->path())))) {
            sorted[{naturalSortKey(name.stem().native()), extensionOf(name), name.string()}] = entry->path();
            if (hasExtensionAmong(name, imageExtensions())) {
                usualNames.insert({name.stem().string(), name.stem().string() + "_seg", name.string(),
                                   name.string() + '~'});
            }
        }
    }
    if (problem) {
        throw Error("cannot list " + folder.string() + ": " + problem.message());
    }
    FolderListing listing;
    for (const auto& [key, path] : sorted) {
        const bool companion = usualNames.contains(path.stem()) || usualNames.contains(path.filename());
        const bool isImage =
            hasExtensionAmong(path, imageExtensions()) || isFolder(path) || (!companion && mayBeImage(path));
        (isImage ? listing.images : listing.others).push_back(path);
    }
    return listing;
}

} // namespace daub::io
