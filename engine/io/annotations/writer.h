// What a format must supply. Checks, sidecars, resuming and atomic writes are done for it.
#pragma once

#include "engine/io/annotations/export.h"

namespace daub::io::exports {

/// One that writes each object as an instance.
inline ExportFormat instanceFormat(std::string_view key, std::string_view title, std::string_view help,
                                   std::string_view extension) {
    return {.key = key, .title = title, .help = help, .extension = extension, .hasInstances = true};
}

inline ExportFormat holding(Capacity capacity, ExportFormat format) {
    format.capacity = capacity;
    return format;
}

/// One image on its way out.
struct Subject {
    /// Throws Error if the item's sizes differ.
    Subject(const ExportItem& exported, const ExportOptions& chosen, std::filesystem::path destination,
            const ExportFormat& format);

    const LabelInfo& label(LabelId id) const;
    /// The item's labels. If the format has instances, transparent pixels and those without data have none.
    const LabelMap& map() const { return visible.empty() ? item.labels : visible; }
    /// Those that pass the filter, which make instances.
    Objects objects() const;
    Objects unfilteredObjects() const;
    /// An imported object keeps its very pixels.
    double toleranceFor(const Object& object) const { return object.tracing ? 0 : options.tolerance; }
    /// The name of `picture`, or else one made from the stem.
    std::string pictureName() const;

    const ExportItem& item;
    const ExportOptions& options;
    std::filesystem::path file;    ///< Its main file.
    std::filesystem::path picture; ///< The exported picture if there is one, or else the source.
    LabelMap visible;              ///< Empty unless `map` differs from the item's.
    std::vector<LabelId> ids;      ///< Those that it has, ascending; `unpainted` may be one.
    std::vector<LabelInfo> labels; ///< The job's and its own, by ascending id.
    ExportNotes notes;
};

/// What one image gives to the files that describe many.
struct Part {
    std::string stem;
    int number = 1;
    ExportOptions options;
    std::vector<LabelId> ids;
    std::vector<std::string> pieces; ///< Any bytes, which only the format understands.
    std::filesystem::path source = {};
    Provenance provenance = {};
    std::vector<std::string> fileHashes = {};
};

/// The images of one file or folder.
struct Collection {
    Collection(ExportOptions chosen, std::vector<Part> added);

    /// Whether it is no background, or some image has instances of it even so.
    bool isClass(LabelId id) const;

    ExportOptions options;         ///< With the labels that only earlier runs had.
    std::vector<Part> parts;       ///< By number.
    std::vector<LabelInfo> labels; ///< The job's and the images', by ascending id.
};

/// A file for each image, named by its stem.
struct PerImageFile {
    Bytes (*encode)(Subject&);
    std::string_view subfolder = {};
    std::string_view extension = {}; ///< The format's, if empty.
};

struct CollectionFile {
    std::string_view name; ///< In a folder.
    Bytes (*encode)(const Collection&);
};

Bytes encodePicturePng(Subject& subject);

/// A single export is the first of `imageFiles`, or without any the first of `collectionFiles`.
struct Writer {
    ExportFormat format;
    std::vector<std::string_view> otherExtensions = {};
    std::vector<PerImageFile> imageFiles = {};
    std::vector<CollectionFile> collectionFiles = {};
    std::vector<std::string> (*pieces)(Subject&) = nullptr;
    /// Unless empty, a single export puts the first of `collectionFiles` at its own name plus this.
    std::string_view sidecarSuffix = {};
    /// What `withImages` adds to a folder.
    std::optional<PerImageFile> picture = PerImageFile{encodePicturePng, "images", ".png"};
    /// Throws Error if the job's labels do not suit the format.
    void (*checkLabels)(const ExportOptions&) = nullptr;
    /// For a format whose images' files number the classes: the file in this `classOrder`, if it differs.
    std::optional<Bytes> (*renumber)(const std::filesystem::path&, const Part&,
                                     std::span<const LabelId>) = nullptr;
    /// A subfolder that readers insist on, even if it is empty.
    std::string_view neededFolder = {};
    /// In place of an encoder, for a file that need not fit in memory. It replaces the subject's in one step.
    void (*stream)(const Subject&) = nullptr;
    /// For one that is a folder: throws Error unless that could be written.
    void (*checkTarget)(const std::filesystem::path&) = nullptr;
};

/// An extension stands for the first that is listed with it.
std::span<const Writer> writers();
const Writer& writerOf(const ExportFormat& format);
/// Also deletes the tiles that it was written from.
void writeStreamed(const Subject& subject, const Writer& writer, const InputFiles& inputs);
Part partOf(Subject& subject, const Writer& writer);

/// The job's labels and stock ones for any other `ids`, whose colours are the same in every image.
std::vector<LabelInfo> labelsWith(const ExportOptions& options, std::span<const LabelId> ids);
/// The label of each class: those of earlier runs, the job's, then every other, so that no image's classes
/// depend on another's. `listedClasses` leaves out the others.
std::vector<LabelId> classOrder(const ExportOptions& options);
std::vector<LabelId> listedClasses(const ExportOptions& options);
std::vector<LabelId> idsOf(std::span<const LabelInfo> labels);

} // namespace daub::io::exports
