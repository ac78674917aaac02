#include "tests/bench/benchmarks.h"

int main(int argc, char** argv) {
    using namespace daub::bench;
    return runBenchmarks(argc, argv, [](const Subject& subject) {
        addIterationBenchmarks(subject);
        addPipelineBenchmarks(subject);
        addVolumeBenchmarks(subject);
        addFilterBenchmarks(subject);
#ifdef DAUB_WITH_CUDA
        if (subject.backend->kind() == daub::BackendKind::Cuda) {
            addCudaBenchmarks(subject);
        }
#endif
    });
}
