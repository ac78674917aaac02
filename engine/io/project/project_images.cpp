#include "engine/io/project/project_images.h"

#include "engine/base/wording.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <set>

namespace daub::io {
namespace {

/// One that cannot lead out of a folder, or hide the file.
std::string ownStem(const ProjectImage& image) {
    const std::string stem = stemOf(image.path);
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

void requireUnchanged(const ProjectImage& entry, const std::string& hash) {
    if (entry.hasWork() && !entry.hash.empty() && hash != entry.hash) {
        throw Error(entry.path.string() + " has changed since it was painted");
    }
}

/// An entry's array, and what is known of it before any of it is loaded.
struct OpenedArray {
    explicit OpenedArray(const ProjectImage& opened)
        : entry(opened), source(std::make_shared<const ArraySource>(entry.path, entry.axes)) {
        loaded.hash = sampledHash(entry.path);
        loaded.axes = shortAxes(source->axes(), source->description());
        requireUnchanged(entry, loaded.hash);
        if (entry.axes.empty() && unnamedAxes(source->description()) > 1) {
            throw Error(whyAxesAreNeeded(entry.path, source->description()));
        }
    }

    LoadedImage asVolume() {
        const Volume volume(source, loaded.hash + source->axes() + absolute(entry.path).string());
        loaded.volume = std::make_shared<const Volume>(volume.withSpacing(entry.spacing));
        loaded.image = std::make_shared<const Image>(loaded.volume->section(volume.firstSection()));
        return loaded;
    }

    LoadedImage asPicture(int slice) {
        ImageLayout layout = source->layout();
        layout.spacing = entry.spacing ? entry.spacing : layout.spacing;
        const auto [width, height, depth] = layout.extent;
        withContext("cannot read " + entry.path.string(), [&] {
            if (slice >= layout.slices()) {
                throw Error("there is no such page: it has " + counted(layout.slices(), "slice"));
            }
            requireRoomFor(layout.extent.x, layout.extent.y, layout.channels);
        });
        loaded.pageCount = layout.slices();
        loaded.image = std::make_shared<const Image>(
            source->read(0, slice / depth, Cuboid::of({0, 0, width, height}, slice % depth)),
            layout.isColour ? ColourModel::Srgb : ColourModel::Channels,
            ImageDetails{.calibration = pixelSizeOf(layout),
                         .fullScale = layout.fullScale,
                         .channelNames = layout.channelNames});
        return loaded;
    }

    const ProjectImage& entry;
    std::shared_ptr<const ArraySource> source;
    LoadedImage loaded;
};

} // namespace

bool isReadWhole(const ProjectImage& entry) {
    return !entry.embedded && (!entry.axes.empty() || !hasPages(entry.path));
}

std::string hashFor(const ProjectImage& entry, const std::filesystem::path& place) {
    return !entry.axes.empty() || !hasPages(place) ? sampledHash(place) : hashOfFile(place);
}

LoadedImage loadVolume(const ProjectImage& entry) {
    return OpenedArray(entry).asVolume();
}

LoadedImage loadSlice(const ProjectImage& entry, int slice) {
    return OpenedArray(entry).asPicture(slice);
}

LoadedImage loadImage(const ProjectImage& entry) {
    if (isReadWhole(entry)) {
        OpenedArray array(entry);
        return isVolume(array.source->layout()) ? array.asVolume() : array.asPicture(0);
    }
    const std::string subject = "cannot read " + entry.path.string();
    const Bytes fromDisk =
        entry.embedded ? Bytes() : withContext(subject, [&] { return readBytes(entry.path); });
    const ByteView file = entry.embedded ? *entry.embedded : fromDisk;
    const std::string hash = contentHash(file);
    requireUnchanged(entry, hash);
    return withContext(subject, [&] {
        ImageFile source(file);
        return LoadedImage{std::make_shared<const Image>(source.read(entry.page)), hash, source.pages()};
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
