#include "engine/compute/resident_image.h"

#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/data/value_range.h"

#include <limits>
#include <mutex>
#include <numeric>

namespace daub {
namespace {

class BackendSamples : public ResidentSamples {
public:
    BackendSamples(std::shared_ptr<Backend> backend, DeviceRaster<float> samples, const ImageForm& form)
        : mBackend(std::move(backend)), mSamples(std::move(samples)), mForm(form) {
        for (int channel = 0; channel < mSamples.count(); ++channel) {
            if (form.hasRoomForHotPixels(channel)) {
                if (mRepaired.empty()) {
                    mRepaired = duplicate(*mBackend, mSamples.view());
                }
                mBackend->run(CoolHotPixelsJob{mSamples.view().slice(channel), form.ranges[channel],
                                               mRepaired.view().slice(channel)},
                              mSamples.size());
            }
        }
        // Other streams read them.
        mBackend->finish();
    }

    ConstFloatPlanes onDevice() const override { return (mRepaired.empty() ? mSamples : mRepaired).view(); }

    Raster<float> valuesAt(std::span<const Point> pixels) const override {
        const std::scoped_lock lock(mMutex);
        const DeviceRaster<Point> places = uploadRow(*mBackend, pixels);
        DeviceRaster<float> row(*mBackend, places.size(), mSamples.count());
        mBackend->run(PickSamplesJob{onDevice(), places.view().data, 0, row.view()}, row.size(), row.count());
        return download(*mBackend, row.view());
    }

    Raster<float> averaged(int cell) const override {
        const std::scoped_lock lock(mMutex);
        DeviceRaster<float> means(*mBackend, mSamples.size().coarsened(cell), mSamples.count());
        mBackend->run(BoxAverageJob{onDevice(), cell, means.view()}, means.size(), means.count());
        return download(*mBackend, means.view());
    }

    const Image& onHost() const override {
        const std::scoped_lock lock(mMutex);
        return mFetched ? *mFetched
                        : mFetched.emplace(download(*mBackend, mSamples.view()), mForm.model,
                                           ImageDetails{.fullScale = mForm.fullScale});
    }

private:
    std::shared_ptr<Backend> mBackend;
    DeviceRaster<float> mSamples;
    DeviceRaster<float> mRepaired; ///< Empty if there can be no hot pixels.
    ImageForm mForm;
    mutable std::mutex mMutex;
    mutable std::optional<Image> mFetched;
};

int findingsIn(Backend& backend, ConstFloatPlanes samples) {
    constexpr int bandRows = 64;
    DeviceRaster<std::uint8_t> findings(backend,
                                        {samples.size.width, ceilDiv(samples.size.height, bandRows)});
    backend.run(InspectSamplesJob{samples, bandRows, findings.view()}, findings.size());
    const Raster<std::uint8_t> all = download(backend, findings.view());
    return std::reduce(all.values().begin(), all.values().end(), 0, std::bit_or());
}

/// Those that `robustRange` and `whiteLevel` would look at.
Raster<float> judgedSamples(Backend& backend, ConstFloatPlanes samples) {
    const auto step = static_cast<std::ptrdiff_t>(samplingStep(samples.size, samples.count));
    DeviceRaster<float> row(backend, {static_cast<int>((samples.size.area() - 1) / step + 1), 1},
                            samples.count);
    backend.run(PickSamplesJob{samples, nullptr, step, row.view()}, row.size(), row.count());
    return download(backend, row.view());
}

ImageForm residentForm(Backend& backend, ConstFloatPlanes samples, ColourModel model, double fullScale) {
    const auto wholeRangeOf = [&backend](ConstFloatPlanes all) {
        return
            [&backend, all](ConstFloatPlanes /*some*/) { return fullRange(download(backend, all).view()); };
    };
    const std::optional<float> white =
        model == ColourModel::Srgb
            ? whiteLevel(judgedSamples(backend, samples).view(), fullScale, wholeRangeOf(samples))
            : std::nullopt;
    ImageForm form{white ? ColourModel::Srgb : ColourModel::Channels, {}, fullScale};
    for (int channel = 0; channel < samples.count; ++channel) {
        const ConstFloatPlanes plane = samples.slice(channel);
        form.ranges.push_back(white ? ValueRange{0, *white}
                                    : robustRange(judgedSamples(backend, plane).view(), wholeRangeOf(plane)));
    }
    return form;
}

} // namespace

Image residentImage(const std::shared_ptr<Backend>& backend, const DeviceArray& array, ColourModel model,
                    ImageDetails details) {
    DeviceRaster<float> samples(*backend, array.size, array.channels);
    std::visit(
        [&]<typename Sample>(const Sample* first) {
            details.fullScale = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;
            backend->run(SpreadSamplesJob<Sample>{first, array.strides, static_cast<float>(details.fullScale),
                                                  samples.view()},
                         array.size, array.channels);
        },
        array.first);
    const int found = findingsIn(*backend, samples.view());
    if ((found & InspectSamplesJob::Hole) != 0 || found == InspectSamplesJob::Colour) {
        return {download(*backend, samples.view()), model, std::move(details)};
    }
    if (array.channels == 3 && found == 0) {
        samples = duplicate(*backend, samples.view().slice(0));
        model = ColourModel::Channels;
    }
    ImageForm form = residentForm(*backend, samples.view(), model, details.fullScale);
    const auto resident = std::make_shared<const BackendSamples>(backend, std::move(samples), form);
    return {resident, std::move(form), std::move(details)};
}

} // namespace daub
