#include "engine/workspace/tile_store.h"

#include "engine/io/files/compression.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/files/descriptor.h"
#include "engine/io/files/opened_file.h"
#include "engine/io/files/outputs.h"
#include "engine/io/project/label_runs.h"
#include "engine/io/project/parameters_json.h"
#include "engine/volumes/resampling.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include <cerrno>

namespace daub {
namespace {

std::string fingerprintOf(const VolumeInputs& inputs, const TileJob& job) {
    std::string text = DAUB_VERSION + inputs.volume->identity() + io::stampOf(job.source) +
                       io::parametersAsJson(inputs.parameters).dump() +
                       std::to_string(inputs.tile.value_or(-1)) +
                       io::contentHash(io::encodeChanges({}, inputs.strokes));
    for (const double side : inputs.volume->layout().spacing.value_or(Spacing()).sides) {
        text += ' ' + io::formatNumber(side);
    }
    if (const auto& lesson = inputs.lesson) {
        // Its features differ in their last digits between back ends, and shards may run on either.
        text += io::contentHash(lesson->examples.labels) + std::to_string(lesson->level);
        for (const Point pixel : lesson->examples.pixels) {
            text += ' ' + std::to_string(pixel.x) + ' ' + std::to_string(pixel.y);
        }
    }
    return io::contentHash(io::bytesOf(text));
}

/// A file for each tile at the working level. It has the end of each slice's data, and then those.
class TileStore {
public:
    TileStore(VolumeInputs inputs, const TileJob& job)
        : mInputs(std::move(inputs)), mLevel(mInputs.level()),
          mTiles(tilesOf(mInputs, mInputs.volume->whole(mLevel))),
          mRoot(absolute(job.output).parent_path() / ('.' + job.output.filename().string() + ".tiles")),
          mFolder(mRoot / fingerprintOf(mInputs, job)) {
        io::exports::createFolder(mFolder);
    }

    std::size_t count() const { return mTiles.size() * mInputs.volume->layout().frames; }
    Region regionOf(std::size_t index) const {
        return {mLevel, static_cast<int>(index / mTiles.size()), mTiles[index % mTiles.size()].cuboid};
    }
    bool has(std::size_t index) const { return io::isRegularFile(fileOf(index)); }

    void put(std::size_t index, const LabelMap& labels) const {
        io::Bytes ends;
        io::Bytes data;
        for (int z = 0; z < labels.count(); ++z) {
            const io::Bytes slice =
                io::compressed({labels.view().row(0, z), labels.size().area()}, io::Compression::Zstd);
            data.insert(data.end(), slice.begin(), slice.end());
            io::appendNumber<std::uint64_t>(ends, 8 * labels.count() + data.size());
        }
        ends.insert(ends.end(), data.begin(), data.end());
        io::PendingFile(fileOf(index), ends).commit();
    }

    /// Whether all are there, and no other process is writing them out. Then this one has to.
    bool claim() {
        const auto isComplete = [this] {
            std::size_t index = 0;
            while (index < count() && has(index)) {
                ++index;
            }
            return index == count();
        };
        return isComplete() &&
               (flock(mLock.emplace(mFolder / "lock", O_RDWR | O_CREAT).get(), LOCK_EX | LOCK_NB) == 0 ||
                errno != EWOULDBLOCK) &&
               isComplete();
    }

    LabelMap sample(int level, Rect area, int slice) const {
        if (level >= mLevel) {
            return thinned(level - mLevel, area, slice);
        }
        const Rect cells =
            coarseAreaFor(area, mLevel - level, sliceOf(mInputs.volume->whole(mLevel).cuboid.end));
        LabelMap labels(area.size());
        enlargeLabels(thinned(0, cells, slice).view(), {cells.x, cells.y}, mLevel - level, {area.x, area.y},
                      labels.view());
        overlayStrokes(mInputs.strokes, level, {area.x, area.y}, slice, labels.view());
        return labels;
    }

    void discard() const {
        std::error_code ignored;
        remove_all(mRoot, ignored);
    }

private:
    std::filesystem::path fileOf(std::size_t index) const { return mFolder / std::to_string(index); }

    io::Bytes sliceOfTile(std::size_t index, int z) const {
        const Extent extent = regionOf(index).cuboid.extent();
        return withContext(
            "cannot read " + fileOf(index).string() + " (delete it, and it is solved again)", [&] {
                const io::OpenedFile file(fileOf(index));
                const std::uint64_t begin = z > 0 ? io::numberIn(file.read(8 * (z - 1), 8)) : 8 * extent.z;
                return io::decompressed(file.read(begin, io::numberIn(file.read(8 * z, 8)) - begin),
                                        io::Compression::Zstd, sliceOf(extent).area());
            });
    }

    /// An area of a level that is so many halvings coarser than the tiles.
    LabelMap thinned(int halvings, Rect area, int slice) const {
        const Extent whole = mInputs.volume->whole(mLevel).cuboid.end;
        const auto firstFrom = [&](int edge, int begin, int end, int length) {
            const int cell = edge >> halvings;
            return edge >= length
                       ? end
                       : clamped(cell + (middleOfCell(cell, halvings, length) < edge ? 1 : 0), begin, end);
        };
        LabelMap labels(area.size());
        const int z = slice % whole.z;
        for (std::size_t tile = 0; tile < mTiles.size(); ++tile) {
            const auto [begin, end] = mTiles[tile].cuboid;
            const Cuboid cells{{firstFrom(begin.x, area.x, area.right(), whole.x),
                                firstFrom(begin.y, area.y, area.bottom(), whole.y), begin.z},
                               {firstFrom(end.x, area.x, area.right(), whole.x),
                                firstFrom(end.y, area.y, area.bottom(), whole.y), end.z}};
            if (cells.empty() || z < begin.z || z >= end.z) {
                continue;
            }
            const io::Bytes ids = sliceOfTile(slice / whole.z * mTiles.size() + tile, z - begin.z);
            for (int y = cells.begin.y; y < cells.end.y; ++y) {
                const LabelId* row = &ids[(middleOfCell(y, halvings, whole.y) - begin.y) *
                                          static_cast<std::size_t>(end.x - begin.x)];
                for (int x = cells.begin.x; x < cells.end.x; ++x) {
                    labels(x - area.x, y - area.y) = row[middleOfCell(x, halvings, whole.x) - begin.x];
                }
            }
        }
        return labels;
    }

    VolumeInputs mInputs;
    int mLevel;
    std::vector<Region> mTiles; ///< Of one frame.
    std::filesystem::path mRoot;
    std::filesystem::path mFolder;
    std::optional<io::Descriptor> mLock;
};

} // namespace

TiledLabels solveTiles(VolumeSegmenter& segmenter, const TileJob& job, const Monitor& monitor) {
    constexpr double solvingShare = 0.8;
    const auto store = std::make_shared<TileStore>(segmenter.inputs(), job);
    const auto shareAt = [&](std::size_t index) {
        return solvingShare * std::min(static_cast<double>(index) / static_cast<double>(store->count()), 1.0);
    };
    for (std::size_t index = job.shard.index; index < store->count(); index += job.shard.count) {
        if (!store->has(index)) {
            store->put(index, segmenter
                                  .solve({store->regionOf(index)},
                                         partOf(monitor, shareAt(index), shareAt(index + job.shard.count)))
                                  .labels);
        }
    }
    if (!store->claim()) {
        return {};
    }
    const ImageLayout& layout = segmenter.inputs().volume->layout();
    // The smaller levels add a third.
    const double pixels = 4.0 / 3 * static_cast<double>(voxelsIn(layout.extent)) * layout.frames;
    return {[store, pixels, writing = partOf(monitor, solvingShare, 1), done = 0.0](int level, Rect area,
                                                                                    int slice) mutable {
                writing(std::min(std::exchange(done, done + static_cast<double>(area.size().area())) / pixels,
                                 1.0));
                return store->sample(level, area, slice);
            },
            [store] { store->discard(); }};
}

} // namespace daub
