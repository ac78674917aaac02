#pragma once

#include "engine/filters/filter.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/hmax.h"
#include "engine/stages/segmenter.h"

namespace daub::gui {

constexpr Contrast filterContrast = Contrast::StretchedIfOdd;

/// All that a filter's result depends on.
struct FilterRequest {
    std::shared_ptr<const Image> image;
    const Filter* filter = nullptr;
    FilterSettings settings;

    /// Leaves out the settings that cannot affect the result, so that requests for one result are equal.
    static FilterRequest of(std::shared_ptr<const Image> image, const Filter& filter,
                            const FilterSettings& all);

    bool operator==(const FilterRequest&) const = default;
};

/// What tasks on the filter thread work with. Failures throw Error.
class FilterRun {
public:
    explicit FilterRun(BackendChoice backends) : mOriginals(std::move(backends)) {}

    /// Runs the work on a back end of this thread's own, and again on the fallback if that one fails.
    void withBackend(const std::function<void(Backend&)>& work);

    /// HMAX's scale and channel are lowered if there are not so many. A result that is still held elsewhere,
    /// as the preview's is, is not computed again.
    std::shared_ptr<const FilterResult> result(const FilterRequest& request, const Monitor& monitor);

private:
    FilterResult compute(const FilterRequest& request, const Monitor& monitor);
    FilterResult computeWithinCounts(FilterRequest request, const Monitor& monitor);

    BackendChoice mOriginals;
    std::optional<BackendChoice> mOwn; ///< Made when they are first needed.
    struct {
        std::weak_ptr<const Image> image;
        const Filter* filter = nullptr;
        FilterSettings settings;
        std::weak_ptr<const FilterResult> result;
    } mLatest;
};

/// The settings with the scale and channel brought within the counts of one of HMAX's results.
HmaxSettings withinCounts(HmaxSettings settings, const FilterResult& result);

} // namespace daub::gui
