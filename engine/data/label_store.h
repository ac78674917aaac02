#pragma once

#include "engine/base/voxels.h"
#include "engine/data/raster.h"

#include <array>
#include <memory>

namespace daub {

/// An id for some of the pixels of a stack of slices, and 0 for the rest. Only chunks with an id take memory,
/// and copies share them, so a snapshot for another thread or for undo is cheap at any size.
template <typename Id>
class IdStore {
public:
    IdStore() = default;
    explicit IdStore(Size size, int depth = 1) : mSize(size), mDepth(depth) {}
    /// A slice for each plane.
    explicit IdStore(const Raster<Id>& map);

    Size size() const { return mSize; }
    int depth() const { return mDepth; }
    Id at(Point pixel, int z = 0) const;

    /// Sweeps a round brush from one position to another. Painting 0 erases.
    void paint(Position from, Position to, double diameter, Id id, int z = 0);
    void fill(Rect area, Id id, int z = 0);
    void eraseLabel(Id id);
    /// The converse of `read`. Chunks that come out the same stay shared.
    void write(Rect area, Planes<const Id> source, int z = 0);

    /// The ids that have at least one pixel, ascending.
    std::vector<Id> labels() const;
    /// Copies `area`, which must lie inside the slice, to the top-left corner of `target`.
    void read(Rect area, Planes<Id> target, int z = 0) const;
    /// The same for an area of a level that is halved so often. A pixel has an id if any of its cell has.
    void readCoarse(Rect area, int level, Planes<Id> target, int z = 0) const;
    Raster<Id> toMap() const;

    /// Rectangles covering every pixel of a slice that differs from `earlier`; all of it if sizes differ.
    std::vector<Rect> changesSince(const IdStore& earlier, int z = 0) const;
    /// The same for all slices of two stores of one size, each part within one slice and one row of chunks.
    std::vector<Cuboid> allChangesSince(const IdStore& earlier) const;
    std::vector<Cuboid> paintedParts() const { return allChangesSince({}); }

    /// Whether no edit lies between the two. It compares no pixels.
    bool operator==(const IdStore&) const = default;

private:
    struct Chunk;
    using Key = std::array<int, 3>; ///< z, and the y and x of a chunk's corner.

    using Entry = std::pair<Key, std::shared_ptr<const Chunk>>;

    Rect areaOf(const Key& key) const;
    /// Calls `visit(key, part)` with each chunk's part of the area.
    template <typename Visit>
    void forEachChunk(Rect area, int z, Visit visit) const;
    template <typename Edit>
    void editChunk(const Key& key, Edit edit);

    Size mSize;
    int mDepth = 1;
    std::vector<Entry> mChunks; ///< Ascending. Unlike a map, this is quick to copy.
};

/// Strokes, and results that are kept.
using LabelStore = IdStore<LabelId>;
using ObjectStore = IdStore<std::uint32_t>;

} // namespace daub
