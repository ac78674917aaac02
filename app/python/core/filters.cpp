#include "app/python/core/arrays.h"
#include "app/python/core/bindings.h"
#include "app/python/core/settings.h"
#include "engine/filters/filter.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/filters/wavelet/wavelet.h"
#include "engine/io/filters/line_file.h"

namespace daub::python {
namespace {

/// A grey picture, and the settings that it is filtered with.
class Filtering {
public:
    Filtering(const Pixels& pixels, const SettingValues& values, bool stretch, const std::string& backend)
        : mBackends(chooseBackends(wishNamed(backend))), mImage(pixels.load(mBackends, false).image),
          mSettings(withSettings({}, {}, values).features.filters),
          mContrast(stretch ? Contrast::StretchedIfOdd : Contrast::AsStored) {}

    FilterSettings& settings() { return mSettings; }

    /// Returns `action(backend, grey, monitor)`.
    template <typename Action>
    auto run(Action action) const {
        return released([&](const Monitor& monitor) {
            std::invoke_result_t<Action, Backend&, DeviceRaster<float>, Monitor> result;
            runWithFallback(mBackends, [&](Backend& backend) {
                result = action(backend, toGrey(backend, filterInput(backend, *mImage, mContrast)), monitor);
            });
            return result;
        });
    }

    FilterResult apply(std::string_view key, Products products) const {
        return run([&](Backend& backend, DeviceRaster<float> grey, const Monitor& monitor) {
            return applyFilter(backend, std::move(grey), filterNamed(key), mSettings, monitor, products);
        });
    }

private:
    BackendChoice mBackends;
    std::shared_ptr<const Image> mImage;
    FilterSettings mSettings;
    Contrast mContrast;
};

NumpyArray<float> filteredValues(const Filtering& filtering, const std::string& key) {
    FilterResult result = filtering.apply(key, key == "steger" ? Products::MapOnly : Products::AllButMap);
    if (!result.c2.empty()) {
        result.values = Raster<float>({static_cast<int>(result.c2.size()), 1});
        std::ranges::copy(result.c2, result.values.values().begin());
    }
    return numpyOf(std::move(result.values));
}

} // namespace

void bindFilters(nb::module_& module) {
    nb::class_<Filtering>(module, "Filtering")
        .def(nb::init<const Pixels&, const SettingValues&, bool, const std::string&>(),
             nb::call_guard<nb::gil_scoped_release>())
        .def("values", filteredValues)
        .def("lines",
             [](const Filtering& filtering) {
                 const FilterResult result = filtering.apply("steger", Products::AllButMap);
                 return pythonBytes(io::encodeLinesJson(result.lines.value_or(LineSet()), result.imageSize));
             })
        .def("inverse_wavelet",
             [](Filtering& filtering, int height, int width) {
                 const auto& settings = filtering.settings().of<WaveletSettings>();
                 return numpyOf(filtering.run([&](Backend& backend, DeviceRaster<float> bands,
                                                  const Monitor&) {
                     const Size size{width, height};
                     return download(backend,
                                     inverseWaveletTransform<float>(backend, bands.view(), settings.family,
                                                                    cappedLevels(settings.levels, size), size)
                                         .view());
                 }));
             })
        .def("set_prototypes",
             [](Filtering& filtering, const HostArray<float, 4>& values) {
                 filtering.settings().of<HmaxSettings>().prototypes = std::make_shared<const FilterBank>(
                     FilterBank{static_cast<int>(values.shape(1)),
                                static_cast<int>(values.shape(2)),
                                {values.data(), values.data() + values.size()}});
             })
        .def("imprint", [](Filtering& filtering) {
            const auto& settings = filtering.settings().of<HmaxSettings>();
            const FilterBank bank =
                filtering.run([&](Backend& backend, DeviceRaster<float> grey, const Monitor&) {
                    Hmax layers(backend, grey.view(), settings);
                    return *prototypesFor(layers, settings);
                });
            Raster<float> values({bank.side, bank.side * bank.depth}, bank.count());
            std::ranges::copy(bank.values, values.values().begin());
            return numpyOf(std::move(values));
        });
}

} // namespace daub::python
