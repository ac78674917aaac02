#pragma once

#include "engine/base/monitor.h"
#include "engine/base/parameter.h"
#include "engine/filters/feature_writer.h"
#include "engine/filters/filter_result.h"
#include "engine/filters/filter_settings.h"

namespace daub {

/// What a filter is given to make its result from.
struct FilterCall {
    Backend& backend;
    DeviceRaster<float> input; ///< Red, green and blue, or grey.
    const FilterSettings& settings;
    const Monitor& monitor;
    Products products;

    /// Turns the input grey.
    ConstFloatPlanes grey();
};

/// One filter. Its flags, its panel, its command and its part of a project all derive from this.
struct Filter {
    std::string_view key;
    std::string_view title;
    std::string_view help;
    /// Their keys begin with the filter's. The last is the switch KEY-feature.
    std::vector<Parameter<FilterSettings>> parameters;
    void (*copySettings)(const FilterSettings& from, FilterSettings& to);
    /// Fills in the values, and whatever else differs from the result's defaults. Throws Error.
    void (*apply)(FilterCall& call, FilterResult& result);

    /// Adds `featureCount` texture channels.
    void (*addFeatures)(Backend& backend, ConstFloatPlanes grey, const FilterSettings&,
                        FeatureWriter& writer);
    int (*featureCount)(const FilterSettings&, Size image) = [](const FilterSettings&, Size) { return 1; };
    /// The most planes of the image's size that this needs at once.
    int (*workingPlanes)(const FilterSettings&) = [](const FilterSettings&) { return 9; };
    /// Puts the settings that do not affect the segmentation back to their defaults.
    void (*dropUnused)(FilterSettings&) = [](FilterSettings&) {};
    Prefilter prefilter = Prefilter::None; ///< The choice that smooths the image with this filter.

    bool isFeature(const FilterSettings& settings) const { return parameters.back().get(settings) != 0; }
    bool isUsed(const FilterSettings& settings) const {
        return isFeature(settings) || (prefilter != Prefilter::None && settings.prefilter == prefilter);
    }
};

template <typename Own, typename Value>
Parameter<FilterSettings> declare(Value Own::*member, ParameterDeclaration declaration) {
    return declareAt<FilterSettings>(
        [member](auto& all) -> auto& { return all.template of<Own>().*member; }, std::move(declaration));
}

template <typename Own>
void copyOf(const FilterSettings& from, FilterSettings& to) {
    to.of<Own>() = from.of<Own>();
}

std::span<const Filter> filters();
/// There must be one.
const Filter& filterNamed(std::string_view key);

/// `input` comes from `filterInput`. Throws Error if the image is too small or a filter bank does not fit.
FilterResult applyFilter(Backend& backend, DeviceRaster<float> input, const Filter& filter,
                         const FilterSettings& settings, const Monitor& monitor = unwatched,
                         Products products = Products::All);

} // namespace daub
