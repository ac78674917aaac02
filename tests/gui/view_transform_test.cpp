#include "gui/canvas/view_transform.h"

#include <QLineF>
#include <QRectF>
#include <gtest/gtest.h>

namespace daub::gui {

class ViewAtScale : public testing::TestWithParam<double> {
protected:
    void SetUp() override {
        mView.setViewport({801, 603}, GetParam());
        mView.setImageSize({307, 229});
    }

    ViewTransform mView;
};

INSTANTIATE_TEST_SUITE_P(Screens, ViewAtScale, testing::Values(1.0, 1.25, 1.5, 2.0));

TEST_P(ViewAtScale, FitCentresTheWholeImage) {
    const QRectF shown(mView.toWidget({0, 0}), mView.toWidget({307, 229}));
    EXPECT_TRUE(QRectF(0, 0, 801, 603).contains(shown));
    EXPECT_NEAR(shown.height(), 603 - 2 * 12, 0.5) << "the margins, in a viewport of whole device pixels";
    EXPECT_NEAR(shown.center().x(), 400.5, 1.5);
    EXPECT_NEAR(shown.center().y(), 301.5, 1.5);
}

TEST_P(ViewAtScale, CentringZoomsOnlyForAnAreaThatIsHardToSee) {
    const auto centred = [this](const QRectF& area) {
        mView.centreOn(area);
        const QRectF shown(mView.toWidget({area.left(), area.top()}),
                           mView.toWidget({area.right(), area.bottom()}));
        EXPECT_LT(QLineF(shown.center(), {400.5, 301.5}).length(), 2);
        return shown.size();
    };
    const double zoom = mView.zoom();
    centred({10, 20, 80, 50});
    EXPECT_EQ(mView.zoom(), zoom);
    EXPECT_NEAR(centred({300, 220, 4, 2}).width(), 64, 0.01);
    EXPECT_NEAR(centred({10, 20, 80, 150}).height(), 0.8 * 603, 1);
}

TEST_P(ViewAtScale, AtActualSizeEachDevicePixelIsOneImagePixel) {
    mView.zoomTo(1, {333, 222});
    for (const int column : {0, 1, 150, 306}) {
        const Position position = mView.toImage((mView.origin() + QPointF(column, 7)) / GetParam());
        EXPECT_NEAR(position.x, column + 0.5, 1e-9);
        EXPECT_NEAR(position.y, 7.5, 1e-9);
    }
}

TEST_P(ViewAtScale, ZoomKeepsThePointUnderTheCursor) {
    const QPointF cursor(611, 97);
    const Position anchor = mView.toImage(cursor);
    for (const double zoom : {7.3, 1.0, 2.9}) {
        mView.zoomTo(zoom, cursor);
        EXPECT_LT(QLineF(mView.toWidget(anchor), cursor).length(), 3) << zoom;
    }
}

TEST_P(ViewAtScale, PanFollowsTheCursorButCannotLoseTheImage) {
    const QPointF before = mView.toWidget({10, 10});
    mView.panBy({40, -20});
    EXPECT_EQ(mView.toWidget({10, 10}) - before, QPointF(40, -20));
    mView.panBy({1e6, 1e6});
    EXPECT_TRUE(QRectF(0, 0, 801, 603).contains(mView.toWidget({0, 0})));
}

TEST_P(ViewAtScale, ResizingRefitsOnlyAFittedView) {
    const double fitted = mView.zoom();
    mView.setViewport({400, 300}, GetParam());
    EXPECT_LT(mView.zoom(), fitted / 2);
    mView.zoomTo(5, {});
    mView.setViewport({801, 603}, GetParam());
    EXPECT_EQ(mView.zoom(), 5);
}

} // namespace daub::gui
