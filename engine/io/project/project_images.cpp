#include "engine/io/project/project_images.h"

#include "engine/io/hex.h"
#include "engine/io/image_file.h"

#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <set>

namespace daub::io {
namespace {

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

/// One that cannot lead out of a folder, or hide the file.
std::string ownStem(const ProjectImage& image) {
    const std::string stem = image.path.stem().string();
    return stem.empty() || stem.starts_with('.') ? '_' + stem : stem;
}

/// Adds whatever differs among the images that share a stem.
std::string qualifiedStem(const ProjectImage& image, std::span<const ProjectImage* const> namesakes) {
    const auto differs = [&](auto part) {
        return std::ranges::any_of(namesakes,
                                   [&](const ProjectImage* other) { return part(*other) != part(image); });
    };
    const auto folder = [](const ProjectImage& entry) {
        return entry.path.parent_path().filename().string();
    };
    const auto extension = [](const ProjectImage& entry) { return entry.path.extension().string(); };
    std::string stem = ownStem(image);
    if (differs(folder) && !folder(image).empty()) {
        stem += '_' + folder(image);
    }
    if (differs(extension) && !extension(image).empty()) {
        stem += '_' + extension(image).substr(1);
    }
    if (differs([](const ProjectImage& entry) { return entry.page; })) {
        stem += "_page" + std::to_string(image.page);
    }
    return stem;
}

} // namespace

std::vector<std::filesystem::path> imagesInFolder(const std::filesystem::path& folder) {
    std::map<std::array<std::string, 3>, std::filesystem::path> sorted;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem); entry != end(entry);
         entry.increment(problem)) {
        const std::filesystem::path name = entry->path().filename();
        if (std::error_code broken; !name.native().starts_with('.') && hasImageExtension(name) &&
                                    (entry->is_regular_file(broken) || !entry->exists(broken))) {
            sorted[{naturalSortKey(name.stem().native()), extensionOf(name), name.string()}] = entry->path();
        }
    }
    if (problem) {
        throw Error("cannot list " + folder.string() + ": " + problem.message());
    }
    std::vector<std::filesystem::path> paths(sorted.size());
    std::ranges::transform(sorted, paths.begin(), [](const auto& image) { return image.second; });
    return paths;
}

std::string contentHash(ByteView file) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    if (SHA256(file.data(), file.size(), digest.data()) == nullptr) {
        throw Error("OpenSSL cannot compute SHA-256");
    }
    return hexOf(digest);
}

LoadedImage loadImage(const ProjectImage& entry) {
    const std::string subject = "cannot read " + entry.path.string();
    const Bytes fromDisk = entry.embedded ? Bytes() : blaming(subject, [&] { return readBytes(entry.path); });
    const ByteView file = entry.embedded ? *entry.embedded : fromDisk;
    const std::string hash = contentHash(file);
    if (!entry.strokes.empty() && !entry.hash.empty() && hash != entry.hash) {
        throw ChangedImage(entry.path.string() + " has changed since it was painted");
    }
    return blaming(subject, [&] {
        return LoadedImage{std::make_shared<const Image>(decodeImage(file, entry.page)), hash,
                           countPages(file)};
    });
}

std::vector<std::string> exportStems(std::span<const ProjectImage> images) {
    std::map<std::string, std::vector<const ProjectImage*>> byStem;
    for (const ProjectImage& image : images) {
        byStem[ownStem(image)].push_back(&image);
    }
    std::set<std::string> taken;
    for (const auto& [stem, namesakes] : byStem) {
        if (namesakes.size() == 1) {
            taken.insert(stem);
        }
    }
    std::vector<std::string> stems;
    for (const ProjectImage& image : images) {
        const auto& namesakes = byStem[ownStem(image)];
        const std::string wanted = qualifiedStem(image, namesakes);
        stems.push_back(wanted);
        for (int number = 2; namesakes.size() > 1 && !taken.insert(stems.back()).second; ++number) {
            stems.back() = wanted + '_' + std::to_string(number);
        }
    }
    return stems;
}

} // namespace daub::io
