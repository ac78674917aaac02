#pragma once

#include "engine/compute/backend.h"
#include "engine/volumes/painted_sites.h"

namespace daub {

/// Strokes keep to the middle of things, and so do not show a forest where those end. The
/// model for pictures completes the best painted slices, and the forest learns from those too.
class SliceCompleter {
public:
    /// The volume must outlive this object.
    SliceCompleter(std::shared_ptr<Backend> backend, const Volume& volume)
        : mBackend(std::move(backend)), mVolume(volume) {}

    /// Up to `most` sites of each label, by ascending label; none unless a slice has every label painted
    /// close together. Only slices whose strokes have changed cost time.
    std::vector<Site> complete(const LabelStore& strokes, int level, std::size_t most);

private:
    struct Slice {
        Region region;
        LabelMap strokes;
        LabelMap labels = {};
    };

    std::vector<Slice> bestPainted(const LabelStore& strokes, int level) const;

    std::shared_ptr<Backend> mBackend;
    const Volume& mVolume;
    std::vector<Slice> mSlices;
};

} // namespace daub
