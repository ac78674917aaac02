#include "engine/filters/filter.h"

#include "engine/base/registry.h"
#include "engine/filters/filter_input.h"

namespace daub {

std::span<const Filter> filters() {
    static const std::array all{
        DAUB_REGISTER(Filter, binomialFilter),
        DAUB_REGISTER(Filter, waveletFilter),
        DAUB_REGISTER(Filter, stegerFilter),
        DAUB_REGISTER(Filter, hmaxFilter),
    };
    return all;
}

const Filter& filterNamed(std::string_view key) {
    return *std::ranges::find(filters(), key, &Filter::key);
}

ConstFloatPlanes FilterCall::grey() {
    input = toGrey(backend, std::move(input));
    return input.view();
}

FilterResult applyFilter(Backend& backend, DeviceRaster<float> input, const Filter& filter,
                         const FilterSettings& settings, const Monitor& monitor, Products products) {
    FilterResult result;
    result.imageSize = input.size();
    monitor(0);
    FilterCall call{backend, std::move(input), settings, monitor, products};
    filter.apply(call, result);
    result.caption += describe(result.values.empty() ? result.imageSize : result.values.size());
    return result;
}

} // namespace daub
