// Segmentations, written in the formats of other programs. docs/exports.md describes each.
#pragma once

#include "engine/data/image.h"
#include "engine/data/label_info.h"
#include "engine/data/objects.h"
#include "engine/data/soft_labels.h"
#include "engine/data/volume.h"
#include "engine/io/files/file.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace daub::io {

/// What a format can hold. Each includes those before it.
enum class Capacity {
    Pictures,
    Volumes, ///< Whose labels fit in memory.
    Slides   ///< It is written tile by tile.
};

struct ExportFormat {
    std::string_view key;       ///< What --format takes.
    std::string_view title;     ///< Such as "Palette PNG".
    std::string_view help;      ///< One sentence: what it holds, and for whom.
    std::string_view extension; ///< Of one image's file, with the dot; empty if it can only fill a folder.
    std::optional<SoftKind> needs = {};
    bool hasInstances = false; ///< Whether it writes objects.
    Capacity capacity = Capacity::Pictures;
};

/// The first is the default: a PNG whose grey values are the label ids.
std::span<const ExportFormat> exportFormats();
/// Throws Error, listing the keys, if there is none.
const ExportFormat& exportFormat(std::string_view key);
/// The usual format for a file's extension. Throws Error, listing the extensions, if there is none.
const ExportFormat& exportFormatFor(const std::filesystem::path& file);

/// That format, or its counterpart for volumes if it has one. Throws Error, listing those that there are,
/// unless it can hold a volume.
const ExportFormat& formatForVolumes(const ExportFormat& format);

struct ExportOptions {
    /// Every label of the job, so that all images get the same classes. Ids that an image has beyond
    /// these get stock names.
    std::vector<LabelInfo> labels = {};
    LabelId background = unpainted; ///< It makes no instances and is cut away; `unpainted` for none.
    ObjectFilter filter = {};
    bool polygons = true;    ///< For COCO; else run lengths.
    bool withImages = false; ///< Folders also get each picture, upright and without tags.
    /// For formats that number classes: the labels that an earlier run has numbered, in that order.
    std::vector<LabelId> firstClasses = {};
    double tolerance = 1; ///< How far a polygon may stray from its object's outline, in pixels.

    bool operator==(const ExportOptions&) const = default;
};

/// What a result was made from. A folder keeps it, to tell whether a later run makes the same.
struct Provenance {
    int page = 0;
    std::string imageHash = {}; ///< Of the image's file.
    std::string recipe = {}; ///< Stands for all else that the labels depend on; empty if that is not known.

    bool operator==(const Provenance&) const = default;
};

/// One image's result.
struct ExportItem {
    std::filesystem::path source; ///< Empty if the image is in no file of its own.
    std::string stem;             ///< Names its files in a folder.
    int number = 1;               ///< Its place among all the job's images, in every shard, from 1.
    std::shared_ptr<const Image> image;
    LabelMap labels;
    SoftLabels soft = {}; ///< Only if the format needs them.
    Provenance provenance = {};
    std::optional<Objects> objects = {}; ///< By ascending id. Without them, each connected region is one.
    Runs band = {};                      ///< As in Retouch.
    std::optional<Calibration> pixelSize = {}; ///< Takes the place of the image's own.
    bool isReviewed = true;                    ///< Whether anybody has worked on it or marked it as done.
    std::shared_ptr<const Volume> volume = {}; ///< Null for a picture. Otherwise `labels` has all its slices.
    std::optional<TiledLabels> tiles = {};     ///< In place of `labels`.

    /// Of a picture too.
    ImageLayout layout() const;

    const std::optional<Calibration>& calibration() const {
        return pixelSize ? pixelSize : image->details().calibration;
    }
};

/// What the user should know about something that was written, such as a loss; usually nothing.
using ExportNotes = std::vector<std::string>;

/// The file of label names that goes beside `file`; that file itself if the format has none.
std::filesystem::path sidecarOf(std::filesystem::path file, const ExportFormat& format);
/// Throws Error unless `exportFile` could write a file of this name in this format.
void requireExportable(const std::filesystem::path& file, const ExportFormat& format,
                       const InputFiles& inputs);
/// What the format csv writes, or for a volume csv-3d.
Bytes encodeTable(const ExportItem& item, const ExportOptions& options);
/// What the format objects holds.
Raster<ObjectId> objectIdsOf(const ExportItem& item, const ExportOptions& options);
/// Writes one image's file, and any that goes beside it. On failure it throws Error and changes nothing.
ExportNotes exportFile(const std::filesystem::path& file, const ExportFormat& format, const ExportItem& item,
                       const ExportOptions& options, const InputFiles& inputs);

} // namespace daub::io
