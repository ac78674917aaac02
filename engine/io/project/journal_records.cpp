#include "engine/io/project/journal_records.h"

#include "engine/io/files/hex.h"
#include "engine/io/files/text.h"
#include "engine/io/project/bank_array.h"
#include "engine/io/project/label_runs.h"
#include "engine/io/project/objects_json.h"
#include "engine/io/project/parameters_json.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_json.h"

#include <nlohmann/json.hpp>
#include <zlib.h>

#include <cstring>

namespace daub::io {
namespace {

void appendBytes(Bytes& target, ByteView bytes) {
    std::ranges::copy(bytes, target.insert(target.end(), bytes.size(), 0));
}

nlohmann::ordered_json imageChanges(std::span<const ProjectImage> before,
                                    std::span<const ProjectImage> after) {
    const auto state = [](const ProjectImage& image) {
        return std::tie(image.path.native(), image.hash, image.page, image.keepsModel, image.done,
                        image.withoutResult, image.frozen.bytes(), image.retouch, image.roster,
                        image.pixelSize, image.spacing);
    };
    auto changes = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (state(before[index]) != state(after[index])) {
            changes.push_back({{"index", index}, {"path", pathAsJson(after[index].path)}});
            addImageState(changes.back(), after[index]);
            if (const auto& result = after[index].frozen.bytes(); result != before[index].frozen.bytes()) {
                changes.back()["result"] = result ? hexOf(*result) : "";
                if (const auto& objects = after[index].frozen.objects()) {
                    changes.back()["result-objects"] = asText(*objects);
                }
            }
            if (after[index].retouch != before[index].retouch) {
                changes.back()["retouch"] = retouchAsJson(*after[index].retouch);
            }
            if (after[index].roster != before[index].roster) {
                changes.back()["roster"] = rosterAsJson(*after[index].roster);
            }
        }
    }
    return changes;
}

nlohmann::ordered_json settingChanges(const Project& before, const Project& after) {
    auto changes = nlohmann::ordered_json::object();
    if (before.labels != after.labels) {
        changes["labels"] = labelsAsJson(after.labels);
    }
    if (before.background != after.background) {
        changes["background"] = after.background;
    }
    if (auto parameters = parameterChanges(before.parameters, after.parameters); !parameters.empty()) {
        changes["parameters"] = std::move(parameters);
    }
    if (auto images = imageChanges(before.images, after.images); !images.empty()) {
        changes["images"] = std::move(images);
    }
    if (before.current != after.current && after.current < after.images.size()) {
        changes["current"] = after.current;
    }
    return changes;
}

} // namespace

std::uint32_t recordChecksum(ByteView checked) {
    return static_cast<std::uint32_t>(crc32_z(0, checked.data(), checked.size()));
}

Bytes framedRecord(RecordKind kind, ByteView contents) {
    Bytes record;
    record.reserve(contents.size() + 16);
    appendNumber<std::uint64_t>(record, contents.size());
    record.push_back(static_cast<std::uint8_t>(kind));
    appendBytes(record, contents);
    appendNumber(record, recordChecksum(record));
    return record;
}

Bytes journalStart(const Project& project, const std::filesystem::path& savedAs, bool unsaved,
                   const std::string& fileHash) {
    Bytes contents{static_cast<std::uint8_t>(unsaved)};
    appendNumber<std::uint32_t>(contents, savedAs.native().size());
    appendBytes(contents, bytesOf(savedAs.native()));
    appendBytes(contents, encodeProject(project, "/"));
    Bytes file = bytesOf(journalMagic);
    appendNumber(file, journalFormatVersion);
    appendBytes(file, framedRecord(RecordKind::Start, contents));
    if (!fileHash.empty()) {
        appendBytes(file, framedRecord(RecordKind::Settings, jsonBytes({{"file-sha256", fileHash}})));
    }
    return file;
}

Bytes strokesRecord(std::size_t image, const LabelStore& before, const LabelStore& after) {
    if (isStoredSparsely(after)) {
        Bytes contents;
        appendNumber<std::uint32_t>(contents, image);
        appendBytes(contents, encodeChanges(before, after));
        return before == after ? Bytes() : framedRecord(RecordKind::SparseStrokes, contents);
    }
    const std::vector<Rect> changes = after.changesSince(before);
    if (changes.empty()) {
        return {};
    }
    Bytes contents;
    for (const int number : {static_cast<int>(image), after.size().width, after.size().height}) {
        appendNumber<std::uint32_t>(contents, number);
    }
    for (const Rect area : changes) {
        for (const int number : {area.x, area.y, area.width, area.height}) {
            appendNumber<std::uint32_t>(contents, number);
        }
        LabelMap pixels(area.size());
        after.read(area, pixels.view());
        appendRuns(contents, pixels.values());
    }
    return framedRecord(RecordKind::Strokes, contents);
}

Bytes settingsRecords(const Project& before, const Project& after) {
    // A record that cannot be replayed would hide all later ones.
    validate(after.parameters);
    Bytes records;
    for (std::size_t slot = 0; slot < bankSlots.size(); ++slot) {
        const auto& earlier = bankSlots[slot].in(before.parameters);
        const auto& later = bankSlots[slot].in(after.parameters);
        if (earlier != later && !(earlier && later && *earlier == *later)) {
            Bytes contents{static_cast<std::uint8_t>(slot)};
            appendBytes(contents, later ? encodeBankArray(*later) : Bytes());
            appendBytes(records, framedRecord(RecordKind::Bank, contents));
        }
    }
    if (const auto changes = settingChanges(before, after); !changes.empty()) {
        appendBytes(records, framedRecord(RecordKind::Settings, jsonBytes(changes)));
    }
    return records;
}

} // namespace daub::io
