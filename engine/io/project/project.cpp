#include "engine/io/project/project.h"

#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/files/text.h"
#include "engine/io/images/png.h"
#include "engine/io/project/label_runs.h"
#include "engine/io/project/objects_json.h"

#include <algorithm>

namespace daub::io {
namespace {

constexpr std::string_view runsMagic = "DAUBRUNS";

/// Keeps a few bytes from claiming a picture that takes hundreds of megabytes to find out.
void requireRoomForPixels(ByteView png) {
    constexpr std::size_t widthOffset = 16;
    constexpr std::uint64_t mostPixelsInAByte = 8 * 1032; // One bit each, at deflate's best ratio.
    if (!isPng(png) || png.size() < widthOffset + 8) {
        return;
    }
    const auto numberAt = [&](std::size_t offset) {
        return numberIn(png.subspan(offset, 4), std::endian::big);
    };
    if (numberAt(widthOffset) * numberAt(widthOffset + 4) > mostPixelsInAByte * png.size()) {
        throw Error("damaged PNG (the file is too short for its size)");
    }
}

} // namespace

EncodedLabels::EncodedLabels(const LabelStore& scribbles) : mLabels(scribbles.labels()) {
    if (empty()) {
        return;
    }
    Bytes stored =
        isStoredSparsely(scribbles) ? encodeChanges({}, scribbles) : encodeLabelPng(scribbles.toMap());
    if (isStoredSparsely(scribbles)) {
        stored.insert(stored.begin(), runsMagic.begin(), runsMagic.end());
    }
    mBytes = std::make_shared<const Bytes>(std::move(stored));
}

EncodedLabels::EncodedLabels(Bytes stored) : mBytes(std::make_shared<const Bytes>(std::move(stored))) {
    requireRoomForPixels(*mBytes);
    mLabels = decode().labels();
    if (empty()) {
        mBytes.reset();
    }
}

bool EncodedLabels::isSparse() const {
    return mBytes && asText(*mBytes).starts_with(runsMagic);
}

LabelStore EncodedLabels::decode() const {
    return !mBytes      ? LabelStore()
           : isSparse() ? withChanges({}, ByteView(*mBytes).subspan(runsMagic.size()))
                        : LabelStore(decodeLabelPng(*mBytes));
}

LabelStore EncodedLabels::decode(Size image, int slices) const {
    LabelStore decoded = empty() ? LabelStore(image, slices) : decode();
    if (decoded.size() != image || decoded.depth() != slices) {
        throw Error("the strokes are " +
                    describe(Extent{decoded.size().width, decoded.size().height, decoded.depth()}) +
                    " but the image is " + describe(Extent{image.width, image.height, slices}));
    }
    return decoded;
}

void EncodedLabels::keepObjects(Bytes objects) {
    LabelSet labels;
    std::ranges::for_each(mLabels, [&](LabelId id) { labels.set(id); });
    const Objects kept = io::decodeObjects(objects);
    if (!empty() && !kept.empty()) {
        std::ranges::for_each(kept, [&](const Object& object) { labels.set(object.label); });
        mLabels = idsIn(labels);
        mObjects = std::make_shared<const Bytes>(std::move(objects));
    }
}

std::shared_ptr<const Objects> EncodedLabels::decodeObjects(Size image) const {
    if (!mObjects) {
        return nullptr;
    }
    auto objects = std::make_shared<const Objects>(io::decodeObjects(*mObjects));
    for (const Object& object : *objects) {
        requireWithin(object.runs, image);
    }
    return objects;
}

bool EncodedLabels::operator==(const EncodedLabels& other) const {
    const auto areSame = [](const auto& a, const auto& b) { return a == b || (a && b && *a == *b); };
    return areSame(mBytes, other.mBytes) && areSame(mObjects, other.mObjects);
}

void requireWithin(const Runs& runs, Size image) {
    if (const Rect box = boxOf(runs); box.right() > image.width || box.bottom() > image.height) {
        throw Error("the work on it reaches beyond the image, which is " + describe(image));
    }
}

bool ProjectImage::isPaintedVolume() const {
    return strokes.isSparse() && (!axes.empty() || !hasPages(path));
}

bool ProjectImage::holdsSameWork(const ProjectImage& other) const {
    return path.native() == other.path.native() && done == other.done && keepsModel == other.keepsModel &&
           strokes == other.strokes && frozen == other.frozen && imported == other.imported &&
           retouch == other.retouch && pixelSize == other.pixelSize && axes == other.axes &&
           spacing == other.spacing && (!hasWork() || other.hash.empty() || hash == other.hash);
}

Project madeConsistent(Project project) {
    std::vector<LabelId> painted;
    for (const ProjectImage& image : project.images) {
        std::ranges::copy(image.strokes.labels(), std::back_inserter(painted));
        std::ranges::copy(image.frozen.labels(), std::back_inserter(painted));
        std::ranges::copy(image.imported.labels(), std::back_inserter(painted));
    }
    project.labels = withLabels(std::move(project.labels), painted);
    if (std::ranges::count(project.labels, project.background, &LabelInfo::id) == 0) {
        project.background = unpainted;
    }
    if (project.current >= project.images.size()) {
        project.current = 0;
    }
    return project;
}

} // namespace daub::io
