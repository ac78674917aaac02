#include "engine/io/files/hex.h"
#include "engine/io/files/text.h"
#include "engine/io/images/png.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/project/bank_array.h"
#include "engine/io/project/journal.h"
#include "engine/io/project/journal_records.h"
#include "engine/io/project/label_runs.h"
#include "engine/io/project/objects_json.h"
#include "engine/io/project/parameters_json.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_json.h"

#include <algorithm>
#include <utility>

namespace daub::io {
namespace {

struct JournalRecord {
    RecordKind kind;
    RecordReader contents;
};

JournalRecord takeRecord(RecordReader& file) {
    const ByteView start = file.rest();
    const auto length = file.number<std::uint64_t>();
    const auto kind = static_cast<RecordKind>(file.number<std::uint8_t>());
    const ByteView contents = file.bytes(length);
    const ByteView checked = start.first(start.size() - file.rest().size());
    requireSoundRecord(file.number<std::uint32_t>() == recordChecksum(checked));
    return {kind, RecordReader(contents)};
}

/// Checks a record's rectangles, and calls `fill(area, first, length, label)` for each of their runs.
template <typename Fill>
void forEachJournalRun(RecordReader patches, Size image, Fill fill) {
    std::size_t covered = 0;
    while (!patches.rest().empty()) {
        Rect area{patches.upTo(image.width), patches.upTo(image.height)};
        area.width = patches.upTo(image.width - area.x);
        area.height = patches.upTo(image.height - area.y);
        const std::size_t count = area.size().area();
        requireSoundRecord((covered += count) <= image.area());
        for (std::size_t first = 0; first < count;) {
            const auto label = patches.number<LabelId>();
            const std::uint64_t length = patches.runLength();
            requireSoundRecord(length <= count - first);
            fill(area, first, length, label);
            first += length;
        }
    }
}

/// Applies each record wholly or, if it throws Error, not at all.
class Replay {
public:
    explicit Replay(JournalRecord start) {
        requireSoundRecord(start.kind == RecordKind::Start);
        mResult.unsaved = start.contents.number<std::uint8_t>() != 0;
        mResult.savedAs = asText(start.contents.bytes(start.contents.number<std::uint32_t>()));
        mResult.project = decodeProject(start.contents.rest(), "/");
    }

    void apply(JournalRecord record) {
        if (record.kind == RecordKind::Strokes) {
            collectStrokes(record.contents);
        } else if (record.kind == RecordKind::SparseStrokes) {
            applySparseStrokes(record.contents);
        } else if (record.kind == RecordKind::Settings) {
            applySettings(JsonField::parse(record.contents.rest()));
        } else {
            requireSoundRecord(record.kind == RecordKind::Bank);
            applyBank(record.contents);
        }
    }

    Recovery finish() {
        for (const auto& [index, painting] : mPaintings) {
            EncodedLabels& strokes = mResult.project.images[index].strokes;
            strokes = painted(strokes, painting);
        }
        for (const auto& [index, strokes] : mSparseStrokes) {
            mResult.project.images[index].strokes = EncodedLabels(strokes);
        }
        mResult.project = madeConsistent(std::move(mResult.project));
        return std::move(mResult);
    }

private:
    /// One image's records. They are painted at the end, so that only one image is unpacked at a time.
    struct Painting {
        Size size;
        std::vector<RecordReader> records;
    };

    static EncodedLabels painted(const EncodedLabels& start, const Painting& painting) {
        LabelMap map = start.empty() || start.isSparse() ? LabelMap() : decodeLabelPng(*start.bytes());
        if (map.size() != painting.size) {
            map = LabelMap(painting.size);
        }
        const auto fill = [&](Rect area, std::size_t first, std::size_t length, LabelId label) {
            for (const std::size_t end = first + length; first < end;) {
                const auto x = static_cast<int>(first % area.width);
                const std::size_t count = std::min<std::size_t>(end - first, area.width - x);
                std::fill_n(&map(area.x + x, area.y + static_cast<int>(first / area.width)), count, label);
                first += count;
            }
        };
        for (const RecordReader& record : painting.records) {
            forEachJournalRun(record, painting.size, fill);
        }
        return EncodedLabels(LabelStore(map));
    }

    int lastImage() const { return static_cast<int>(mResult.project.images.size()) - 1; }

    void collectStrokes(RecordReader record) {
        constexpr int longestPngSide = 1'000'000;
        const int image = record.upTo(lastImage());
        const Size size{record.upTo(longestPngSide), record.upTo(longestPngSide)};
        requireReadableSize(size);
        forEachJournalRun(record, size, [](auto...) {});
        Painting& painting = mPaintings[image];
        if (painting.size != size) {
            painting = {size, {}};
        }
        painting.records.push_back(record);
        mResult.unsaved = true;
    }

    void applySparseStrokes(RecordReader record) {
        const int image = record.upTo(lastImage());
        const auto known = mSparseStrokes.find(image);
        LabelStore strokes = withChanges(
            known != mSparseStrokes.end() ? known->second : mResult.project.images[image].strokes.decode(),
            record.rest());
        mSparseStrokes[image] = std::move(strokes);
        mResult.unsaved = true;
    }

    void applyBank(RecordReader record) {
        const auto slot = record.number<std::uint8_t>();
        requireSoundRecord(slot < bankSlots.size());
        bankSlots[slot].in(mResult.project.parameters) =
            record.rest().empty() ? nullptr : decodeBankArray(record.rest());
        mResult.unsaved = true;
    }

    std::map<int, ProjectImage> changedImages(const JsonField& json) const {
        std::map<int, ProjectImage> changed;
        for (const JsonField& entry : json.elementsAt("images")) {
            const int index = entry.at("index").integer(0, lastImage());
            ProjectImage& image = changed[index] = mResult.project.images[index];
            image.path = readPath(entry.at("path"));
            requireSoundRecord(image.embedded ? !image.path.has_parent_path() : image.path.is_absolute());
            readImageState(entry, image);
            if (const auto result = entry.find("result")) {
                const Bytes png = parseHex(result->text()).value_or(Bytes());
                image.frozen = result->text().empty() ? EncodedLabels() : EncodedLabels(png);
            }
            if (const auto objects = entry.find("result-objects")) {
                image.frozen.keepObjects(bytesOf(objects->text()));
            }
            if (const auto retouch = entry.find("retouch")) {
                image.retouch = Shared(readRetouch(*retouch));
            }
            if (const auto roster = entry.find("roster")) {
                image.roster = Shared(readRoster(*roster));
            }
        }
        return changed;
    }

    void applySettings(const JsonField& json) {
        Project& project = mResult.project;
        const auto labels = json.find("labels");
        const auto background = json.find("background");
        const auto parameters = json.find("parameters");
        const auto current = json.find("current");
        std::map<int, ProjectImage> images = changedImages(json);
        Project next{.labels = labels ? readLabels(*labels) : project.labels,
                     .background = background ? static_cast<LabelId>(background->integer(0, labelIdCount - 1))
                                              : project.background,
                     .parameters = parameters ? withParametersFrom(*parameters, project.parameters)
                                              : project.parameters,
                     .current = current ? static_cast<std::size_t>(current->integer(0, lastImage()))
                                        : project.current};

        if (const auto hash = json.find("file-sha256")) {
            mResult.fileHash = hash->text();
        }
        const auto work = [](const ProjectImage& image) {
            return std::tie(image.path, image.page, image.keepsModel, image.done, image.frozen.bytes(),
                            image.retouch, image.pixelSize, image.spacing);
        };
        mResult.unsaved = mResult.unsaved || labels || background || parameters;
        next.images = std::move(project.images);
        for (auto& [index, image] : images) {
            mResult.unsaved = mResult.unsaved || work(image) != work(next.images[index]);
            next.images[index] = std::move(image);
        }
        project = std::move(next);
    }

    Recovery mResult;
    std::map<int, Painting> mPaintings;
    std::map<int, LabelStore> mSparseStrokes;
};

} // namespace

Recovery decodeJournal(ByteView file) {
    if (!asText(file).starts_with(journalMagic)) {
        throw Error("it is not a Daub journal");
    }
    RecordReader reader(file.subspan(journalMagic.size()));
    if (const auto version = reader.number<std::uint32_t>(); version > journalFormatVersion) {
        throw Error("it is a journal of format version " + std::to_string(version) +
                    ", which needs a newer Daub: this one reads up to version " +
                    std::to_string(journalFormatVersion));
    }
    Replay replay(takeRecord(reader));
    try {
        while (!reader.rest().empty()) {
            replay.apply(takeRecord(reader));
        }
    } catch (const Error&) {
        // A crash can end the file anywhere, and all that came before is still good.
    }
    return replay.finish();
}

} // namespace daub::io
