#include "engine/io/project/project_images.h"

#include "engine/io/images/image_file.h"

#include <algorithm>
#include <set>

namespace daub::io {
namespace {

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

LoadedImage loadImage(const ProjectImage& entry) {
    const std::string subject = "cannot read " + entry.path.string();
    const Bytes fromDisk =
        entry.embedded ? Bytes() : withContext(subject, [&] { return readBytes(entry.path); });
    const ByteView file = entry.embedded ? *entry.embedded : fromDisk;
    const std::string hash = contentHash(file);
    if (entry.hasWork() && !entry.hash.empty() && hash != entry.hash) {
        throw Error(entry.path.string() + " has changed since it was painted");
    }
    return withContext(subject, [&] {
        ImageFile source(file);
        return LoadedImage{std::make_shared<const Image>(source.read(0, {entry.page})), hash, source.depth()};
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
