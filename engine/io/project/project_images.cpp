#include "engine/io/project/project_images.h"

#include "engine/base/wording.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/arrays/memory_array.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/npy.h"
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

std::shared_ptr<const ArraySource> sourceOf(const ProjectImage& entry) {
    if (!entry.embedded) {
        return std::make_shared<const ArraySource>(entry.path, entry.axes);
    }
    const bool isColour = entry.axes.find('S') != std::string::npos;
    return std::make_shared<const ArraySource>(
        entry.path.string(),
        withContext("cannot read " + entry.path.string(),
                    [&] { return npyInMemory(entry.embedded, isColour); }),
        entry.axes);
}

/// An array, and what is known of it before any of it is loaded.
struct OpenedArray {
    OpenedArray(std::shared_ptr<const ArraySource> opened, std::optional<Spacing> given)
        : source(std::move(opened)), spacing(std::move(given)) {
        loaded.axes = shortAxes(source->axes(), source->description());
    }

    explicit OpenedArray(const ProjectImage& entry) : OpenedArray(sourceOf(entry), entry.spacing) {
        loaded.hash = entry.embedded ? contentHash(*entry.embedded) : sampledHash(entry.path);
        identity = loaded.hash + source->axes() + absolute(entry.path).string();
        requireUnchanged(entry, loaded.hash);
        if (entry.axes.empty() && unnamedAxes(source->description()) > 1) {
            throw Error(whyAxesAreNeeded(entry.path, source->description()));
        }
    }

    LoadedImage asItIs() { return isVolume(source->layout()) ? asVolume() : asPicture(0); }

    LoadedImage asVolume() {
        const Volume volume(source, identity);
        loaded.volume = std::make_shared<const Volume>(volume.withSpacing(spacing));
        loaded.image = std::make_shared<const Image>(loaded.volume->section(volume.firstSection()));
        return loaded;
    }

    LoadedImage asPicture(int slice) {
        ImageLayout layout = source->layout();
        layout.spacing = spacing ? spacing : layout.spacing;
        const auto [width, height, depth] = layout.extent;
        withContext("cannot read " + source->name(), [&] {
            if (slice >= layout.slices()) {
                throw Error("there is no such page: it has " + counted(layout.slices(), "slice"));
            }
            requireRoomFor(layout.extent.x, layout.extent.y, layout.channels);
        });
        loaded.pageCount = layout.slices();
        StoredImage stored{
            .samples = source->read(0, slice / depth, Cuboid::of({0, 0, width, height}, slice % depth)),
            .isColour = source->description().isColour,
            .details = {.calibration = pixelSizeOf(layout),
                        .fullScale = layout.fullScale,
                        .channelNames = layout.channelNames}};
        if (source->description().mayHaveAlpha) {
            takeAnyAlpha(stored);
        }
        loaded.image = std::make_shared<const Image>(imageFrom(std::move(stored)));
        return loaded;
    }

    std::shared_ptr<const ArraySource> source;
    std::optional<Spacing> spacing;
    std::string identity;
    LoadedImage loaded;
};

} // namespace

bool isReadWhole(const ProjectImage& entry) {
    return !entry.axes.empty() || (!entry.embedded && !hasPages(entry.path));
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

LoadedImage loadArray(std::shared_ptr<const ArraySource> source, const std::optional<Spacing>& spacing,
                      bool asVolume) {
    OpenedArray array(std::move(source), spacing);
    return asVolume ? array.asVolume() : array.asItIs();
}

LoadedImage loadImage(const ProjectImage& entry) {
    if (isReadWhole(entry)) {
        return OpenedArray(entry).asItIs();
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
