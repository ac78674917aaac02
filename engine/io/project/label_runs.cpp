#include "engine/io/project/label_runs.h"

#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <cstring>

namespace daub::io {
namespace {

std::size_t lengthOfFirstRun(ByteView pixels) {
    constexpr std::size_t step = 16;
    std::size_t length = 1;
    while (length + step <= pixels.size() && std::memcmp(&pixels[length - 1], &pixels[length], step) == 0) {
        length += step;
    }
    while (length < pixels.size() && pixels[length] == pixels[0]) {
        ++length;
    }
    return length;
}

} // namespace

void appendRuns(Bytes& target, ByteView pixels) {
    while (!pixels.empty()) {
        std::size_t length = lengthOfFirstRun(pixels);
        target.push_back(pixels[0]);
        pixels = pixels.subspan(length);
        for (; length >= 0x80; length >>= 7) {
            target.push_back(static_cast<std::uint8_t>(length | 0x80));
        }
        target.push_back(static_cast<std::uint8_t>(length));
    }
}

void requireSoundRecord(bool holds) {
    if (!holds) {
        throw Error("it is cut short or damaged");
    }
}

ByteView RecordReader::bytes(std::uint64_t count) {
    requireSoundRecord(count <= mRest.size());
    return std::exchange(mRest, mRest.subspan(count)).first(count);
}

int RecordReader::upTo(std::int64_t most) {
    const auto value = number<std::uint32_t>();
    requireSoundRecord(value <= most);
    return static_cast<int>(value);
}

std::uint64_t RecordReader::runLength() {
    std::uint64_t length = 0;
    for (int shift = 0;; shift += 7) {
        requireSoundRecord(shift < 35);
        const std::uint64_t byte = number<std::uint8_t>();
        length |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return length;
        }
    }
}

bool isStoredSparsely(const LabelStore& labels) {
    return labels.depth() > 1 || labels.size().area() > largestUntiledSlice;
}

Bytes encodeChanges(const LabelStore& before, const LabelStore& after) {
    Bytes changes;
    for (const int number : {after.size().width, after.size().height, after.depth()}) {
        appendNumber<std::uint32_t>(changes, number);
    }
    const bool isSameShape = before.size() == after.size() && before.depth() == after.depth();
    for (const Cuboid& part : isSameShape ? after.allChangesSince(before) : after.paintedParts()) {
        const Rect area = part.area();
        for (const int number : {part.begin.z, area.x, area.y, area.width, area.height}) {
            appendNumber<std::uint32_t>(changes, number);
        }
        LabelMap pixels(area.size());
        after.read(area, pixels.view(), part.begin.z);
        appendRuns(changes, pixels.values());
    }
    return changes;
}

LabelStore withChanges(LabelStore before, ByteView changes) {
    constexpr Size largestPart{4096, 128};
    RecordReader reader(changes);
    const Size size{reader.upTo(longestSide), reader.upTo(longestSide)};
    const int depth = reader.upTo(mostSlices);
    LabelStore labels =
        before.size() == size && before.depth() == depth ? std::move(before) : LabelStore(size, depth);
    while (!reader.rest().empty()) {
        const int z = reader.upTo(depth - 1);
        Rect area{reader.upTo(size.width), reader.upTo(size.height)};
        area.width = reader.upTo(std::min(size.width - area.x, largestPart.width));
        area.height = reader.upTo(std::min(size.height - area.y, largestPart.height));
        LabelMap pixels(area.size());
        for (std::span<LabelId> rest = pixels.values(); !rest.empty();) {
            const auto label = reader.number<LabelId>();
            const std::uint64_t length = reader.runLength();
            requireSoundRecord(length <= rest.size());
            std::ranges::fill(std::exchange(rest, rest.subspan(length)).first(length), label);
        }
        labels.write(area, pixels.view(), z);
    }
    return labels;
}

} // namespace daub::io
