#include "tests/gui/window_fixture.h"

#include <QSlider>

namespace daub::gui {

class CanvasView : public WindowFixture {
protected:
    void turnWheel(Position position, int notches, Qt::KeyboardModifiers modifiers = {}) {
        const QPoint point = inWindow(position);
        QWheelEvent event(point, mWindow->mapToGlobal(point), {},
                          {0, notches * QWheelEvent::DefaultDeltasPerStep}, Qt::NoButton, modifiers,
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(mWindow->windowHandle(), &event);
    }

    void chooseView(View view) {
        step(static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(view)), Qt::ControlModifier);
    }
};

TEST_F(CanvasView, ActualSizeShowsThePictureExactly) {
    openPicture();
    key(Qt::Key_9, Qt::ControlModifier);
    const QImage& photo = document().picture().display;
    QImage shown = canvas().grabFramebuffer().copy({canvas().view().origin().toPoint(), photo.size()});
    shown.setDevicePixelRatio(1);
    EXPECT_EQ(shown.convertToFormat(photo.format()), photo);
}

TEST_F(CanvasView, ZoomedInAClickPaintsThePixelUnderItAndPixelsAreSharp) {
    openPicture();
    const Position target{211.5, 77.5};
    const QPoint cursor = inWindow(target);
    turnWheel(target, 9);
    EXPECT_GT(canvas().view().zoom(), 8);
    EXPECT_LT((inWindow(target) - cursor).manhattanLength(), canvas().view().zoom());
    EXPECT_EQ(shownAt({205.15, 70.15}), photoAt({205, 70}));
    EXPECT_EQ(shownAt({205.85, 70.85}), photoAt({205, 70}));

    turnWheel(target, -20, Qt::ShiftModifier);
    stroke({211.25, 77.75}, {211.25, 77.75});
    const LabelMap strokes = strokeMap();
    EXPECT_EQ(std::ranges::count(strokes.values(), 1), 1);
    EXPECT_EQ(strokes(211, 77), 1);
    moveTo({200, 70}); // takes the brush's outline away
    EXPECT_EQ(shownAt(target), toQColor(document().findLabel(1)->colour));
}

TEST_F(CanvasView, PansWithTheMiddleButtonOrSpaceAndFitsAgain) {
    openPicture();
    const QPoint start = inWindow(inDisc);
    const QPoint step(20, -12);
    drag(start, start + step, Qt::MiddleButton);
    EXPECT_EQ(inWindow(inDisc), start + step);

    control<QSlider>("eta")->setFocus();
    QTest::keyPress(mWindow->windowHandle(), Qt::Key_Space);
    drag(start, start + step);
    QTest::keyRelease(mWindow->windowHandle(), Qt::Key_Space);
    EXPECT_EQ(inWindow(inDisc), start + 2 * step);
    EXPECT_TRUE(document().paintedLabels().empty());

    key(Qt::Key_0, Qt::ControlModifier);
    EXPECT_EQ(inWindow(inDisc), start);
}

TEST_F(CanvasView, TheOutlineShowsTheBrushSize) {
    openPicture();
    find<QSpinBox>("brushSize")->setValue(40);
    moveTo(inDisc);
    const auto ringAt = [this](double radius) { return shownAt({inDisc.x + radius, inDisc.y}).red() < 150; };
    EXPECT_TRUE(ringAt(20));
    EXPECT_FALSE(ringAt(16) || ringAt(24));
}

TEST_F(CanvasView, EachViewShowsItsQuantity) {
    segment();
    const QColor ground = toQColor(document().findLabel(1)->colour);
    const QColor disc = toQColor(document().findLabel(2)->colour);
    const auto anyAcrossTheRim = [this](const auto& test) {
        return std::ranges::any_of(std::array{207.5, 208.5, 209.5, 210.5, 211.5}, [&](double x) {
            return test(shownAt({x, 105.5}));
        });
    };

    chooseView(View::Outlines);
    EXPECT_NEAR(shownAt(inDisc).green(), photoAt(inDisc).green(), 1);
    EXPECT_TRUE(anyAcrossTheRim([&](const QColor& shown) { return shown == disc; }));

    chooseView(View::Labels);
    EXPECT_EQ(shownAt(inDisc), disc);
    EXPECT_EQ(shownAt(onGround), ground);

    chooseView(View::Likelihood);
    EXPECT_GT(shownAt(inDisc).lightness(), shownAt(onGround).lightness() + 60);
    step(Qt::Key_1);
    EXPECT_LT(shownAt(inDisc).lightness(), shownAt(onGround).lightness() - 60);

    chooseView(View::SoftSolution);
    EXPECT_NEAR(shownAt(inDisc).blue(), disc.blue(), 5);
    EXPECT_NEAR(shownAt(onGround).blue(), ground.blue(), 5);

    chooseView(View::EdgeWeight);
    EXPECT_EQ(shownAt(inDisc).saturation(), 0);
    EXPECT_TRUE(anyAcrossTheRim([](const QColor& shown) { return shown.lightness() < 30; }));

    chooseView(View::Overlay);
    find<QSlider>("opacity")->setFocus();
    key(Qt::Key_End);
    EXPECT_EQ(shownAt(inDisc), disc);
    key(Qt::Key_C);
    EXPECT_NEAR(shownAt(inDisc).green(), photoAt(inDisc).green(), 1);
    EXPECT_EQ(shownAt({150, 90}), disc);
    key(Qt::Key_S);
    EXPECT_NE(shownAt({150, 90}), disc);
}

TEST_F(CanvasView, RepaintingPartsLeavesTheSamePictureAsRepaintingAll) {
    segment(discPicture(2));
    mWindow->worker().setPaused(true);
    settle();
    const QImage before = canvas().grabFramebuffer();
    press({100, 100});
    for (const Position position : {Position{127, 127}, Position{255, 140}, Position{400, 256}}) {
        moveTo(position);
        canvas().grabFramebuffer();
    }
    release({400, 256});
    moveTo({500, 50});
    settle();
    const QImage patched = canvas().grabFramebuffer();
    for (const double step : {8, -8}) {
        canvas().panBy({step, 0});
        canvas().grabFramebuffer();
    }
    EXPECT_TRUE(patched != before);
    EXPECT_TRUE(patched == canvas().grabFramebuffer());
}

TEST_F(CanvasView, APictureBeyondTheTextureLimitLooksTheSame) {
    const auto picturesWith = [this](DisplayOptions display) {
        showWindow(bestBackend(), display);
        openPicture();
        Parameters coarse;
        coarse.features.detail = 0.015;
        document().setParameters(coarse);
        paintBothLabels();
        key(Qt::Key_9, Qt::ControlModifier);
        const QImage overlay = canvas().grabFramebuffer();
        chooseView(View::EdgeWeight);
        return std::pair{overlay, shownAt(onGround)};
    };
    const auto whole = picturesWith({});
    const auto tiled = picturesWith({.textureLimit = 50});
    EXPECT_TRUE(whole == tiled);
    EXPECT_GT(mLatest.frame->field.value().cell, 1);
}

} // namespace daub::gui
