#pragma once

#include "engine/raster.h"

#include <array>
#include <memory>
#include <vector>

namespace daub {

/// A position in image coordinates, where pixel (x, y) covers [x, x + 1) x [y, y + 1).
struct Position {
    double x = 0;
    double y = 0;
};

/// Pixels per label, indexed by id.
using LabelAreas = std::array<std::uint64_t, labelIdCount>;

/// The painted pixels of one image. Copies share immutable tiles, so a snapshot for another thread
/// or for undo is cheap at any image size, and comparing two of them finds what was edited.
class Scribbles {
public:
    Scribbles() = default;
    explicit Scribbles(Size size);
    explicit Scribbles(const LabelMap& map);

    Size size() const { return mSize; }
    LabelId at(Point pixel) const;

    /// Sweeps a round brush from one position to another. Painting `unpainted` erases.
    void paint(Position from, Position to, double diameter, LabelId label);
    void eraseLabel(LabelId label);
    /// The converse of `read`. Tiles that come out the same stay shared.
    void write(Rect area, ConstLabelPlane source);

    /// The ids that have at least one painted pixel, ascending.
    std::vector<LabelId> labels() const;

    /// Copies `area`, which must lie inside the image, to the top-left corner of `target`.
    void read(Rect area, LabelPlane target) const;
    LabelMap toMap() const;

    /// Rectangles covering every pixel that differs from `earlier`; the whole image if sizes differ.
    std::vector<Rect> changesSince(const Scribbles& earlier) const;

private:
    struct Tile;

    Rect tileArea(std::size_t index) const;
    template <typename Edit>
    void editTile(std::size_t index, Edit edit);

    Size mSize;
    Size mTileGrid;
    std::vector<std::shared_ptr<const Tile>> mTiles; // null where nothing is painted
};

} // namespace daub
