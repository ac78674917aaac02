#include "gui/tasks/filter_run.h"

#include "engine/base/error.h"

#include <algorithm>

namespace daub::gui {

FilterRequest FilterRequest::of(std::shared_ptr<const Image> image, const Filter& filter,
                                const FilterSettings& all) {
    FilterSettings own;
    filter.copySettings(all, own);
    filter.parameters.back().set(own, 0);
    return {std::move(image), &filter, std::move(own)};
}

void FilterRun::withBackend(const std::function<void(Backend&)>& work) {
    if (!mOwn) {
        mOwn = mOriginals.siblings();
    }
    if (!runWithFallback(*mOwn, work).empty()) {
        mOwn.reset(); // frees what the back end that failed still holds
    }
}

std::shared_ptr<const FilterResult> FilterRun::result(const FilterRequest& request, const Monitor& monitor) {
    std::shared_ptr<const FilterResult> found = mLatest.result.lock();
    if (!found || request != FilterRequest{mLatest.image.lock(), mLatest.filter, mLatest.settings}) {
        found = std::make_shared<const FilterResult>(computeWithinCounts(request, monitor));
        mLatest = {request.image, request.filter, request.settings, found};
    }
    return found;
}

FilterResult FilterRun::compute(const FilterRequest& request, const Monitor& monitor) {
    FilterResult computed;
    withBackend([&](Backend& backend) {
        computed = applyFilter(backend, filterInput(backend, *request.image, filterContrast), *request.filter,
                               request.settings, monitor);
    });
    return computed;
}

FilterResult FilterRun::computeWithinCounts(FilterRequest request, const Monitor& monitor) {
    auto& hmax = request.settings.of<HmaxSettings>();
    try {
        return compute(request, monitor);
    } catch (const Error&) {
        if (hmax.scale == 0 && hmax.channel == 0) {
            throw;
        }
    }
    // Only a result tells the counts. The layers after S2 have its scales, and take far longer.
    FilterRequest first = request;
    first.settings.of<HmaxSettings>().layer = std::min(hmax.layer, HmaxLayer::S2);
    first.settings.of<HmaxSettings>().scale = first.settings.of<HmaxSettings>().channel = 0;
    hmax = withinCounts(hmax, compute(first, monitor));
    return compute(request, monitor);
}

HmaxSettings withinCounts(HmaxSettings settings, const FilterResult& result) {
    settings.scale = std::min(settings.scale, result.scaleCount - 1);
    // A look at a layer without channels should not lose the choice.
    if (result.channelCount > 1 || settings.layer == HmaxLayer::S2) {
        settings.channel = std::min(settings.channel, result.channelCount - 1);
    }
    return settings;
}

} // namespace daub::gui
