// Each filter's panel, against known answers.
#include "engine/filters/wavelet/wavelet.h"
#include "engine/io/filters/filter_file.h"
#include "engine/io/images/npy.h"
#include "tests/gui/filter_fixture.h"

#include <QDoubleSpinBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSlider>
#include <gmock/gmock.h>

namespace daub::gui {

using LowPassTool = FilterFixture;
using WaveletTool = FilterFixture;
using HmaxTool = FilterFixture;

class CanvasLines : public FilterFixture {
protected:
    /// An upright bar, 5 wide and area-sampled, whose middle lies 0.3 right of that of column 150.
    void openBar() {
        openPicture(greyPicture(
            [](int x, int) { return qRound(255 * std::clamp(3 - std::abs(x - 150.3), 0.0, 1.0)); }));
        showPanel("steger");
    }
    bool showsCentre(Position position) {
        const QColor shown = shownAt(position);
        return shown.red() > shown.blue() + 100 && shown.green() > shown.blue() + 100;
    }
    bool showsEdge(Position position) {
        const QColor shown = shownAt(position);
        return shown.blue() > shown.red() + 60;
    }
};

TEST_F(LowPassTool, SmoothsAnImpulseByTheChosenTapsAndAxes) {
    openPicture(greyPicture([](int x, int y) { return x == 200 && y == 50 ? 240 : y > 190 ? 255 : 0; }));
    canvas().zoomTo(1);
    showPanel("lowpass");
    EXPECT_NEAR(greyAt({200, 50}), 240 * 36 / 256.0, 0.5);
    choose("lowpass-taps", "3");
    choose("lowpass-axes", "x only");
    settle();
    EXPECT_EQ(greyAt({200, 50}), 120);
    EXPECT_EQ(greyAt({201, 50}), 60);
    EXPECT_EQ(greyAt({200, 51}), 0);

    // The decimated sample is twice as wide, and centred on the pixel that it came from.
    tick("lowpass-decimate");
    settle();
    EXPECT_EQ(caption(), "1 level, 150 x 203");
    canvas().zoomTo(8, canvas().view().toWidget({200, 50}) + QPointF(2, 0));
    EXPECT_EQ(shownAt({199.7, 50.5}).green(), 120);
    EXPECT_EQ(shownAt({201.3, 50.5}).green(), 120);
    EXPECT_EQ(shownAt({201.7, 50.5}).green(), 0);

    saveAs("half.npy");
    EXPECT_NEAR(savedArray("half.npy")(100, 50), 120 / 255.0, 1e-6);
    tick("lowpass-pyramid");
    EXPECT_FALSE(find<QWidget>("lowpass-decimate")->isEnabled());
    saveAs("pyramid.png");
    EXPECT_EQ(QImage(file("pyramid.png")).size(), QSize(301 + 150, 203));
}

TEST_F(WaveletTool, ShowsAndSavesTheSubBands) {
    preview("wavelet", greyPicture([](int x, int y) { return x % 2 == 0 && y < 100 ? 255 : 0; }, {256, 128}));
    enter("wavelet-levels", 1);
    settle();
    EXPECT_GT(greyAt({190, 30}), 200) << "upright stripes are x detail";
    EXPECT_EQ(greyAt({60, 100}), 0);
    EXPECT_EQ(greyAt({190, 100}), 0);

    saveAs("bands.npy");
    const Raster<float> bands = savedArray("bands.npy");
    EXPECT_NEAR(bands(60, 30), 1, 1e-5);
    EXPECT_NEAR(bands(190, 30), 1, 1e-5);
    EXPECT_NEAR(bands(60, 100), 0, 1e-5);
}

TEST_F(WaveletTool, DenoisesByItsThreshold) {
    QRandomGenerator noise(1);
    openPicture(greyPicture([&](int, int) { return 98 + noise.bounded(61); }));
    canvas().zoomTo(1);
    showPanel("wavelet");
    EXPECT_FALSE(find<QWidget>("wavelet-threshold")->isEnabled());
    choose("wavelet-family", "CDF");
    choose("wavelet-result", "Denoised");
    settle();
    for (int x = 20; x < 25; ++x) {
        EXPECT_NEAR(greyAt({x, 20}), 128, 35);
    }
    enter("wavelet-threshold", 0);
    settle();
    for (int x = 20; x < 25; ++x) {
        EXPECT_NEAR(greyAt({x, 20}), document().picture().display.pixelColor(x, 20).green(), 1);
    }
}

TEST_F(WaveletTool, TransformsAVolumeAndBack) {
    preview("wavelet");
    const Raster<float> volume({6, 5}, 3, 1);
    io::PendingFile(toPath(file("volume.npy")), io::encodeNpy(volume, 3)).commit();
    const auto transform = [this](const QString& input, const QString& output, const QStringList& ticks,
                                  const QString& fields, PerAxis numbers) {
        willHandle([=, this](QWidget& dialog) {
            find<QLineEdit>("input", &dialog)->setText(file(input));
            for (const QString& name : ticks) {
                find<QCheckBox>(name, &dialog)->click();
            }
            for (const auto& [axis, number] :
                 {std::pair{"x", numbers.x}, {"y", numbers.y}, {"z", numbers.z}}) {
                find<QSpinBox>(axis, find<QWidget>(fields, &dialog))->setValue(number);
            }
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        saveAs(output, "transformFile");
        return io::parseFile(toPath(file(output)), io::decodeNpy);
    };

    const io::NumericArray forward =
        transform("volume.npy", "bands.npy", {"perAxis", "double"}, "axisLevels", {2, 0, 1});
    EXPECT_THAT(forward.shape, testing::ElementsAre(4, 5, 8));
    EXPECT_NEAR(forward.values<double>()(0, 0, 0), std::sqrt(8.0), 1e-14);
    EXPECT_NEAR(forward.values<double>()(0, 0, 3), 0, 1e-14);
    EXPECT_EQ(transform("bands.npy", "back.npy", {"inverse", "crop"}, "original", {6, 5, 3}).values<float>(),
              volume);
}

TEST_F(CanvasLines, AreDrawnAtTheirSubPixelPositionsWithTheirWidths) {
    openBar();
    EXPECT_EQ(caption(), "1 line, 0 junctions, 301 x 203");
    canvas().zoomTo(40);
    EXPECT_TRUE(showsCentre({150.8, 101}));
    EXPECT_FALSE(showsCentre({150.7, 101}));
    EXPECT_FALSE(showsCentre({150.9, 101}));

    saveAs("lines.json");
    const QJsonValue point = QJsonDocument::fromJson(contentsOf("lines.json"))["lines"][0]["points"][101];
    EXPECT_NEAR(point["x"].toDouble(), 150.3, 0.01);
    EXPECT_NEAR(point["width"].toDouble(), 5.122, 0.01);
    const double towardsRight = point["normal"][0].toDouble();
    const Position edge{point["x"].toDouble() + 0.5 + towardsRight * point["right"].toDouble(), 101};
    EXPECT_FALSE(showsEdge(edge));
    push("showEdges");
    EXPECT_TRUE(showsEdge(edge));

    EXPECT_LT(greyAt({152, 101}), 200) << "the strength fades from the middle";
    push("showMap");
    EXPECT_EQ(greyAt({152, 101}), 255);
    EXPECT_TRUE(showsCentre({150.8, 101}));
    push("showLines");
    EXPECT_FALSE(showsCentre({150.8, 101}));

    saveAs("lines.csv");
    EXPECT_EQ(contentsOf("lines.csv").count('\n'), 1 + pictureSize.height);
    saveAs("lines.svg");
    EXPECT_EQ(contentsOf("lines.svg").count("<polyline"), 1);
}

TEST_F(CanvasLines, JunctionsAreRinged) {
    openPicture(greyPicture([](int x, int y) {
        return std::abs(x - 150) < 2 || (x > 150 && std::abs(y - 100 - (x - 150)) < 2) ? 255 : 0;
    }));
    showPanel("steger");
    saveAs("fork.json");
    const QJsonValue junction = QJsonDocument::fromJson(contentsOf("fork.json"))["junctions"][0];
    ASSERT_TRUE(junction.isObject());
    canvas().zoomTo(8);
    const double radius = 4 * canvas().view().pixelRatio() / 8;
    const QColor ring = shownAt({junction["x"].toDouble() + 0.5 - radius, junction["y"].toDouble() + 0.5});
    EXPECT_GT(ring.red(), ring.green() + 100);
}

TEST_F(CanvasLines, BecomeStrokesOfTheCurrentLabelInOneStep) {
    openBar();
    stroke({140, 20}, {160, 20});
    key(Qt::Key_2);
    push("linesToStrokes");
    settle();
    EXPECT_EQ(document().scribbles().at({150, 100}), 2);
    EXPECT_EQ(document().scribbles().at({150, 200}), 2);
    EXPECT_EQ(document().scribbles().at({154, 100}), unpainted);
    EXPECT_EQ(document().scribbles().at({150, 20}), 1);
    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document().paintedLabels(), std::vector<LabelId>{1});
}

TEST_F(HmaxTool, ShowsEachOrientationWhereItOccurs) {
    preview("hmax", stripesPicture());
    push("split");
    EXPECT_GT(greyAt({70, 100}), 200);
    EXPECT_LT(greyAt({230, 100}), 50);
    enter("hmax-channel", 2);
    settle();
    EXPECT_LT(greyAt({70, 100}), 50);
    EXPECT_GT(greyAt({230, 100}), 200);
}

TEST_F(HmaxTool, KeepsTheScaleAndChannelWithinWhatThereIs) {
    preview("hmax", stripesPicture());
    EXPECT_EQ(control<QDoubleSpinBox>("hmax-channel")->maximum(), 3);
    choose("hmax-layer", "S2: one");
    settle();
    for (const char* name : {"hmax-scale", "hmax-channel"}) {
        control<QSlider>(name)->setFocus();
        key(Qt::Key_End);
    }
    EXPECT_EQ(settings().of<HmaxSettings>().scale, 11);
    EXPECT_EQ(settings().of<HmaxSettings>().channel, 249);

    // At 48, 39 and 31 pixels C1 has 11, 8 and 5 cells a side; the next band is too small for a prototype.
    push("hmaxAdvanced");
    enter("hmax-count", 10);
    openPicture(stripesPicture().copy(126, 0, 48, 48));
    EXPECT_EQ(caption(), "S2, band 2 of 3, prototype 9 of 10, 2 x 2");
    EXPECT_EQ(settings().of<HmaxSettings>().scale, 5);
    EXPECT_EQ(settings().of<HmaxSettings>().channel, 9);
}

TEST_F(HmaxTool, FindsRegionsLikeThePaintedOne) {
    preview("hmax", stripesPicture());
    EXPECT_FALSE(find<QWidget>("findRegions")->isEnabled());
    push("split");
    stroke({200, 40}, {260, 40});
    push("findRegions");
    settle();
    EXPECT_EQ(settings().of<HmaxSettings>().layer, HmaxLayer::Likeness);
    EXPECT_GT(greyAt({230, 150}), 200);
    EXPECT_LT(greyAt({70, 150}), 50);
}

TEST_F(HmaxTool, PrototypesSurviveAFileAndMatchTheirOwnImage) {
    preview("hmax");
    push("imprint");
    settle();
    const auto first = settings().of<HmaxSettings>().prototypes;
    saveAs("first.txt", "saveBank", "prototypes");
    push("imprint");
    settle();
    ASSERT_TRUE(first && settings().of<HmaxSettings>().prototypes);
    EXPECT_NE(*settings().of<HmaxSettings>().prototypes, *first);

    willChooseFile(file("first.txt"));
    push("loadBank", "prototypes");
    awaitDialogs();
    EXPECT_THAT(settings().of<HmaxSettings>().prototypes->values,
                testing::Pointwise(testing::FloatNear(1e-7), first->values));
    saveAs("own.npy", "exportC2");
    const Raster<float> own = savedArray("own.npy");
    EXPECT_EQ(own.size(), (Size{250, 1}));
    EXPECT_GT(std::ranges::min(own.values()), 0.9999);

    choose("hmax-layer", "C2");
    settle();
    const QImage plot = find<QWidget>("c2Plot")->grab().toImage();
    EXPECT_GT(plot.pixelColor(plot.rect().center()).blue(), 150) << "every bar is full";
    openPicture(greyPicture([](int, int) { return 128; }));
    saveAs("other.npy", "exportC2");
    EXPECT_LT(std::ranges::min(savedArray("other.npy").values()), 0.9);
    push("resetBank", "prototypes");
    EXPECT_FALSE(settings().of<HmaxSettings>().prototypes);
}

TEST_F(HmaxTool, GaborsCanBeSavedReplacedAndRestored) {
    preview("hmax", stripesPicture());
    push("hmaxAdvanced");
    saveAs("standard.txt", "saveBank", "gabors");
    FilterBank bank = io::parseFile(toPath(file("standard.txt")), io::decodeFilterBank);
    ASSERT_EQ(bank.count(), 4);
    EXPECT_NEAR(bank.filter(0)[60], 0.178386, 1e-6);

    willChooseFile(file("picture.png"));
    willAnswer(QMessageBox::Ok);
    push("loadBank", "gabors");
    awaitDialogs();
    EXPECT_FALSE(settings().of<HmaxSettings>().gabors);

    bank.values.resize(2 * bank.filterLength());
    io::PendingFile(toPath(file("two.txt")), io::encodeFilterBank(bank)).commit();
    willChooseFile(file("two.txt"));
    push("loadBank", "gabors");
    awaitDialogs();
    settle();
    EXPECT_THAT(caption(), testing::HasSubstr("channel 0 of 2"));
    push("resetBank", "gabors");
    settle();
    EXPECT_THAT(caption(), testing::HasSubstr("channel 0 of 4"));
}

} // namespace daub::gui
