#include "engine/filters/steger/line_candidates.h"

#include "engine/compute/device_raster.h"

#include <numeric>

namespace daub {

Candidates::Candidates(Backend& backend, ConstFloatPlanes maps, const StegerSettings& settings)
    : mSize(maps.size) {
    const CandidateSearch search{maps, static_cast<float>(settings.low)};
    const Size runs{ceilDiv(mSize.width, CandidateSearch::runLength), mSize.height};
    DeviceRaster<int> counts(backend, runs);
    backend.run(CountCandidatesJob{search, counts.view()}, runs);
    mEnds = download(backend, counts.view());
    std::partial_sum(mEnds.values().begin(), mEnds.values().end(), mEnds.values().begin());
    const int total = mEnds.values().back();
    if (total == 0) {
        return;
    }
    const DeviceRaster<int> ends = upload(backend, mEnds);
    DeviceRaster<Candidate> list(backend, {total, 1});
    backend.run(ListCandidatesJob{search, counts.view(), ends.view(), list.view().data}, runs);
    const auto reach = static_cast<int>(std::ceil(2.5 * settings.sigma));
    backend.run(FindEdgesJob{maps, reach, list.view().data}, list.size(), 2);
    // A column of rows of one, since the bytes of a single row could overflow its width.
    mList = download(backend, Planes<const Candidate>{list.view().data, {1, total}, 1, 1, total});
}

const Candidate* Candidates::at(Point pixel) const {
    if (!mSize.contains(pixel)) {
        return nullptr;
    }
    const int* end = &mEnds(pixel.x / CandidateSearch::runLength, pixel.y);
    for (int index = end == mEnds.values().data() ? 0 : end[-1]; index < *end; ++index) {
        if (const Candidate& candidate = all()[index]; candidate.pixel == pixel && candidate.strength > 0) {
            return &candidate;
        }
    }
    return nullptr;
}

} // namespace daub
