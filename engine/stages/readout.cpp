#include "engine/stages/readout.h"

#include "engine/compute/formulas/field_jobs.h"
#include "engine/compute/formulas/uncertainty_job.h"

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

int labelCell(const Pipeline& pipeline) {
    return pipeline.refinement.isDone() && !pipeline.isPreview ? 1 : pipeline.grid.cell;
}

std::pair<DeviceRaster<float>, DeviceRaster<std::uint8_t>> chanceAndContenders(Pipeline& pipeline) {
    const Size size = pipeline.costs.cost.size();
    DeviceRaster<float> chance(pipeline.backend, size);
    DeviceRaster<std::uint8_t> contenders(pipeline.backend, size, 2);
    const Solver& solver = *pipeline.solving.solver;
    // Classifiers are surest where they are furthest from all that they know.
    const float belief = pipeline.grid.adaptation.strangeness >= doubtfulStrangeness ? 0.15F : 1;
    pipeline.backend.run(UncertaintyJob{pipeline.costs.cost.view(), belief * pipeline.costs.smoothness,
                                        solver.solution(), solver.progress().level,
                                        pipeline.painted.strokes->workingOnDevice(), chance.view(),
                                        contenders.view()},
                         size);
    return {std::move(chance), std::move(contenders)};
}

std::optional<DeviceRaster<Rgba>> drawField(Pipeline& pipeline, const FrameRequest& request) {
    const bool known = request.field == Field::EdgeWeight ? pipeline.grid.isDone() : pipeline.hasResult();
    if (request.field == Field::None || !known) {
        return std::nullopt;
    }
    DeviceRaster<Rgba> picture(pipeline.backend, pipeline.grid.size());
    if (request.field == Field::EdgeWeight) {
        if (!pipeline.weights.isDone()) {
            pipeline.graph.step(pipeline.weights, 1);
        }
        pipeline.backend.run(GreyPictureJob{pipeline.weights.weight.view(), picture.view()}, picture.size());
    } else if (request.field == Field::Likelihood) {
        const Cue* cue = request.cue ? cueNamed(pipeline.cues.all(), *request.cue) : nullptr;
        if (request.cue && cue == nullptr) {
            return std::nullopt;
        }
        const Evidence shown = cue != nullptr ? cue->evidence() : pipeline.cues.evidence;
        pipeline.backend.run(
            LikelihoodPictureJob{shown.logOdds, pipeline.painted.owners(), request.label, picture.view()},
            picture.size());
    } else if (request.field == Field::Uncertainty) {
        pipeline.backend.run(GreyPictureJob{chanceAndContenders(pipeline).first.view(), picture.view()},
                             picture.size());
    } else {
        SoftPictureJob job{pipeline.solving.solver->solution(),
                           pipeline.solving.solver->progress().level,
                           pipeline.painted.owners(),
                           {},
                           picture.view()};
        std::ranges::copy(request.palette, job.palette);
        pipeline.backend.run(job, picture.size());
    }
    return picture;
}

} // namespace

Frame frameOf(Pipeline& pipeline, const FrameRequest& request) {
    Frame frame;
    if (const std::optional<DeviceRaster<Rgba>> field = drawField(pipeline, request)) {
        frame.field = deliver(pipeline.backend, field->view(), pipeline.grid.cell, request.delivery);
    }
    if (pipeline.hasResult()) {
        const ConstLabelPlane current = pipeline.refinement.labels();
        frame.labels = deliver(pipeline.backend, current, labelCell(pipeline), request.delivery);
        frame.areas = pipeline.backend.countLabels(current);
        const double scale = static_cast<double>(pipeline.inputs().image->size().area()) /
                             static_cast<double>(current.size.area());
        for (std::uint64_t& area : frame.areas) {
            area = std::llround(scale * static_cast<double>(area));
        }
    }
    pipeline.backend.finish();
    return frame;
}

Uncertainty uncertaintyOf(Pipeline& pipeline) {
    const auto [chance, contenders] = chanceAndContenders(pipeline);
    Raster<std::uint8_t> numbers = download(pipeline.backend, contenders.view());
    const PlaneOwners owners = pipeline.painted.ownersOnHost();
    for (int rank = 0; pipeline.painted.shared && rank < numbers.count(); ++rank) {
        for (int y = 0; y < numbers.size().height; ++y) {
            for (int x = 0; x < numbers.size().width; ++x) {
                numbers(x, y, rank) = owners(x, y, numbers(x, y, rank));
            }
        }
    }
    return {pipeline.inputs().image->size(), pipeline.grid.cell, download(pipeline.backend, chance.view()),
            std::move(numbers)};
}

Probe probeAt(Pipeline& pipeline, Point pixel) {
    const auto valuesAt = [&](auto planes, int cell) {
        return download(pipeline.backend, planes.crop({pixel.x / cell, pixel.y / cell, 1, 1}));
    };
    const int cell = pipeline.grid.cell;
    const Raster<float> odds = valuesAt(pipeline.cues.evidence.logOdds, cell);
    const Raster<float> memberships =
        valuesAt(pipeline.solving.solver->solution(), cell << pipeline.solving.solver->progress().level);
    const auto idOf = [&](int plane) {
        return pipeline.painted.ownersOnHost()(pixel.x / cell, pixel.y / cell, plane);
    };

    Probe probe;
    probe.result = pipeline.refinement.isDone()
                       ? valuesAt(pipeline.refinement.labels(), labelCell(pipeline))(0, 0)
                       : idOf(bestPlane(memberships.view(), 0, 0));
    probe.edgeWeight = valuesAt(pipeline.weights.weight.view(), cell)(0, 0);
    for (int plane = 0; plane < memberships.count(); ++plane) {
        probe.labels.push_back({idOf(plane), likelihood(odds.view(), 0, 0, plane), memberships(0, 0, plane)});
    }
    std::ranges::sort(probe.labels, {}, &Probe::Label::id);
    return probe;
}

} // namespace daub
