#include "gui/canvas/display_image.h"
#include "gui/panels/histogram.h"
#include "tests/gui/window_fixture.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

namespace daub::gui {

class Displaying : public WindowFixture {
protected:
    /// Four upright bands of 12-bit values in 16-bit samples. Each channel has them one band further left.
    void openBands(int channels, Size size = {200, 100}, int offset = 0, Raster<std::uint8_t> alpha = {}) {
        Raster<float> samples(size, channels);
        for (int channel = 0; channel < channels; ++channel) {
            for (int y = 0; y < size.height; ++y) {
                for (int x = 0; x < size.width; ++x) {
                    const int band = (4 * x / size.width + channel) % 4;
                    samples(x, y, channel) = static_cast<float>(offset + 1000 * (band + 1)) / 65535;
                }
            }
        }
        const auto image =
            std::make_shared<const Image>(std::move(samples), ColourModel::Channels,
                                          ImageDetails{.alpha = std::move(alpha), .fullScale = 65535});
        if (!mWindow) {
            showWindow();
        }
        document().replace({});
        document().showOther({{image, {}}, toDisplayImage(*image)}, LabelStore(size));
        settle();
    }

    QColor band(int index) {
        QApplication::processEvents();
        const Size size = document().scribbles().size();
        return shownAt({(index + 0.5) * size.width / 4, size.height / 2.0});
    }

    void openPanel() {
        key(Qt::Key_C, Qt::ShiftModifier);
        ASSERT_TRUE(QTest::qWaitForWindowExposed(find<QWidget>("displayPanel")));
    }

    void enter(const QString& name, const QString& text) {
        auto* field = find<QDoubleSpinBox>(name);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    void stepDown(const QString& list, int rows) {
        for (int row = 0; row < rows; ++row) {
            QTest::keyClick(find<QComboBox>(list), Qt::Key_Down);
        }
    }
};

TEST_F(Displaying, TwelveBitDataIsStretchedAndReadInItsOwnUnits) {
    openBands(1);
    EXPECT_EQ(band(1), QColor(85, 85, 85));
    EXPECT_EQ(band(3), QColor(Qt::white));
    moveTo({70, 10});
    EXPECT_EQ(textOf("pixelSamples"), "2000");

    openPanel();
    EXPECT_EQ(find<QDoubleSpinBox>("displayWhite")->value(), 4000);
    enter("displayBlack", "0");
    enter("displayWhite", "8000");
    EXPECT_EQ(band(1).red(), 64);
    enter("displayGamma", "2");
    EXPECT_NEAR(band(1).red(), 127.5, 1);
    QTest::mouseClick(find<QPushButton>("displayAuto"), Qt::LeftButton);
    EXPECT_EQ(band(1).red(), 85);
    EXPECT_EQ(document().undoText(), "");
}

TEST_F(Displaying, FullRangeTakesInTheOutliers) {
    QImage picture(100, 100, QImage::Format_Grayscale8);
    picture.fill(10);
    std::fill_n(picture.bits(), 5000, 50);
    picture.bits()[0] = 210;
    openPicture(picture);
    EXPECT_EQ(shownAt({50, 20}).red(), 255);
    openPanel();
    QTest::mouseClick(find<QPushButton>("displayFull"), Qt::LeftButton);
    QApplication::processEvents();
    EXPECT_EQ(shownAt({50, 20}).red(), 51);
}

TEST_F(Displaying, ALargePictureFollowsADragAndIsThenDrawnInFull) {
    openBands(1, {2001, 1001});
    openPanel();
    auto* histogram = find<Histogram>("histogram");
    const auto at = [histogram](float value) { return QPoint(qRound(histogram->xOf(value / 65535)), 20); };
    QTest::mousePress(histogram, Qt::LeftButton, {}, at(4000));
    QTest::mouseMove(histogram, at(3000));
    EXPECT_NEAR(band(1).red(), 128, 2);
    EXPECT_GT(canvas().photo().cell, 1);
    QTest::mouseRelease(histogram, Qt::LeftButton, {}, at(3000));
    EXPECT_TRUE(eventually([this] { return canvas().photo().cell == 1; }));
    EXPECT_NEAR(band(1).red(), 128, 2);
}

TEST_F(Displaying, AnyChannelsCanBeShown) {
    openBands(2);
    EXPECT_EQ(band(1), QColor(85, 170, 85));
    openBands(4);
    EXPECT_EQ(band(1), QColor(85, 170, 255));
    openPanel();
    stepDown("displayComponent0", 3);
    EXPECT_EQ(band(1), QColor(0, 170, 255));
    stepDown("displayShown", 2);
    EXPECT_EQ(band(1), QColor(170, 170, 170));
}

TEST_F(Displaying, ManualSettingsPassToImagesWithTheSameChannels) {
    openBands(1);
    openBands(1, {200, 100}, 1000);
    EXPECT_EQ(band(1).red(), 85);
    openPanel();
    enter("displayBlack", "0");
    openBands(1);
    EXPECT_EQ(band(1).red(), 102);
    openBands(2);
    EXPECT_EQ(band(1).red(), 85);
}

TEST_F(Displaying, TransparentPixelsShowAChequerboard) {
    Raster<std::uint8_t> alpha({200, 100}, 1, 255);
    std::ranges::fill(alpha.values().first(200 * 30), 0);
    openBands(1, alpha.size(), 0, alpha);
    QSet<int> greys;
    for (int x = 160; x < 170; ++x) {
        greys << shownAt({x + 0.5, 10}).red();
    }
    EXPECT_EQ(greys, QSet({102, 153}));
    EXPECT_EQ(band(3), QColor(Qt::white));
    moveTo({90, 20});
    EXPECT_EQ(textOf("pixelSamples"), "Transparent");
}

} // namespace daub::gui
