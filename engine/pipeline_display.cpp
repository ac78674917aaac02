// The parts of Pipeline that report its state to a display.
#include "engine/pipeline.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

template <typename T>
Layer<T> deliver(Device& device, Planes<const T> source, int cell, Delivery delivery) {
    Layer<T> layer;
    layer.cell = cell;
    if (delivery == Delivery::Host) {
        layer.host = download(device, source);
    } else {
        layer.device.reshape(device, source.size);
        copy(device, source, layer.device.view());
    }
    return layer;
}

} // namespace

Frame Pipeline::frame(const FrameRequest& request) {
    Frame frame;
    if (const std::optional<DeviceRaster<Rgba>> field = drawField(request)) {
        frame.field = deliver(mBackend, field->view(), mStages->cell, request.delivery);
    }
    if (hasResult()) {
        const ConstLabelPlane current = labels();
        frame.labels = deliver(mBackend, current, labelCell(), request.delivery);
        frame.areas = mBackend.countLabels(current);
        const double scale =
            static_cast<double>(mImage.size().area()) / static_cast<double>(current.size.area());
        for (std::uint64_t& area : frame.areas) {
            area = std::llround(scale * static_cast<double>(area));
        }
    }
    mBackend.finish();
    return frame;
}

std::optional<DeviceRaster<Rgba>> Pipeline::drawField(const FrameRequest& request) {
    const bool known = request.field == Field::EdgeWeight ? mNext != Step::Features : hasResult();
    if (request.field == Field::None || !known) {
        return std::nullopt;
    }
    DeviceRaster<Rgba> picture(mBackend, mStages->labels.size());
    const std::vector<LabelId>& ids = mStages->densities.labels();
    if (request.field == Field::EdgeWeight) {
        computeWeight();
        mBackend.run(GreyPictureJob{mStages->weight.view(), picture.view()}, picture.size());
    } else if (request.field == Field::Likelihood) {
        const auto plane = static_cast<int>(std::ranges::find(ids, request.label) - ids.begin());
        mBackend.run(LikelihoodPictureJob{scores(), plane, picture.view()}, picture.size());
    } else if (request.field == Field::Uncertainty) {
        mBackend.run(GreyPictureJob{chanceAndContenders().first.view(), picture.view()}, picture.size());
    } else {
        SoftPictureJob job{mStages->solver.solution(), mStages->solver.progress().level, {}, picture.view()};
        std::ranges::transform(ids, job.colours, [&](LabelId id) { return request.palette[id]; });
        mBackend.run(job, picture.size());
    }
    return picture;
}

std::pair<DeviceRaster<float>, DeviceRaster<std::uint8_t>> Pipeline::chanceAndContenders() {
    const Size size = mStages->cost.size();
    DeviceRaster<float> chance(mBackend, size);
    DeviceRaster<std::uint8_t> contenders(mBackend, size, 2);
    const Solver& solver = mStages->solver;
    mBackend.run(UncertaintyJob{mStages->cost.view(), smoothness(), solver.solution(),
                                solver.progress().level, mStages->strokes.workingOnDevice(), chance.view(),
                                contenders.view()},
                 size);
    return {std::move(chance), std::move(contenders)};
}

Uncertainty Pipeline::uncertainty() {
    const auto [chance, contenders] = chanceAndContenders();
    return {mImage.size(), mStages->cell, download(mBackend, chance.view()),
            download(mBackend, contenders.view())};
}

Probe Pipeline::probe(Point pixel) {
    const auto valuesAt = [&](auto planes, int cell) {
        return download(mBackend, planes.crop({pixel.x / cell, pixel.y / cell, 1, 1}));
    };
    const int cell = mStages->cell;
    const Raster<float> odds = valuesAt(scores(), cell);
    const Raster<float> memberships =
        valuesAt(mStages->solver.solution(), cell << mStages->solver.progress().level);
    const std::vector<LabelId>& ids = mStages->densities.labels();

    Probe probe;
    probe.result = mNext == Step::Done ? valuesAt(labels(), labelCell())(0, 0)
                                       : ids[bestPlane(memberships.view(), 0, 0)];
    probe.edgeWeight = valuesAt(mStages->weight.view(), cell)(0, 0);
    for (int plane = 0; plane < memberships.count(); ++plane) {
        probe.labels.push_back({ids[plane], likelihood(odds.view(), 0, 0, plane), memberships(0, 0, plane)});
    }
    return probe;
}

} // namespace daub
