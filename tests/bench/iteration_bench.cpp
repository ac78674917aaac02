// One dense iteration, and the copy that bounds it.
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/cues/density/densities.h"
#include "engine/stages/solver.h"
#include "tests/bench/benchmarks.h"

#include <cmath>

namespace daub::bench {

DenseProblem::DenseProblem(const Subject& subject, Size size, int labels) {
    Backend& backend = *subject.backend;
    const Workload workload = subject.photo.scaled(size, labels);
    const Parameters parameters;
    const double lengthScale = static_cast<double>(size.width) / smallPhoto.width;
    const Features features = FeatureSource(backend, *workload.image).features(parameters.features, 1);
    StrokeGrid strokes(backend, size, 1);
    Densities densities(backend, features, strokes);
    strokes.update(workload.scribbles);
    densities.update({}, {});
    while (!densities.done()) {
        densities.advance();
    }
    cost.reshape(backend, size, labels);
    weight.reshape(backend, size);
    backend.cost(densities.evidence().logOdds, strokes.workingOnDevice(), planeLabelsOf(densities.labels()),
                 static_cast<float>(parameters.energy.lambda * lengthScale), cost.view());
    backend.run(EdgeWeightJob{features.edges.gradient.view(), features.edges.sharpness(parameters.energy.eta),
                              weight.view()},
                size);

    SolverState state(backend);
    backend.run(StartStateJob{cost.view(), state.reshape(size, labels)}, size);
    state.iterate(problem(), static_cast<float>(parameters.solver.tau), 48);
    from.reshape(backend, size, state.view().all.count);
    to.reshape(backend, size, from.count());
    copy(backend, state.view().all, from.view());
    backend.finish();
}

void addIterationBenchmarks(const Subject& subject) {
    Backend& backend = *subject.backend;
    const bool gpu = backend.kind() == BackendKind::Cuda;
    const int passes = gpu ? 12 : 1;
    addMedian(
        subject.name("copy_state", ultraHd, 4), 11,
        [=, &backend](benchmark::State& state) {
            const auto dense = std::make_shared<DenseProblem>(subject, ultraHd, 4);
            state.counters["bytes_moved"] = 2.0 * sizeof(float) * ultraHd.area() * dense->from.count();
            return [=, &backend] {
                for (int pass = 0; pass < passes; ++pass) {
                    copy(backend, dense->from.view(), dense->to.view());
                }
                backend.finish();
            };
        },
        passes);

    const int iterations = 12 * (gpu ? 4 : 1);
    for (const Size size : {smallPhoto, ultraHd}) {
        for (const int labels : {2, 4, 8, size == smallPhoto ? 40 : 16}) {
            addMedian(
                subject.name("iteration", size, labels), 11,
                [=, &backend](benchmark::State& /*state*/) {
                    const auto dense = std::make_shared<DenseProblem>(subject, size, labels);
                    return [=, &backend] {
                        const int perPass = backend.iterationsPerPass(dense->problem());
                        for (int left = iterations; left > 0; left -= perPass) {
                            backend.iterate(dense->problem(), SolverSettings{}.tau, lesser(left, perPass),
                                            {dense->from.view()}, {dense->to.view()});
                            std::swap(dense->from, dense->to);
                        }
                        backend.finish();
                    };
                },
                iterations);
            // From one measurement to the next, on the finest level.
            static constexpr int round = 24;
            addMedian(
                subject.name("solver_iteration", size, labels), 11,
                [=, &backend](benchmark::State& /*state*/) {
                    const auto dense = std::make_shared<DenseProblem>(subject, size, labels);
                    const auto solver = std::make_shared<Solver>(backend);
                    solver->start(dense->cost.view(), dense->weight.view(), {});
                    while (solver->progress().level > 0) {
                        solver->advance(round);
                    }
                    return [dense, solver] {
                        const int end = solver->progress().iterations + round;
                        for (solver->extend(round); solver->progress().iterations < end;) {
                            solver->advance(round);
                        }
                    };
                },
                round);
        }
    }
}

} // namespace daub::bench
