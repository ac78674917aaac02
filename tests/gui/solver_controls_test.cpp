#include "tests/gui/window_fixture.h"

#include <QSignalSpy>

namespace daub::gui {

using SolverControls = WindowFixture;

TEST_F(SolverControls, ResetStepAndRun) {
    segment();
    const int settledAfter = mLatest.progress.iterations;
    EXPECT_EQ(textOf("solverState"), "Settled");

    key(Qt::Key_P, Qt::ShiftModifier);
    step(Qt::Key_R);
    EXPECT_EQ(textOf("solverState"), "Paused");
    EXPECT_EQ(textOf("iterations"), "0 iterations");

    step(Qt::Key_I);
    EXPECT_EQ(textOf("iterations"), "10 iterations");
    EXPECT_TRUE(mLatest.frame && mLatest.frame->labels);

    find<QSpinBox>("stepCount")->setFocus();
    type("17");
    key(Qt::Key_I);
    step(Qt::Key_I);
    EXPECT_EQ(textOf("iterations"), "44 iterations");

    key(Qt::Key_R);
    step(Qt::Key_P, Qt::ShiftModifier);
    EXPECT_EQ(mLatest.progress.phase, Phase::Settled);
    EXPECT_EQ(mLatest.progress.iterations, settledAfter);

    step(Qt::Key_I);
    EXPECT_EQ(mLatest.progress.iterations, settledAfter + 17) << "a step reopens a settled result";
}

TEST_F(SolverControls, RunningToConvergenceNarrowsTheGap) {
    segment(samplePhoto().scaledToWidth(pictureSize.width));
    const double gap = mLatest.progress.history.back().gap;
    key(Qt::Key_P, Qt::ShiftModifier);
    step(Qt::Key_I, Qt::ShiftModifier);
    EXPECT_EQ(mLatest.progress.phase, Phase::Settled);
    EXPECT_LT(mLatest.progress.history.back().gap, gap);
}

TEST_F(SolverControls, AnEditWhilePausedWaitsButIsExported) {
    segment();
    key(Qt::Key_P, Qt::ShiftModifier);
    stroke({230, 180}, {290, 180});
    settle();
    EXPECT_TRUE(showsLabel({260.5, 186.5}, 1));
    EXPECT_TRUE(find<QLabel>("hint")->text().contains("paused"));
    EXPECT_EQ(exportLabels("labels.png")(260, 186), 2);
}

TEST_F(SolverControls, NothingRunsOrRedrawsOnceSettled) {
    segment();
    const int updates = mUpdateCount;
    QSignalSpy redraws(&canvas(), &QOpenGLWidget::frameSwapped);
    // The last frame may still be on its way to the screen; after it there must be silence.
    EXPECT_TRUE(eventually([&redraws] { return !redraws.wait(500); }));
    EXPECT_TRUE(mWindow->worker().isIdle());
    EXPECT_EQ(mUpdateCount, updates);
}

TEST_F(SolverControls, AFailureIsShownAndTheNextEditRecovers) {
    segment();
    Parameters invalid;
    invalid.solver.tau = -1;
    document().setParameters(invalid);
    settle();
    EXPECT_TRUE(find<QLabel>("hint")->text().contains("tau"));
    EXPECT_FALSE(showsLabel(inDisc, 2));

    showTab("settings");
    click(find<QWidget>("resetAll"));
    settle();
    EXPECT_TRUE(showsLabel(inDisc, 2));
}

} // namespace daub::gui
