#include "tests/gui/window_fixture.h"

#include <QPainter>
#include <QStatusBar>

namespace daub::gui {

/// A dark half and a light one, with two squares between them that resemble neither more than the other.
class CanvasDoubts : public WindowFixture {
protected:
    static constexpr QRectF large{120, 20, 60, 60};
    static constexpr QRectF small{135, 140, 30, 30};

    void SetUp() override {
        QImage picture(300, 200, QImage::Format_Grayscale8);
        picture.fill(QColor(50, 50, 50));
        QPainter painter(&picture);
        painter.fillRect(150, 0, 150, 200, QColor(204, 204, 204));
        painter.fillRect(large, QColor(127, 127, 127));
        painter.fillRect(small, QColor(127, 127, 127));
        painter.end();
        openPicture(picture);
        // Only the densities are sure to be undecided half-way between two greys.
        Parameters parameters;
        parameters.context = false;
        document().setParameters(parameters);
    }

    void paintBothHalves() {
        key(Qt::Key_1);
        stroke({50, 30}, {50, 170});
        key(Qt::Key_2);
        stroke({250, 30}, {250, 170});
    }

    /// Returns the status bar's message.
    QString goToDoubt() {
        key(Qt::Key_W);
        const auto message = [this] { return mWindow->statusBar()->currentMessage(); };
        EXPECT_TRUE(eventually([&] { return !message().startsWith("Waiting"); }));
        settle();
        return message();
    }

    QPointF cross() { return canvas().markedDoubt().value().cross; }
    /// On the drawn cross at every screen scale.
    Position onArm() { return {cross().x() + 11 / canvas().view().zoom(), cross().y()}; }
};

TEST_F(CanvasDoubts, TheViewTintsWhatIsUncertainAndLeavesThePictureVisible) {
    paintBothHalves();
    command(Qt::Key_7);
    const QColor doubtful = shownAt({140, 50});
    EXPECT_GT(doubtful.red(), doubtful.green() + 40);
    const QColor dark = shownAt({25, 100});
    const QColor light = shownAt({275, 100});
    EXPECT_NEAR(dark.red(), dark.green(), 12);
    EXPECT_GT(light.green(), dark.green() + 60);

    key(Qt::Key_C);
    EXPECT_EQ(shownAt({140, 50}), QColor(127, 127, 127));
}

TEST_F(CanvasDoubts, TheKeyVisitsEachRegionAndAnEditStartsAgain) {
    paintBothHalves();
    EXPECT_TRUE(goToDoubt().startsWith("Doubtful region 1 of"));
    const QPointF first = cross();
    const QPointF middle = canvas().markedDoubt()->bounds.center();
    EXPECT_LT(QLineF(canvas().view().toWidget({middle.x(), middle.y()}), canvas().rect().center()).length(),
              3);
    EXPECT_EQ(shownAt(onArm()), Qt::white);

    EXPECT_TRUE(goToDoubt().startsWith("Doubtful region 2 of"));
    EXPECT_TRUE((large.contains(first) && small.contains(cross())) ||
                (small.contains(first) && large.contains(cross())));

    const Position arm = onArm();
    stroke({250, 150}, {260, 150});
    settle();
    EXPECT_FALSE(canvas().markedDoubt());
    EXPECT_NE(shownAt(arm), Qt::white);
    EXPECT_TRUE(goToDoubt().startsWith("Doubtful region 1 of"));
}

TEST_F(CanvasDoubts, AnAnswerThatAnEditOvertookMovesNothing) {
    paintBothHalves();
    const ViewTransform before = canvas().view();
    // Called directly, so that no event is handled between the two.
    find<QAction>("goToDoubt")->trigger();
    find<QAction>("clearLabel")->trigger();
    settle();
    EXPECT_FALSE(canvas().markedDoubt());
    EXPECT_EQ(canvas().view(), before);
}

TEST_F(CanvasDoubts, TheViewStaysWhileAButtonIsDown) {
    paintBothHalves();
    const ViewTransform before = canvas().view();
    press({250, 100});
    settle();
    goToDoubt();
    EXPECT_EQ(canvas().view(), before);
    release({250, 100});
    EXPECT_TRUE(goToDoubt().startsWith("Doubtful region 1 of"));
}

TEST_F(CanvasDoubts, AnEditEndsTheWaitForTheOldJob) {
    paintBothHalves();
    settle();
    mWindow->worker().setPaused(true);
    const Parameters usual = document().parameters();
    Parameters endless = usual;
    endless.solver = {.coarseLevels = 8, .tolerance = 0, .stillness = 0, .maxIterations = 100000};
    document().setParameters(endless);
    const auto answer = std::make_shared<std::optional<DoubtAnswer>>();
    mWindow->worker().fetchDoubts(1, [answer](const DoubtAnswer& given) { *answer = given; });
    document().setParameters(usual);
    ASSERT_TRUE(eventually([&] { return answer->has_value(); }));
    EXPECT_FALSE(answer->value().value);
    EXPECT_EQ(answer->value().error, "");
}

TEST_F(CanvasDoubts, AFailureOfTheSolverIsNamed) {
    paintBothHalves();
    Parameters invalid;
    invalid.solver.tau = -1;
    document().setParameters(invalid);
    const QString message = goToDoubt();
    EXPECT_NE(mLatest.error, "");
    EXPECT_EQ(message.toStdString(), "There is no result to doubt: " + mLatest.error);

    document().setParameters({});
    EXPECT_FALSE(goToDoubt().startsWith("There is no result"));
}

TEST_F(CanvasDoubts, TheStatusBarSaysWhyThereIsNowhereToGo) {
    EXPECT_TRUE(goToDoubt().contains("at least two labels"));

    LabelMap everywhere({300, 200}, 1, 1);
    everywhere(299, 199) = 2;
    document().editScribbles(LabelStore(everywhere), "Paint");
    EXPECT_EQ(goToDoubt(), "Nothing is doubtful");
    EXPECT_FALSE(canvas().markedDoubt());
}

} // namespace daub::gui
