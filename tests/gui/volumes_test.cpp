#include "engine/io/arrays/array_source.h"
#include "engine/io/images/tiff/tiff_writer.h"
#include "gui/volume/cross_section_view.h"
#include "gui/volume/marked_slider.h"
#include "tests/gui/window_fixture.h"
#include "tests/volumes/phantoms.h"

#include <QComboBox>
#include <QDialog>
#include <QOpenGLWidget>

namespace daub::gui {
namespace {

class VolumeWindow : public WindowFixture {
protected:
    static constexpr Extent extent{80, 60, 40};
    static constexpr Voxel centre{30, 30, 20};

    /// A ball, and with `hasGhost` a smaller one whose grey lies between that and the ground's.
    void openVolume(const QString& meaning = "Slices of a volume (ZYX)", bool hasGhost = false) {
        Raster<float> slices(sliceOf(extent), extent.z);
        std::mt19937 random(1);
        forEachVoxel({{}, extent}, [&](Voxel at) {
            const bool isGhost = hasGhost && test::distanceBetween(at, ghost) < 5;
            slices(at.x, at.y, at.z) = (test::distanceBetween(at, centre) < 14 ? 0.7F
                                        : isGhost                              ? 0.45F
                                                                               : 0.2F) +
                                       0.001F * static_cast<float>(random() % 50);
        });
        io::PendingFile(toPath(file("stack.tif")), io::encodeTiff(slices)).commit();
        showWindow();
        willHandle([meaning](QWidget& dialog) {
            dialog.findChild<QComboBox*>("axes")->setCurrentText(meaning);
            static_cast<QDialog&>(dialog).accept();
        });
        drop(file("stack.tif"));
        awaitDialogs();
        document().setParameters(presets().front().parameters);
        settle();
    }

    void paintBall() {
        key(Qt::Key_1);
        stroke({5, 5}, {75, 5});
        stroke({55, 5}, {55, 55});
        key(Qt::Key_2);
        stroke({22, 30}, {38, 30});
        settle();
    }

    void slideTo(const QString& slider, int value) {
        find<QSlider>(slider)->setValue(value);
        settle();
    }

    static constexpr Voxel ghost{68, 45, 32};
};

TEST_F(VolumeWindow, StrokesOnOneSliceShowOnOthersAndInTheExport) {
    openVolume();
    EXPECT_EQ(document().slice(), 20);
    EXPECT_TRUE(find<QSlider>("frameSlider")->isHidden());
    paintBall();
    slideTo("sliceSlider", 27);
    EXPECT_TRUE(document().scribbles().labels().empty());
    EXPECT_TRUE(showsLabel({30.5, 27.5}, 2));
    slideTo("sliceSlider", 38);
    EXPECT_TRUE(showsLabel({30.5, 27.5}, 1));
    command("nextPainted");
    EXPECT_EQ(document().slice(), 20);

    willExportTo(file("labels.ome.tif"));
    command(Qt::Key_E);
    const io::ArraySource exported(toPath(file("labels.ome.tif")), "", io::Intent::Numbers);
    ASSERT_EQ(exported.layout().extent, extent);
    EXPECT_FLOAT_EQ(255 * exported.read(0, 0, Cuboid::of({30, 30, 12}))(0, 0), 2);
}

TEST_F(VolumeWindow, ACrossSectionPaintsAcrossSlicesAsOneStepOfUndo) {
    openVolume();
    for (const char* name : {"xzView", "yzView"}) {
        auto* view = static_cast<CrossSectionView*>(find<QWidget>(name));
        const Voxel place = mWindow->sections().place();
        const auto at = [&](int z) {
            return view->mapTo(mWindow.get(), view->toWidget({place.x, place.y, z}).toPoint());
        };
        drag(at(10), at(30));
        settle();
        for (const int z : {10, 17, 30}) {
            EXPECT_EQ(document().allScribbles().at({place.x, place.y}, z), 1) << name;
        }
        command(Qt::Key_Z);
        EXPECT_TRUE(document().allScribbles().labels().empty());
        drag(at(place.z), at(place.z - 6), Qt::RightButton);
        settle();
        EXPECT_EQ(document().slice(), place.z - 6);
    }
}

TEST_F(VolumeWindow, ThePanelsSpeakOfVoxels) {
    openVolume();
    paintBall();
    document().setBackground(1);
    document().setSpacing(Spacing{{2, 2, 2}, "µm"});
    slideTo("sliceSlider", 3);
    auto* table = find<QTableView>("solidTable");
    ASSERT_EQ(table->model()->rowCount(), 1);
    EXPECT_NEAR(table->model()->index(0, 2).data(Qt::UserRole).toDouble() / (4.19 * 28 * 28 * 28), 1, 0.15);
    table->selectRow(0);
    settle();
    EXPECT_EQ(mWindow->sections().place(), centre);
    moveTo({33.5, 27.5});
    EXPECT_TRUE(eventually([&] { return textOf("pixelResult") == "Label 2"; }));
    EXPECT_EQ(textOf("pixelPosition"), "33, 27, 20");
    EXPECT_FALSE(find<QWidget>("sigma")->isEnabled());
    EXPECT_TRUE(find<QWidget>("lambda")->isEnabled());
    EXPECT_FALSE(find<QAction>("cutObjects")->isEnabled());
}

TEST_F(VolumeWindow, TheSolidViewShowsTheBallInItsColour) {
    openVolume();
    paintBall();
    document().setBackground(1);
    settle();
    const QImage solid = find<QOpenGLWidget>("solidView")->grabFramebuffer();
    const Rgba own = document().palette()[2];
    int count = 0;
    forEachPixel(Rect{0, 0, solid.width(), solid.height()}, [&](int x, int y) {
        count += std::abs(solid.pixelColor(x, y).hue() - QColor(own.red, own.green, own.blue).hue()) < 6 &&
                         solid.pixelColor(x, y).saturation() > 90
                     ? 1
                     : 0;
    });
    EXPECT_GT(count, solid.height() * solid.height() / 100);
    EXPECT_LT(count, solid.height() * solid.height() / 4);
}

TEST_F(VolumeWindow, TheMostDoubtfulPlaceIsFoundOnAnotherSlice) {
    openVolume("Slices of a volume (ZYX)", true);
    paintBall();
    bool hasMetGhost = false;
    for (int press = 0; press < 4; ++press) {
        step(Qt::Key_W);
        hasMetGhost = hasMetGhost || test::distanceBetween(mWindow->sections().place(), ghost) < 7;
    }
    EXPECT_TRUE(hasMetGhost);
}

TEST_F(VolumeWindow, AProjectKeepsAxesAndStrokesOfATimeSeries) {
    openVolume("Frames in time (TYX)");
    EXPECT_TRUE(find<QSlider>("sliceSlider")->isHidden());
    slideTo("frameSlider", 19);
    paintBall();
    const LabelMap strokes = document().allScribbles().toMap();
    willChooseFile(file("work.daub"));
    command(Qt::Key_S);
    showWindow();
    drop(file("work.daub"));
    EXPECT_EQ(document().volume()->layout().frames, 40);
    EXPECT_TRUE(document().allScribbles().toMap() == strokes);
    slideTo("frameSlider", 22);
    EXPECT_TRUE(showsLabel({30.5, 27.5}, 2));
}

TEST_F(VolumeWindow, ASlideIsPaintedAtTheLevelInSightAndReadInFullCloseUp) {
    constexpr Size size{9000, 8000};
    QDir().mkpath(file("slide.zarr"));
    io::PendingFile(toPath(file("slide.zarr/.zarray")),
                    io::bytesOf(R"({"shape": [8000, 9000], "chunks": [1000, 1000],
        "dtype": "|u1", "compressor": null, "fill_value": 40, "order": "C"})"))
        .commit();
    io::PendingFile(toPath(file("slide.zarr/4.4")), io::Bytes(1'000'000, 200)).commit();
    showWindow();
    drop(file("slide.zarr"));
    ASSERT_EQ(document().section().level, 3);
    key(Qt::Key_1);
    stroke({100, 100}, {900, 300});
    key(Qt::Key_2);
    stroke({530, 560}, {590, 560});
    settle();
    EXPECT_EQ(document().allScribbles().size(), size);
    EXPECT_EQ(document().allScribbles().at({4500, 4480}), 2);
    EXPECT_TRUE(showsLabel({560, 600}, 2));
    EXPECT_TRUE(showsLabel({300, 800}, 1));
    for (int press = 0; press < 30 && document().section().level > 0; ++press) {
        command("zoomIn");
    }
    EXPECT_EQ(document().section().level, 0);
    EXPECT_LT(document().image()->size().area(), 5'000'000);
    EXPECT_TRUE(document().section().cuboid.contains(Cuboid::of({4500, 4000, 0})));
}

} // namespace

} // namespace daub::gui
