#include "engine/cpu/cpu_backend.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/metered_backend.h"

#include <gmock/gmock.h>

namespace daub::gui {
namespace {

using GpuFault = WindowFixture;

TEST_F(GpuFault, InMidSolveMovesEverythingToTheCpuWithANoticeAndEveryStroke) {
    const auto meter = std::make_shared<test::Meter>();
    // A real fault ends CUDA for this process and can slow OpenGL for others, so it must be asked for.
    const bool isReal = qEnvironmentVariableIsSet("DAUB_REAL_FAULT");
    const std::shared_ptr<Backend> victim = isReal ? bestBackend().preferred : makeCpuBackend();
    ASSERT_EQ(victim->kind() == BackendKind::Cuda, isReal) << "a real fault needs a GPU";
    showWindow({test::makeMeteredBackend(victim, meter), makeCpuBackend(), {}});
    openPicture(discPicture(2));
    key(Qt::Key_1);
    stroke({60, 60}, {60, 340});
    key(Qt::Key_2);
    stroke({240, 180}, {360, 180});
    settle();
    ASSERT_THAT(textOf("device"), testing::StartsWith("CUDA"));
    if (isReal && qEnvironmentVariableIsSet("DAUB_EXPECT_INTEROP")) {
        ASSERT_EQ(textOf("displayPath"), "CUDA-OpenGL interop");
    }
    const LabelStore before = document().scribbles();

    meter->passesUntilFault = 2;
    key(Qt::Key_1);
    stroke({540, 60}, {560, 240});
    const LabelStore painted = document().scribbles();
    settle();
    ASSERT_TRUE(meter->faulted);
    EXPECT_THAT(textOf("device"), testing::StartsWith("CPU"));
    EXPECT_THAT(textOf("backendNote"), testing::ContainsRegex("^Using the CPU: .*illegal memory access"));
    EXPECT_EQ(strokeMap(), painted.toMap());
    EXPECT_TRUE(showsLabel({300.5, 250.5}, 2) && showsLabel({520.5, 320.5}, 1));

    Segmenter fresh({makeCpuBackend(), nullptr, {}});
    fresh.setInputs({document().image(), painted});
    EXPECT_EQ(exportLabels("labels.png"), fresh.labels());

    command(Qt::Key_Z);
    EXPECT_EQ(strokeMap(), before.toMap());
    step(Qt::Key_F5);
    EXPECT_TRUE(canvas().filter().drawing);
    key(Qt::Key_F4);

    segment();
    EXPECT_TRUE(showsLabel(inDisc, 2) && showsLabel(onGround, 1));
}

} // namespace
} // namespace daub::gui
