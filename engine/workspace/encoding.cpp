#include "engine/workspace/encoding.h"

#include "engine/cues/matching/adaptation.h"
#include "engine/io/files/content_hash.h"
#include "engine/workspace/installed_encoders.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

namespace daub {
namespace {

Size tilesOf(const Inputs& inputs) {
    const Size size = inputs.image->size();
    return tilesFor(size.coarsened(workingCell(size, effectiveParameters(inputs).features.detail)));
}

/// Drops those that were used longest ago.
class EmbeddingCache {
public:
    std::shared_ptr<const Embeddings> find(const std::string& key) {
        const std::scoped_lock lock(mMutex);
        const auto found = std::ranges::find(mEntries, key, &Entry::first);
        if (found == mEntries.end()) {
            return nullptr;
        }
        mEntries.splice(mEntries.begin(), mEntries, found);
        return found->second;
    }

    void add(const std::string& key, std::shared_ptr<const Embeddings> embeddings) {
        constexpr std::size_t mostBytes = 320 << 20;
        const std::scoped_lock lock(mMutex);
        mEntries.emplace_front(key, std::move(embeddings));
        std::size_t bytes = 0;
        std::erase_if(mEntries,
                      [&](const Entry& entry) { return (bytes += entry.second->bytes()) > mostBytes; });
    }

private:
    using Entry = std::pair<std::string, std::shared_ptr<const Embeddings>>;

    std::mutex mMutex;
    std::list<Entry> mEntries;
};

} // namespace

bool isEncoded(const Inputs& inputs) {
    const Encoders wanted = inputs.image ? inputs.parameters.encodersInUse() : Encoders::None;
    if (!inputs.embeddings || wanted == Encoders::None) {
        return !inputs.embeddings && wanted == Encoders::None;
    }
    const Embeddings& held = *inputs.embeddings;
    return held.dinov2.empty() != inputs.parameters.uses(Encoders::Dinov2) &&
           held.sam.empty() != inputs.parameters.uses(Encoders::Sam2) && held.tiles == tilesOf(inputs);
}

std::shared_ptr<const Embeddings> embeddingsFor(const BackendChoice& backends, const Inputs& inputs,
                                                const Monitor& monitor) {
    const Encoders wanted = inputs.parameters.encodersInUse();
    if (!inputs.image || wanted == Encoders::None) {
        return nullptr;
    }
    const EncoderWeights weights = encoderWeights(wanted);
    const Size tiles = tilesOf(inputs);
    const Raster<float> picture = encoderPicture(*inputs.image, tiles);
    const std::string key = io::contentHash({reinterpret_cast<const std::uint8_t*>(picture.values().data()),
                                             picture.values().size_bytes()}) +
                            describe(picture.size()) + ' ' + describe(tiles) + ' ' +
                            std::to_string(static_cast<int>(wanted));
    static EmbeddingCache cache;
    if (auto known = cache.find(key)) {
        return known;
    }
    // One at a time: the thread that is at work may be encoding this very image.
    static std::mutex encoding;
    std::unique_lock turn(encoding, std::defer_lock);
    while (!turn.try_lock()) {
        monitor(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::shared_ptr<const Embeddings> embeddings = cache.find(key);
    if (!embeddings) {
        runWithFallback(backends, [&](Backend& backend) {
            embeddings = std::make_shared<const Embeddings>(
                ImageEncoder(backend, weights).encode(picture, tiles, monitor));
        });
        cache.add(key, embeddings);
    }
    return embeddings;
}

} // namespace daub
