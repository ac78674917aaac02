#include "engine/scribbles.h"

#include "engine/label_set.h"
#include "engine/sweep.h"

#include <algorithm>
#include <cstring>

namespace daub {
namespace {

constexpr int tileSide = 128;

void copyPixels(ConstLabelPlane source, LabelPlane target) {
    for (int y = 0; y < source.size.height; ++y) {
        std::memcpy(target.row(y), source.row(y), source.size.width);
    }
}

Rect overlap(Rect a, Rect b) {
    const Rect inB = Rect{a.x - b.x, a.y - b.y, a.width, a.height}.clippedTo(b.size());
    return {inB.x + b.x, inB.y + b.y, inB.width, inB.height};
}

Rect relativeTo(Rect area, Rect origin) {
    return {area.x - origin.x, area.y - origin.y, area.width, area.height};
}

} // namespace

struct Scribbles::Tile {
    std::array<LabelId, tileSide * tileSide> pixels{};
    LabelSet labels;

    LabelPlane view() { return {pixels.data(), {tileSide, tileSide}, 1, tileSide}; }
    ConstLabelPlane view() const { return {pixels.data(), {tileSide, tileSide}, 1, tileSide}; }
};

Scribbles::Scribbles(Size size)
    : mSize(size), mTileGrid(size.coarsened(tileSide)), mTiles(mTileGrid.area()) {}

Scribbles::Scribbles(const LabelMap& map) : Scribbles(map.size()) {
    write({0, 0, mSize.width, mSize.height}, map.view());
}

Rect Scribbles::tileArea(std::size_t index) const {
    const auto column = static_cast<int>(index % mTileGrid.width);
    const auto row = static_cast<int>(index / mTileGrid.width);
    return Rect{column * tileSide, row * tileSide, tileSide, tileSide}.clippedTo(mSize);
}

template <typename Edit>
void Scribbles::editTile(std::size_t index, Edit edit) {
    static const Tile blank;
    const Tile& before = mTiles[index] ? *mTiles[index] : blank;
    Tile after{before.pixels, {}};
    edit(after.view());
    if (after.pixels == before.pixels) {
        return;
    }
    LabelId previous = unpainted;
    for (const LabelId label : after.pixels) {
        if (label != previous) {
            after.labels.set(label);
            previous = label;
        }
    }
    after.labels.reset(unpainted);
    mTiles[index] = after.labels.any() ? std::make_shared<const Tile>(after) : nullptr;
}

LabelId Scribbles::at(Point pixel) const {
    LabelId label = unpainted;
    if (mSize.contains(pixel)) {
        read({pixel.x, pixel.y, 1, 1}, {&label, {1, 1}, 1});
    }
    return label;
}

void Scribbles::paint(Position from, Position to, double diameter, LabelId label) {
    const Sweep sweep(from, to, diameter);
    const Rect bounds = sweep.bounds(mSize);
    for (std::size_t index = 0; index < mTiles.size(); ++index) {
        const Rect origin = tileArea(index);
        const Rect area = overlap(bounds, origin);
        if (area.empty() || !sweep.covers({origin.x + tileSide / 2.0, origin.y + tileSide / 2.0}, tileSide)) {
            continue;
        }
        editTile(index, [&](LabelPlane tile) {
            for (int y = area.y; y < area.bottom(); ++y) {
                for (int x = area.x; x < area.right(); ++x) {
                    if (sweep.covers({x + 0.5, y + 0.5})) {
                        tile(x - origin.x, y - origin.y) = label;
                    }
                }
            }
        });
    }
}

void Scribbles::eraseLabel(LabelId label) {
    for (std::size_t index = 0; index < mTiles.size(); ++index) {
        if (mTiles[index] && mTiles[index]->labels[label]) {
            editTile(index, [&](LabelPlane tile) {
                std::replace(tile.data, tile.data + tile.size.area(), label, unpainted);
            });
        }
    }
}

void Scribbles::write(Rect area, ConstLabelPlane source) {
    for (std::size_t index = 0; index < mTiles.size(); ++index) {
        const Rect origin = tileArea(index);
        if (const Rect part = overlap(area, origin); !part.empty()) {
            editTile(index, [&](LabelPlane tile) {
                copyPixels(source.crop(relativeTo(part, area)), tile.crop(relativeTo(part, origin)));
            });
        }
    }
}

std::vector<LabelId> Scribbles::labels() const {
    LabelSet present;
    for (const auto& tile : mTiles) {
        if (tile) {
            present |= tile->labels;
        }
    }
    return idsIn(present);
}

void Scribbles::read(Rect area, LabelPlane target) const {
    for (int row = area.y / tileSide; row * tileSide < area.bottom(); ++row) {
        for (int column = area.x / tileSide; column * tileSide < area.right(); ++column) {
            const std::size_t index = static_cast<std::size_t>(row) * mTileGrid.width + column;
            const Rect origin = tileArea(index);
            const Rect part = overlap(area, origin);
            const LabelPlane to = target.crop(relativeTo(part, area));
            if (mTiles[index]) {
                copyPixels(mTiles[index]->view().crop(relativeTo(part, origin)), to);
                continue;
            }
            for (int y = 0; y < part.height; ++y) {
                std::fill_n(to.row(y), part.width, unpainted);
            }
        }
    }
}

LabelMap Scribbles::toMap() const {
    LabelMap map(mSize);
    read({0, 0, mSize.width, mSize.height}, map.view());
    return map;
}

std::vector<Rect> Scribbles::changesSince(const Scribbles& earlier) const {
    if (earlier.mSize != mSize) {
        return {{0, 0, mSize.width, mSize.height}};
    }
    std::vector<Rect> changes;
    for (std::size_t index = 0; index < mTiles.size(); ++index) {
        if (mTiles[index] == earlier.mTiles[index]) {
            continue;
        }
        const Rect area = tileArea(index);
        if (!changes.empty() && changes.back().y == area.y && changes.back().right() == area.x) {
            changes.back().width += area.width;
        } else {
            changes.push_back(area);
        }
    }
    return changes;
}

} // namespace daub
