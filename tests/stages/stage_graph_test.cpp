#include "engine/cpu/cpu_backend.h"
#include "engine/stages/pipeline.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

TEST(StageGraph, EachParameterOutdatesTheStageThatReadsItAndNoEarlierOne) {
    const std::map<std::string_view, std::string> firstStage{{"detail", "Features"}, {"sigma", "Cues"},
                                                             {"context", "Cues"},    {"eta", "Edge weights"},
                                                             {"lambda", "Cost"},     {"tau", "Solver"}};
    const auto backend = makeCpuBackend();
    const Scene scene = discScene();
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.key == "encoders") {
            continue; // They reach the pipeline as embeddings.
        }
        Pipeline pipeline(*backend, Pipeline::Purpose::Result);
        Inputs inputs{scene.image, scene.scribbles};
        for (pipeline.setInputs(inputs); isBusy(pipeline.phase());) {
            pipeline.advance(100);
        }
        EXPECT_FALSE(pipeline.graph.setInputs(inputs));
        spec.set(inputs.parameters, spec.get({}) == spec.maximum ? spec.minimum : spec.maximum);
        ASSERT_TRUE(pipeline.graph.setInputs(inputs)) << spec.key;
        EXPECT_FALSE(pipeline.hasResult()) << spec.key;
        if (firstStage.contains(spec.key)) {
            EXPECT_EQ(pipeline.graph.next()->declaration().name, firstStage.at(spec.key));
        }
    }
}

} // namespace
} // namespace daub::test
