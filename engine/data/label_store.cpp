#include "engine/data/label_store.h"

#include "engine/base/check.h"
#include "engine/data/sweep.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

namespace daub {
namespace {

constexpr int chunkSide = 128;

/// As seen from that corner.
Rect shifted(Rect area, int x, int y) {
    return {area.x - x, area.y - y, area.width, area.height};
}

template <typename Id>
void addSorted(std::vector<Id>& ids, Id id) {
    if (const auto place = std::ranges::lower_bound(ids, id); place == ids.end() || *place != id) {
        ids.insert(place, id);
    }
}

/// That in the middle, or else the first.
template <typename Id>
Id idIn(Planes<const Id> cell) {
    Id id = cell(cell.size.width / 2, cell.size.height / 2);
    for (int y = 0; y < cell.size.height && id == 0; ++y) {
        for (int x = 0; x < cell.size.width && id == 0; ++x) {
            id = cell(x, y);
        }
    }
    return id;
}

} // namespace

template <typename Id>
struct IdStore<Id>::Chunk {
    std::array<Id, chunkSide * chunkSide> pixels{};
    std::vector<Id> ids; ///< Ascending, and without 0.

    /// Broad strokes on a slide fill thousands of chunks, and those that one label fills are kept once.
    static std::shared_ptr<const Chunk> share(Chunk chunk) {
        static std::mutex mutex;
        static std::map<Id, std::weak_ptr<const Chunk>> filled;
        if (chunk.ids.size() > 1 || std::ranges::find(chunk.pixels, Id{0}) != chunk.pixels.end()) {
            return std::make_shared<const Chunk>(std::move(chunk));
        }
        const std::scoped_lock lock(mutex);
        std::weak_ptr<const Chunk>& known = filled[chunk.ids.front()];
        std::shared_ptr<const Chunk> shared = known.lock();
        known = shared = shared ? shared : std::make_shared<const Chunk>(std::move(chunk));
        return shared;
    }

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
    const auto place = std::ranges::lower_bound(mChunks, key, {}, &Entry::first);
    const bool isThere = place != mChunks.end() && place->first == key;
    const Chunk& before = isThere ? *place->second : blank;
    Chunk after{before.pixels, {}};
    edit(after.view());
    if (after.pixels == before.pixels) {
        return;
    }
    Id previous = 0;
    for (const Id id : after.pixels) {
        if (id != previous && id != 0) {
            addSorted(after.ids, previous = id);
        }
    }
    if (after.ids.empty()) {
        mChunks.erase(place);
    } else {
        (isThere ? place : mChunks.insert(place, {key, nullptr}))->second = Chunk::share(std::move(after));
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
void IdStore<Id>::fill(Rect area, Id id, int z) {
    forEachChunk(area, z, [&](const Key& key, Rect part) {
        editChunk(key, [&](Planes<Id> chunk) {
            for (int y = part.y; y < part.bottom(); ++y) {
                std::fill_n(&chunk(part.x - key[2], y - key[1]), part.width, id);
            }
        });
    });
}

template <typename Id>
void IdStore<Id>::eraseLabel(Id id) {
    const auto earlier = mChunks;
    for (const auto& [key, before] : earlier) {
        if (std::ranges::binary_search(before->ids, id)) {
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
    std::vector<Id> present;
    for (const auto& [key, chunk] : mChunks) {
        std::ranges::for_each(chunk->ids, [&](Id id) { addSorted(present, id); });
    }
    return present;
}

template <typename Id>
void IdStore<Id>::read(Rect area, Planes<Id> target, int z) const {
    DAUB_CHECK(area.right(), <=, mSize.width);
    DAUB_CHECK(area.bottom(), <=, mSize.height);
    forEachChunk(area, z, [&](const Key& key, Rect part) {
        const Planes<Id> to = target.crop(shifted(part, area.x, area.y));
        if (const auto found = std::ranges::lower_bound(mChunks, key, {}, &Entry::first);
            found != mChunks.end() && found->first == key) {
            copyPixels(found->second->view().crop(shifted(part, key[2], key[1])), to);
            return;
        }
        for (int y = 0; y < part.height; ++y) {
            std::fill_n(to.row(y), part.width, Id{0});
        }
    });
}

template <typename Id>
void IdStore<Id>::readCoarse(Rect area, int level, Planes<Id> target, int z) const {
    if (level == 0) {
        read(area, target, z);
        return;
    }
    for (int y = 0; y < area.height; ++y) {
        std::fill_n(target.row(y), area.width, Id{0});
    }
    const int side = lesser(1 << level, chunkSide);
    const auto firstFrom = [&](int y) {
        return std::ranges::lower_bound(mChunks, Key{z, y, 0}, {}, &Entry::first);
    };
    for (const auto& [key, chunk] :
         std::span(firstFrom((area.y << level) / chunkSide * chunkSide), firstFrom(area.bottom() << level))) {
        for (int top = 0; top < chunkSide; top += side) {
            for (int left = 0; left < chunkSide; left += side) {
                const Point cell{((key[2] + left) >> level) - area.x, ((key[1] + top) >> level) - area.y};
                if (area.size().contains(cell) && target(cell.x, cell.y) == 0) {
                    target(cell.x, cell.y) = idIn(chunk->view().crop({left, top, side, side}));
                }
            }
        }
    }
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
    std::vector<Rect> changes;
    for (const Cuboid& part : allChangesSince(earlier)) {
        if (part.begin.z == z) {
            changes.push_back(part.area());
        }
    }
    return changes;
}

template <typename Id>
std::vector<Cuboid> IdStore<Id>::allChangesSince(const IdStore& earlier) const {
    // Wider parts would take much memory to unpack.
    constexpr int widestPart = 32 * chunkSide;
    std::vector<Entry> differing;
    std::ranges::set_symmetric_difference(mChunks, earlier.mChunks, std::back_inserter(differing));
    std::vector<Cuboid> changes;
    for (const auto& [key, chunk] : differing) {
        const Cuboid part = Cuboid::of(areaOf(key), key[0]);
        Cuboid* last = changes.empty() ? nullptr : &changes.back();
        if (last == nullptr || last->begin.z != part.begin.z || last->begin.y != part.begin.y ||
            last->end.x < part.begin.x || part.end.x - last->begin.x > widestPart) {
            changes.push_back(part);
        } else {
            last->end.x = part.end.x;
        }
    }
    return changes;
}

template class IdStore<LabelId>;
template class IdStore<std::uint32_t>;

} // namespace daub
