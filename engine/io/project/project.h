// All that a person has done on one image or a folder of them. Copies are cheap.
#pragma once

#include "engine/data/image.h"
#include "engine/data/image_source.h"
#include "engine/data/label_info.h"
#include "engine/data/label_store.h"
#include "engine/data/retouch.h"
#include "engine/io/files/file.h"
#include "engine/parameters/parameters.h"

#include <filesystem>
#include <memory>

namespace daub::io {

/// One image's strokes or result, kept compressed so that a project of hundreds fits in memory and saves
/// quickly.
class EncodedLabels {
public:
    EncodedLabels() = default;
    explicit EncodedLabels(const LabelStore& scribbles);
    /// Throws Error unless it is what `bytes` gives.
    explicit EncodedLabels(Bytes stored);

    bool empty() const { return mLabels.empty(); }
    /// The painted ids, ascending.
    const std::vector<LabelId>& labels() const { return mLabels; }
    /// Null if empty. Copies share it, so it also tells whether strokes have changed.
    const std::shared_ptr<const Bytes>& bytes() const { return mBytes; }
    /// Whether those are runs, as for a volume or a slide, and not a PNG.
    bool isSparse() const;
    /// Of no size if it is empty.
    LabelStore decode() const;
    /// Throws Error if there are strokes of another size.
    LabelStore decode(Size image, int slices = 1) const;

    /// A result may keep the objects of some of its labels, as `encodeObjects` writes them. Throws Error if
    /// they are damaged.
    void keepObjects(Bytes objects);
    const std::shared_ptr<const Bytes>& objects() const { return mObjects; }
    /// Null if it keeps none. Throws Error if one lies outside the image.
    std::shared_ptr<const Objects> decodeObjects(Size image) const;

    bool operator==(const EncodedLabels& other) const;

private:
    std::shared_ptr<const Bytes> mBytes;
    std::vector<LabelId> mLabels;
    std::shared_ptr<const Bytes> mObjects;
};

/// Throws Error otherwise.
void requireWithin(const Runs& runs, Size image);

struct ProjectImage {
    std::filesystem::path path = {};            ///< Absolute; only a name if the image is embedded.
    std::shared_ptr<const Bytes> embedded = {}; ///< The file of an image that has no other home.
    std::string hash = {};                      ///< SHA-256 of the file, in hex; empty until it is read.
    int page = 0;                               ///< Of a TIFF stack.
    EncodedLabels strokes = {};
    bool keepsModel = false; ///< The model of the other images applies however much is painted here.
    bool done = false;       ///< As the user marked it.
    /// The other place that the project file gave, if it gave two. `relink` looks there first.
    std::filesystem::path secondGuess = {};
    /// The result at the time when it was marked as done, with a label at every pixel.
    EncodedLabels frozen = {};
    bool withoutResult = false; ///< It had none at that time, and so gets none while it is done.

    EncodedLabels imported = {}; ///< Another program's result, which strokes correct.
    Shared<Retouch> retouch = {};
    Shared<Roster> roster = {};
    std::optional<Calibration> pixelSize = {}; ///< As the user gave it, in place of the file's.
    /// Those of its array. With them, a file that has pages is read whole, and `page` means nothing. An
    /// embedded one is then a .npy, whose channels are colours if their axis is S.
    std::string axes = {};
    std::optional<Spacing> spacing = {}; ///< Of a volume, as the user gave it.

    bool awaitsFreezing() const { return done && frozen.empty() && !withoutResult; }
    /// Whether anything here belongs to the pixels as they were.
    bool hasWork() const {
        return !strokes.empty() || !frozen.empty() || !imported.empty() || !retouch.empty();
    }
    bool isPaintedVolume() const;
    bool isReviewed() const { return done || !strokes.empty() || !retouch.empty(); }
    /// Whether saving one in place of the other would lose nothing.
    bool holdsSameWork(const ProjectImage& other) const;
};

struct Project {
    std::vector<LabelInfo> labels = {}; ///< By ascending id; every painted id is among them.
    LabelId background = unpainted;
    Parameters parameters = {};
    std::vector<ProjectImage> images = {};
    std::size_t current = 0; ///< The image that was open last.
};

/// With a stock label for each painted id that has none, and no background or current image that is not
/// there.
Project madeConsistent(Project project);

} // namespace daub::io
