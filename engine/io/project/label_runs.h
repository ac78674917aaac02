// Labels as runs, which take room by their outlines. docs/development/stored-formats.md gives the layout.
#pragma once

#include "engine/data/label_store.h"
#include "engine/io/files/file.h"
#include "engine/io/files/text.h"

#include <utility>

namespace daub::io {

template <typename Number>
void appendNumber(Bytes& target, Number value) {
    for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
        target.push_back(static_cast<std::uint8_t>(value >> 8 * byte));
    }
}

/// Each as its label and its length.
void appendRuns(Bytes& target, ByteView pixels);

void requireSoundRecord(bool holds);

/// Takes things off the front of some bytes, or throws Error.
class RecordReader {
public:
    explicit RecordReader(ByteView bytes) : mRest(bytes) {}

    ByteView rest() const { return mRest; }
    ByteView bytes(std::uint64_t count);
    template <typename Number>
    Number number() {
        return static_cast<Number>(numberIn(bytes(sizeof(Number))));
    }
    int upTo(std::int64_t most);
    std::uint64_t runLength();

private:
    ByteView mRest;
};

/// Whether strokes of that shape are stored as the changes below, and not as a PNG.
bool isStoredSparsely(const LabelStore& labels);
/// The shape of `after`, and its parts that differ from `before`.
Bytes encodeChanges(const LabelStore& before, const LabelStore& after);
/// A store of another shape counts as empty. Throws Error if they are damaged.
LabelStore withChanges(LabelStore before, ByteView changes);

} // namespace daub::io
