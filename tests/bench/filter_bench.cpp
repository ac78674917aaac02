// The filters, from a grey plane in the back end's memory to their results there.
#include "engine/filters/filter.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/steger/steger.h"
#include "engine/filters/wavelet/wavelet.h"
#include "tests/bench/benchmarks.h"

namespace daub::bench {
namespace {

using FilterCall = std::function<void()>;
using PrepareFilter = std::function<FilterCall(Backend&, ConstFloatPlanes grey, FloatPlanes target)>;

void addFilter(const Subject& subject, const std::string& what, Size size, const PrepareFilter& prepare) {
    Backend& backend = *subject.backend;
    const int calls = backend.kind() == BackendKind::Cuda ? 10 : 1;
    addMedian(
        subject.name("filter/" + what, size), 11,
        [=, &backend](benchmark::State& /*state*/) {
            const auto grey = std::make_shared<DeviceRaster<float>>(toGrey(
                backend, filterInput(backend, *subject.photo.scaled(size, 4).image, Contrast::AsStored)));
            const auto target = std::make_shared<DeviceRaster<float>>(backend, size);
            return [grey, target, calls, &backend, call = prepare(backend, grey->view(), target->view())] {
                for (int done = 0; done < calls; ++done) {
                    call();
                }
                backend.finish();
            };
        },
        calls);
}

void addSeparable(const Subject& subject, const std::string& what, Size size,
                  const Separable<float>& filter) {
    addFilter(subject, what, size, [=](Backend& backend, ConstFloatPlanes grey, FloatPlanes target) {
        target.size = filter.outputSize(size);
        return [=, &backend] { backend.convolve(grey, filter, target); };
    });
}

void addShortFilters(const Subject& subject, Size size) {
    addFilter(subject, "copy", size, [](Backend& backend, ConstFloatPlanes grey, FloatPlanes target) {
        return [=, &backend] { copy(backend, grey, target); };
    });
    addSeparable(subject, "lowpass3", size, lowPassFilter({.taps = LowPassTaps::Three}, size));
    addSeparable(subject, "lowpass5", size, lowPassFilter({}, size));
    addSeparable(subject, "lowpass9", size, lowPassFilter({.taps = LowPassTaps::Nine}, size));
    addSeparable(subject, "lowpass5_decimated", size, lowPassFilter({.decimate = true}, size));
    for (const WaveletFamily family : {WaveletFamily::Haar, WaveletFamily::Cdf97}) {
        const std::string name = family == WaveletFamily::Haar ? "haar" : "cdf97";
        addFilter(subject, name, size, [=](Backend& backend, ConstFloatPlanes grey, FloatPlanes /*target*/) {
            return [=, &backend] { waveletTransform(backend, grey, family, 1); };
        });
        addFilter(subject, name + "_inverse", size,
                  [=](Backend& backend, ConstFloatPlanes grey, FloatPlanes /*target*/) {
                      return [=, &backend] { inverseWaveletTransform(backend, grey, family, 1, size); };
                  });
    }
}

} // namespace

void addFilterBenchmarks(const Subject& subject) {
    addShortFilters(subject, subject.backend->kind() == BackendKind::Cuda ? Size{8192, 8192} : ultraHd);
    addFilter(subject, "steger_maps", ultraHd, [](Backend& backend, ConstFloatPlanes grey, FloatPlanes) {
        return [=, &backend] { stegerMaps(backend, grey, {}); };
    });
    addFilter(subject, "steger_lines", ultraHd, [](Backend& backend, ConstFloatPlanes grey, FloatPlanes) {
        return [=, &backend] { findLines(backend, stegerMaps(backend, grey, {}).view(), {}); };
    });
    addFilter(subject, "hmax", {1024, 1024}, [](Backend& backend, ConstFloatPlanes grey, FloatPlanes) {
        return [=, &backend] {
            Hmax hmax(backend, grey, {});
            hmax.c2(*prototypesFor(hmax, {}));
        };
    });
}

} // namespace daub::bench
