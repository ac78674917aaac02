#include "engine/io/annotations/export.h"

#include "engine/base/wording.h"
#include "engine/data/solids.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/outputs.h"
#include "engine/io/files/text.h"

#include <algorithm>

namespace daub::io {
namespace exports {
namespace {

std::vector<std::string_view> extensionsOf(const Writer& writer) {
    std::vector<std::string_view> extensions = writer.otherExtensions;
    if (!writer.format.extension.empty()) {
        extensions.insert(extensions.begin(), writer.format.extension);
    }
    return extensions;
}

} // namespace

const Writer& writerOf(const ExportFormat& format) {
    return writers()[&exportFormat(format.key) - exportFormats().data()];
}

} // namespace exports

std::span<const ExportFormat> exportFormats() {
    static const std::vector<ExportFormat> formats = [] {
        std::vector<ExportFormat> listed(exports::writers().size());
        std::ranges::transform(exports::writers(), listed.begin(), &exports::Writer::format);
        return listed;
    }();
    return formats;
}

const ExportFormat& exportFormat(std::string_view key) {
    std::vector<std::string_view> keys;
    for (const ExportFormat& format : exportFormats()) {
        if (format.key == key) {
            return format;
        }
        keys.push_back(format.key);
    }
    throw Error("there is no format " + excerpt(key) + "; choose " + listOfChoices(keys));
}

const ExportFormat& exportFormatFor(const std::filesystem::path& file) {
    std::vector<std::string_view> known;
    std::pair<std::string_view, std::string_view> longest;
    for (const exports::Writer& writer : exports::writers()) {
        for (const std::string_view extension : exports::extensionsOf(writer)) {
            if (hasExtension(file, extension) && extension.size() > longest.first.size()) {
                longest = {extension, writer.format.key};
            }
            if (std::ranges::count(known, extension) == 0) {
                known.push_back(extension);
            }
        }
    }
    if (longest.first.empty()) {
        throw Error("cannot write " + file.string() + ": the name must end in " + listOfChoices(known));
    }
    return exportFormat(longest.second);
}

const ExportFormat& formatForVolumes(const ExportFormat& format) {
    if (format.key == "csv" || format.capacity != Capacity::Pictures) {
        return format.key == "csv" ? exportFormat("csv-3d") : format;
    }
    std::vector<std::string_view> keys;
    for (const ExportFormat& other : exportFormats()) {
        if (other.capacity != Capacity::Pictures) {
            keys.push_back(other.key);
        }
    }
    throw Error("the format " + std::string(format.key) + " cannot hold a volume or a slide; choose " +
                listOfChoices(keys));
}

ImageLayout ExportItem::layout() const {
    if (volume) {
        return volume->layout();
    }
    const std::optional<Calibration>& pixel = calibration();
    return {.extent = {image->size().width, image->size().height, 1},
            .channels = image->channels(),
            .fullScale = image->details().fullScale,
            .spacing = pixel ? std::optional(Spacing{
                                   {pixel->pixelWidth, pixel->pixelHeight, pixel->pixelWidth}, pixel->unit})
                             : std::nullopt};
}

std::filesystem::path sidecarOf(std::filesystem::path file, const ExportFormat& format) {
    return file += exports::writerOf(format).sidecarSuffix;
}

void requireExportable(const std::filesystem::path& file, const ExportFormat& format,
                       const InputFiles& inputs) {
    const exports::Writer& writer = exports::writerOf(format);
    const std::string refusal = "cannot write " + file.string() + ": ";
    inputs.requireNoneIs(file);
    inputs.requireNoneIs(sidecarOf(file, format));
    if (format.extension.empty()) {
        throw Error(refusal + "the format " + std::string(format.key) + " can only fill a folder");
    }
    const std::vector<std::string_view> extensions = exports::extensionsOf(writer);
    if (std::ranges::none_of(extensions,
                             [&](std::string_view extension) { return hasExtension(file, extension); })) {
        throw Error(refusal + "for the format " + std::string(format.key) + " the name must end in " +
                    listOfChoices(extensions));
    }
    if (writer.checkTarget != nullptr) {
        writer.checkTarget(file);
        return;
    }
    // Never committed: it meets whatever would stop the real file, short of a full disk.
    const PendingFile trial(file, bytesOf("\n"));
}

Bytes encodeTable(const ExportItem& item, const ExportOptions& options) {
    const ExportFormat& format = exportFormat(item.volume ? "csv-3d" : "csv");
    const exports::Writer& writer = exports::writerOf(format);
    exports::Subject subject(item, options, {}, format);
    return writer.collectionFiles.front().encode({options, {exports::partOf(subject, writer)}});
}

Raster<ObjectId> objectIdsOf(const ExportItem& item, const ExportOptions& options) {
    return item.volume ? findSolids(item.labels, item.layout(), options.background, options.filter).ids
                       : idMapOf(exports::Subject(item, options, {}, exportFormat("objects")).objects(),
                                 item.labels.size());
}

ExportNotes exportFile(const std::filesystem::path& file, const ExportFormat& format, const ExportItem& item,
                       const ExportOptions& options, const InputFiles& inputs) {
    requireExportable(file, format, inputs);
    const exports::Writer& writer = exports::writerOf(format);
    exports::Subject subject(item, options, file, format);
    const auto encodeCollection = [&] {
        return writer.collectionFiles.front().encode({options, {exports::partOf(subject, writer)}});
    };
    exports::Outputs outputs(inputs, item.source);
    if (writer.stream == nullptr) {
        outputs.add(file, [&] {
            return writer.imageFiles.empty() ? encodeCollection() : writer.imageFiles.front().encode(subject);
        });
    }
    if (!writer.sidecarSuffix.empty()) {
        outputs.add(sidecarOf(file, format), encodeCollection);
    }
    if (writer.stream != nullptr) {
        exports::writeStreamed(subject, writer, inputs);
    }
    outputs.commit();
    return subject.notes;
}

} // namespace daub::io
