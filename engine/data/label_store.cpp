#include "engine/data/label_store.h"

#include "engine/base/check.h"
#include "engine/data/sweep.h"

#include <algorithm>
#include <set>

namespace daub {
namespace {

constexpr int chunkSide = 128;

/// As seen from that corner.
Rect shifted(Rect area, int x, int y) {
    return {area.x - x, area.y - y, area.width, area.height};
}

} // namespace

template <typename Id>
struct IdStore<Id>::Chunk {
    std::array<Id, chunkSide * chunkSide> pixels{};
    std::set<Id> ids;

    Planes<Id> view() { return {pixels.data(), {chunkSide, chunkSide}, 1, chunkSide}; }
    Planes<const Id> view() const { return {pixels.data(), {chunkSide, chunkSide}, 1, chunkSide}; }
};

template <typename Id>
IdStore<Id>::IdStore(const Raster<Id>& map) : IdStore(map.size(), greater(map.count(), 1)) {
    for (int z = 0; z < map.count(); ++z) {
        write({0, 0, mSize.width, mSize.height}, map.view().slice(z), z);
    }
}

template <typename Id>
Rect IdStore<Id>::areaOf(const Key& key) const {
    return Rect{key[2], key[1], chunkSide, chunkSide}.clippedTo(mSize);
}

template <typename Id>
template <typename Visit>
void IdStore<Id>::forEachChunk(Rect area, int z, Visit visit) const {
    DAUB_CHECK(z, <, mDepth);
    const Rect inside = area.clippedTo(mSize);
    for (int y = inside.y / chunkSide * chunkSide; y < inside.bottom() && !inside.empty(); y += chunkSide) {
        for (int x = inside.x / chunkSide * chunkSide; x < inside.right(); x += chunkSide) {
            const Rect part = shifted(inside, x, y).clippedTo({chunkSide, chunkSide});
            visit(Key{z, y, x}, shifted(part, -x, -y));
        }
    }
}

template <typename Id>
template <typename Edit>
void IdStore<Id>::editChunk(const Key& key, Edit edit) {
    static const Chunk blank;
    const auto found = mChunks.find(key);
    const Chunk& before = found == mChunks.end() ? blank : *found->second;
    Chunk after{before.pixels, {}};
    edit(after.view());
    if (after.pixels == before.pixels) {
        return;
    }
    Id previous = 0;
    for (const Id id : after.pixels) {
        if (id != previous) {
            after.ids.insert(previous = id);
        }
    }
    after.ids.erase(0);
    if (after.ids.empty()) {
        mChunks.erase(key);
    } else {
        mChunks[key] = std::make_shared<const Chunk>(std::move(after));
    }
}

template <typename Id>
Id IdStore<Id>::at(Point pixel, int z) const {
    Id id = 0;
    if (mSize.contains(pixel)) {
        read({pixel.x, pixel.y, 1, 1}, {&id, {1, 1}, 1}, z);
    }
    return id;
}

template <typename Id>
void IdStore<Id>::paint(Position from, Position to, double diameter, Id id, int z) {
    const Sweep sweep(from, to, diameter);
    forEachChunk(sweep.bounds(mSize), z, [&](const Key& key, Rect part) {
        const Rect origin = areaOf(key);
        if (!sweep.covers({origin.x + chunkSide / 2.0, origin.y + chunkSide / 2.0}, chunkSide)) {
            return;
        }
        editChunk(key, [&](Planes<Id> chunk) {
            for (int y = part.y; y < part.bottom(); ++y) {
                for (int x = part.x; x < part.right(); ++x) {
                    if (sweep.covers({x + 0.5, y + 0.5})) {
                        chunk(x - origin.x, y - origin.y) = id;
                    }
                }
            }
        });
    });
}

template <typename Id>
void IdStore<Id>::eraseLabel(Id id) {
    const auto earlier = mChunks;
    for (const auto& [key, before] : earlier) {
        if (before->ids.contains(id)) {
            editChunk(key, [&](Planes<Id> chunk) {
                std::replace(chunk.data, chunk.data + chunk.size.area(), id, Id{0});
            });
        }
    }
}

template <typename Id>
void IdStore<Id>::write(Rect area, Planes<const Id> source, int z) {
    forEachChunk(area, z, [&](const Key& key, Rect part) {
        editChunk(key, [&](Planes<Id> chunk) {
            copyPixels(source.crop(shifted(part, area.x, area.y)), chunk.crop(shifted(part, key[2], key[1])));
        });
    });
}

template <typename Id>
std::vector<Id> IdStore<Id>::labels() const {
    std::set<Id> present;
    for (const auto& [key, chunk] : mChunks) {
        present.insert(chunk->ids.begin(), chunk->ids.end());
    }
    return {present.begin(), present.end()};
}

template <typename Id>
void IdStore<Id>::read(Rect area, Planes<Id> target, int z) const {
    DAUB_CHECK(area.right(), <=, mSize.width);
    DAUB_CHECK(area.bottom(), <=, mSize.height);
    forEachChunk(area, z, [&](const Key& key, Rect part) {
        const Planes<Id> to = target.crop(shifted(part, area.x, area.y));
        if (const auto found = mChunks.find(key); found != mChunks.end()) {
            copyPixels(found->second->view().crop(shifted(part, key[2], key[1])), to);
            return;
        }
        for (int y = 0; y < part.height; ++y) {
            std::fill_n(to.row(y), part.width, Id{0});
        }
    });
}

template <typename Id>
Raster<Id> IdStore<Id>::toMap() const {
    Raster<Id> map(mSize, mDepth);
    for (int z = 0; z < mDepth; ++z) {
        read({0, 0, mSize.width, mSize.height}, map.view().slice(z), z);
    }
    return map;
}

template <typename Id>
std::vector<Rect> IdStore<Id>::changesSince(const IdStore& earlier, int z) const {
    if (earlier.mSize != mSize) {
        return {{0, 0, mSize.width, mSize.height}};
    }
    decltype(mChunks) differing;
    std::ranges::set_symmetric_difference(mChunks, earlier.mChunks,
                                          std::inserter(differing, differing.end()));
    std::vector<Rect> changes;
    for (auto next = differing.lower_bound({z, 0, 0}); next != differing.end() && next->first[0] == z;
         ++next) {
        const Rect area = areaOf(next->first);
        if (!changes.empty() && changes.back().y == area.y && changes.back().right() == area.x) {
            changes.back().width += area.width;
        } else {
            changes.push_back(area);
        }
    }
    return changes;
}

template class IdStore<LabelId>;
template class IdStore<std::uint32_t>;

} // namespace daub
