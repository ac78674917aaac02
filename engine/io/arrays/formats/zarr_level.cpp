#include "engine/io/arrays/formats/zarr_level.h"

#include "engine/base/parallel.h"
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/files/opened_file.h"
#include "engine/io/files/text.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace daub::io {
namespace {

Indices zarrLengths(const JsonField& json, std::optional<std::size_t> rank = {}) {
    Indices lengths;
    for (const JsonField& length : json.elements()) {
        lengths.push_back(length.integer(1, std::numeric_limits<int>::max()));
    }
    if (lengths.size() != rank.value_or(lengths.size())) {
        throw json.mustBe("a length for each axis");
    }
    elementsIn(lengths);
    return lengths;
}

Compression zarrCompression(const JsonField& name) {
    static const std::map<std::string, Compression> known{{"blosc", Compression::Blosc},
                                                          {"zstd", Compression::Zstd},
                                                          {"gzip", Compression::Gzip},
                                                          {"zlib", Compression::Zlib}};
    if (!known.contains(name.text())) {
        throw name.mustBe("blosc, zstd, gzip or zlib");
    }
    return known.at(name.text());
}

double zarrFill(const JsonField& array) {
    const std::optional<JsonField> fill = array.find("fill_value");
    return !fill || fill->isNull() ? 0
           : fill->isText()        ? std::nan("")
           : fill->isFlag()        ? (fill->flag() ? 1 : 0)
                                   : fill->number();
}

std::string configured(const JsonField& json, const std::string& key, const std::string& absent) {
    const std::optional<JsonField> configuration = json.find("configuration");
    return configuration && configuration->find(key) ? configuration->at(key).text() : absent;
}

/// Checks the CRC-32C at the end, and takes it off.
ByteView withoutChecksum(ByteView bytes) {
    static const auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t& remainder = remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainder = remainder >> 1 ^ (remainder & 1) * 0x82F63B78;
            }
        }
        return remainders;
    }();
    const ByteView data = bytes.first(bytes.size() - std::min<std::size_t>(bytes.size(), 4));
    const std::uint32_t sum =
        std::accumulate(data.begin(), data.end(), ~0U, [](std::uint32_t crc, std::uint8_t byte) {
            return crc >> 8 ^ table[(crc ^ byte) & 255];
        });
    if (bytes.size() < 4 || ~sum != numberIn(bytes.last(4))) {
        throw Error("its checksum is wrong");
    }
    return data;
}

} // namespace

std::optional<JsonField> zarrDocument(const std::filesystem::path& folder, const std::string& name) {
    if (!isRegularFile(folder / name)) {
        return std::nullopt;
    }
    return withContext(name, [&] { return JsonField::parse(readBytes(folder / name)); });
}

ZarrLevel::ZarrLevel(std::filesystem::path folder) : mFolder(std::move(folder)) {
    if (const std::optional<JsonField> json = zarrDocument(mFolder, "zarr.json")) {
        takeVersion3(*json);
    } else if (const std::optional<JsonField> older = zarrDocument(mFolder, ".zarray")) {
        takeVersion2(*older);
    } else {
        throw Error("there is no Zarr array in " + mFolder.string());
    }
    constexpr std::size_t mostChunkBytes = 2'000'000'000;
    if (elementsIn(mChunk) * (mType.bits / 8) > mostChunkBytes) {
        throw Error("its chunks are over the limit of 2 GB each");
    }
}

void ZarrLevel::takeVersion2(const JsonField& json) {
    mShape = zarrLengths(json.at("shape"));
    mChunk = zarrLengths(json.at("chunks"), mShape.size());
    std::tie(mType, mIsSwapped) = parseDtype(json.at("dtype").text());
    mFill = zarrFill(json);
    if (json.at("order").text() == "F") {
        mOrder.resize(mShape.size());
        std::iota(mOrder.rbegin(), mOrder.rend(), 0);
    }
    if (const auto filters = json.find("filters");
        filters && !filters->isNull() && !filters->elements().empty()) {
        throw filters->mustBe("empty");
    }
    mCompression =
        json.at("compressor").isNull() ? Compression::None : zarrCompression(json.at("compressor").at("id"));
    mSeparator = json.find("dimension_separator") && json.at("dimension_separator").text() == "/" ? "/" : ".";
}

void ZarrLevel::takeVersion3(const JsonField& json) {
    mShape = zarrLengths(json.at("shape"));
    mChunk = zarrLengths(json.at("chunk_grid").at("configuration").at("chunk_shape"), mShape.size());
    const std::string& name = json.at("data_type").text();
    const int bits = parseNumber<int>(std::string_view(name).substr(
                                          std::min(name.find_first_of("0123456789"), name.size())))
                         .value_or(0);
    mType = parseDtype(name == "bool" ? "b1" : bits == 0 ? name : name[0] + std::to_string(bits / 8)).first;
    mFill = zarrFill(json);
    const JsonField keys = json.at("chunk_key_encoding");
    const bool isDefault = keys.at("name").text() == "default";
    mSeparator = configured(keys, "separator", isDefault ? "/" : ".") == "/" ? "/" : ".";
    mPrefix = isDefault ? "c" + mSeparator : "";
    takeCodecs(json.at("codecs"));
}

void ZarrLevel::takeCodecs(const JsonField& json) {
    for (const JsonField& codec : json.elements()) {
        const std::string& name = codec.at("name").text();
        if (name == "sharding_indexed" && !mSharding && json.elements().size() == 1) {
            const JsonField settings = codec.at("configuration");
            const Indices inner = zarrLengths(settings.at("chunk_shape"), mShape.size());
            mSharding = {mChunk, configured(codec, "index_location", "end") == "start",
                         settings.elementsAt("index_codecs").size() > 1};
            std::ranges::transform(mChunk, inner, mSharding->chunks.begin(), std::divides());
            elementsIn(mSharding->chunks);
            mChunk = inner;
            takeCodecs(settings.at("codecs"));
        } else if (name == "transpose" && mOrder.empty()) {
            const JsonField order = codec.at("configuration").at("order");
            for (const JsonField& axis : order.elements()) {
                mOrder.push_back(axis.integer(0, static_cast<int>(mShape.size()) - 1));
            }
            if (std::set(mOrder.begin(), mOrder.end()).size() != mShape.size() ||
                mOrder.size() != mShape.size()) {
                throw order.mustBe("each axis once");
            }
        } else if (name == "bytes") {
            mIsSwapped =
                (configured(codec, "endian", "little") == "big") != (std::endian::native == std::endian::big);
        } else if (name == "crc32c") {
            mHasChecksum = true;
        } else if (mCompression == Compression::None && !mHasChecksum) {
            mCompression = zarrCompression(codec.at("name"));
        } else {
            throw json.mustBe("at most one compressor, before any checksum");
        }
    }
}

std::optional<Bytes> ZarrLevel::storedChunk(const Indices& chunk) const {
    const Indices together = mSharding ? mSharding->chunks : Indices(chunk.size(), 1);
    std::string key = mPrefix;
    std::int64_t place = 0;
    for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
        key += (axis > 0 ? mSeparator : "") + std::to_string(chunk[axis] / together[axis]);
        place = place * together[axis] + chunk[axis] % together[axis];
    }
    if (std::error_code problem;
        !exists(symlink_status(mFolder / key, problem)) && problem == std::errc::no_such_file_or_directory) {
        return std::nullopt;
    }
    return withContext("chunk " + (mFolder.filename() / key).string(), [&]() -> std::optional<Bytes> {
        const OpenedFile file(mFolder / key);
        if (!mSharding) {
            return decode(file.read(0, file.size()));
        }
        const std::size_t length = 16 * elementsIn(together) + (mSharding->hasChecksum ? 4 : 0);
        const Bytes index = file.read(mSharding->isIndexFirst ? 0 : file.size() - length, length);
        const ByteView entry =
            (mSharding->hasChecksum ? withoutChecksum(index) : ByteView(index)).subspan(16 * place, 16);
        const std::uint64_t offset = numberIn(entry.first(8));
        return offset == ~std::uint64_t{0}
                   ? std::nullopt
                   : std::optional(decode(file.read(offset, numberIn(entry.last(8)))));
    });
}

Bytes ZarrLevel::decode(ByteView stored) const {
    const std::size_t size = elementsIn(mChunk) * (mType.bits / 8);
    requireFreeMemory("it", size);
    Bytes bytes = decompressed(mHasChecksum ? withoutChecksum(stored) : stored, mCompression, size);
    if (mIsSwapped) {
        swapBytes(bytes, mType);
    }
    return bytes;
}

void ZarrLevel::read(const ArrayWindow& window) const {
    Indices first(mShape.size());
    Indices count(mShape.size());
    for (std::size_t axis = 0; axis < mShape.size(); ++axis) {
        first[axis] = window.start[axis] / mChunk[axis];
        count[axis] = (window.start[axis] + window.count[axis] - 1) / mChunk[axis] + 1 - first[axis];
    }
    std::vector<Indices> chunks;
    forEachArrayIndex(first, count, [&](const Indices& chunk) { chunks.push_back(chunk); });
    forEachIndex(static_cast<int>(chunks.size()), [&](int index) {
        const std::optional<Bytes> bytes = storedChunk(chunks[index]);
        Indices start(mShape.size());
        std::ranges::transform(chunks[index], mChunk, start.begin(), std::multiplies());
        copyChunk(bytes ? ArrayChunk{bytes->data(), mType, arrayScale(mType), start, mChunk,
                                     stridesOf(mChunk, mOrder)}
                        : ArrayChunk{reinterpret_cast<const std::uint8_t*>(&mFill), sampleTypeOf<double>,
                                     arrayScale(mType), start, mChunk, Indices(mChunk.size(), 0)},
                  window);
    });
}

} // namespace daub::io
