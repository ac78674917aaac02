#include "tests/gui/window_fixture.h"
#include "tests/support/read_back.h"

#include "engine/workspace/installed_encoders.h"
#include <QProcess>
#include <QSlider>

namespace daub::gui {

using Painting = WindowFixture;

TEST_F(Painting, ExportsWhatTheCommandLineGivesForTheSameStrokes) {
    openPicture(samplePhoto());
    document().setParameters(startingParameters());
    const Position table{560.5, 250.5};
    const Position saucer{130.5, 240.5};
    const QColor bareTable = shownAt(table);

    stroke({40, 150}, {50, 350});
    stroke({480, 40}, {540, 330});
    key(Qt::Key_2);
    stroke({110, 200}, {440, 230});
    settle();
    EXPECT_EQ(shownAt(table), bareTable) << "the background is not tinted";
    EXPECT_TRUE(showsLabel(saucer, 2));
    const LabelMap withDefaults = exportLabels("defaults.png");

    showTab("settings");
    const auto* slider = control<QSlider>("lambda");
    drag(slider->mapTo(mWindow.get(), QPoint(slider->width() * slider->value() / slider->maximum() - 3, 7)),
         slider->mapTo(mWindow.get(), QPoint(slider->width() / 3, 7)));
    const double lambda = document().parameters().energy.lambda;
    ASSERT_LT(lambda, Parameters{}.energy.lambda / 10);

    stroke({500, 260}, {590, 260});
    key(Qt::Key_Z, Qt::ControlModifier);
    const LabelMap exported = exportLabels("window.png");
    EXPECT_FALSE(exported == withDefaults);

    willChooseFile(file("strokes.png"));
    command("saveStrokes");
    const QString backend = QString(backendName(mLatest.device->kind())).toLower();
    ASSERT_EQ(
        QProcess::execute(QCoreApplication::applicationDirPath() + "/daub",
                          {"segment", file("picture.png"), "--scribbles", file("strokes.png"), "-o",
                           file("command.png"), "--backend", backend, "--lambda", QString::number(lambda)}),
        0);
    EXPECT_TRUE(exported == io::readLabelMap(toPath(file("command.png"))));

    std::cout << "Ran on " << textOf("device") << ", displayed by " << textOf("displayPath") << '\n';
    if (qEnvironmentVariableIntValue("DAUB_EXPECT_INTEROP") == 1) {
        EXPECT_EQ(canvas().displayPath().delivery, Delivery::Device)
            << canvas().displayPath().obstacle.toStdString();
    }
}

TEST_F(Painting, OverlayFollowsWhileTheButtonIsDown) {
    openPicture();
    stroke({30, 30}, {30, 170});
    key(Qt::Key_2);
    press({120, 90});
    moveTo({180, 90});
    EXPECT_TRUE(eventually([this] { return showsLabel(inDisc, 2); }));
    release({180, 90});
}

TEST_F(Painting, AStreamOfEditsDoesNotStarveTheDisplay) {
    segment(discPicture(3));
    LiveJob job{document().inputs({})};
    mLatest = {};
    // Edits come far faster than the solver can finish one, and never stop until a frame shows.
    for (const QDeadlineTimer patience(30000); !mLatest.frame && !patience.hasExpired();) {
        job.inputs.parameters.density.sigma += 1e-9;
        mWindow->worker().submit(job);
        QCoreApplication::processEvents();
    }
    EXPECT_TRUE(mLatest.frame && mLatest.frame->labels);
}

TEST_F(Painting, StrokesAppearWithoutTheSolverAndHaveNoGaps) {
    openPicture();
    key(Qt::Key_P, Qt::ShiftModifier);
    stroke({10, 20.5}, {290, 20.5});
    for (int x = 10; x < 290; ++x) {
        ASSERT_EQ(document().scribbles().at({x, 20}), 1) << x;
    }
    EXPECT_EQ(shownAt({100.5, 20.5}), toQColor(document().findLabel(1)->colour));
}

TEST_F(Painting, UndoAndRedoTakeWholeStrokes) {
    segment();
    const LabelMap before = strokeMap();
    stroke({230, 180}, {290, 180});
    const LabelMap after = strokeMap();
    settle();
    EXPECT_TRUE(showsLabel({260.5, 186.5}, 2));

    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(strokeMap() == before);
    settle();
    EXPECT_TRUE(showsLabel({260.5, 180.5}, 1));

    key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(strokeMap() == after);
}

TEST_F(Painting, ErasingALabelsStrokesRetractsItsResult) {
    segment();
    key(Qt::Key_E);
    const int size = find<QSpinBox>("brushSize")->value();
    for (int i = 0; i < 4; ++i) {
        key(Qt::Key_BracketRight);
    }
    EXPECT_GT(find<QSpinBox>("brushSize")->value(), size);

    stroke({120, 90}, {180, 90});
    settle();
    EXPECT_EQ(document().paintedLabels(), std::vector<LabelId>{1});
    EXPECT_FALSE(showsLabel(inDisc, 2));
}

TEST_F(Painting, TheCanvasSaysWhatToDoNext) {
    showWindow();
    const auto* hint = find<QLabel>("hint");
    EXPECT_TRUE(hint->isVisible() && hint->text().contains("Open an image"));
    click(&canvas());
    EXPECT_FALSE(find<QAction>("export")->isEnabled());

    openPicture();
    EXPECT_TRUE(hint->text().contains("Paint a stroke"));
    stroke({30, 30}, {30, 170});
    EXPECT_TRUE(hint->text().contains("another label"));
    key(Qt::Key_2);
    stroke({120, 90}, {180, 90});
    EXPECT_FALSE(hint->isVisible());
}

TEST_F(Painting, ShowsTheValuesUnderTheCursor) {
    segment();
    moveTo(inDisc);
    settle();
    EXPECT_EQ(textOf("pixelPosition"), "150, 125");
    EXPECT_EQ(textOf("pixelResult"), "Label 2");
    EXPECT_EQ(textOf("pixelMembership"), "1.00  Label 2");
    moveTo(onGround);
    settle();
    EXPECT_EQ(textOf("pixelResult"), "Label 1");
    EXPECT_EQ(textOf("pixelLikelihood"), "0.00  Label 2");
}

} // namespace daub::gui
