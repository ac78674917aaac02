#include "engine/cpu/cpu_backend.h"
#include "engine/io/files/text.h"
#include "engine/io/project/journal.h"
#include "engine/io/project/project_file.h"
#include "gui/dialogs/export_dialog.h"
#include "gui/panels/distribution_plot.h"
#include "gui/panels/object_table.h"
#include "gui/text.h"
#include "tests/gui/folder_fixture.h"
#include "tests/support/metered_backend.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QHeaderView>
#include <QListView>
#include <QTableView>
#include <QTest>

namespace daub::gui {
namespace {

/// The disc, cut into a small left part and a large right one.
class ObjectsInWindow : public WindowFixture {
protected:
    static constexpr Position inLeft{125.5, 115.5};
    static constexpr Position inRight{165.5, 110.5};

    void SetUp() override {
        segment();
        key(Qt::Key_X);
        stroke({136, 40}, {136, 198});
        settle();
    }

    const daub::Objects& shown() { return mWindow->objects().shown()->objects; }
    ObjectId idAt(Position position) {
        const Object* object = objectAt(shown(), pixelAt(position));
        return object ? object->id : 0;
    }
    QTableView& table() { return *find<QTableView>("objectTable"); }
    QString cell(int row, int column) { return table().model()->index(row, column).data().toString(); }
    void select(Position from, Position to) {
        key(Qt::Key_V);
        stroke(from, to);
    }
};

TEST_F(ObjectsInWindow, ACutIsCountedMergedAndUndone) {
    ASSERT_EQ(shown().size(), 2);
    EXPECT_EQ(textOf("objectCount"), "2 objects");
    EXPECT_EQ(find<QAbstractItemView>("labelList")->model()->index(1, 5).data().toString(), "2");
    const ObjectId left = idAt(inLeft);
    select(inLeft, inRight);
    step(Qt::Key_J);
    EXPECT_EQ(shown().size(), 1);
    command(Qt::Key_Z);
    EXPECT_EQ(idAt(inLeft), left);
    command(Qt::Key_Z);
    EXPECT_EQ(idAt(inLeft), 1);
    EXPECT_EQ(shown().size(), 1);
}

TEST_F(ObjectsInWindow, TableAndCanvasShareTheirSelectionInAnyOrder) {
    table().sortByColumn(ObjectTable::Area, Qt::AscendingOrder);
    EXPECT_EQ(cell(0, ObjectTable::Id).toUInt(), idAt(inLeft));
    select(inRight, inRight);
    EXPECT_TRUE(table().selectionModel()->isRowSelected(1));
    const QColor unselected = shownAt(inLeft);
    click(table().viewport(), table().visualRect(table().model()->index(0, 0)).center());
    EXPECT_EQ(mWindow->objects().selection(), LiveObjects::Selection{idAt(inLeft)});
    EXPECT_GT(shownAt(inLeft).lightness(), unselected.lightness());
    const auto* plot = find<DistributionPlot>("distribution");
    click(plot, QPoint(plot->width() - 2, 10));
    EXPECT_EQ(mWindow->objects().selection(), LiveObjects::Selection{idAt(inRight)});
}

TEST_F(ObjectsInWindow, ADeletedObjectIsBackgroundOnScreenAndInExports) {
    select(inLeft, inLeft);
    step(Qt::Key_Delete);
    EXPECT_EQ(shownAt(inLeft), photoAt(inLeft));
    const LabelMap labels = exportLabels("labels.png");
    EXPECT_EQ(labels(125, 115), 1);
    EXPECT_EQ(labels(165, 110), 2);
}

TEST_F(ObjectsInWindow, IdsAndEditsSurviveAStrokeElsewhereACrashAndTheFile) {
    const std::array ids{idAt(inLeft), idAt(inRight)};
    key(Qt::Key_B);
    stroke({20, 10}, {24, 10});
    settle();
    EXPECT_EQ((std::array{idAt(inLeft), idAt(inRight)}), ids);
    const ObjectId speck = idAt({22, 10});
    EXPECT_GT(speck, 2);
    document().setPixelSize(Calibration{2, 2, "nm"}, true);

    const io::ProjectImage now = document().snapshot().images[0];
    const auto journals =
        QDir(fromPath(journalFolder())).entryInfoList({"*.journal"}, QDir::Files, QDir::Time);
    const io::ProjectImage recovered =
        io::parseFile(toPath(journals.front().filePath()), io::decodeJournal).project.images[0];
    EXPECT_TRUE(recovered.holdsSameWork(now) && recovered.roster == now.roster);

    document().saveAs(toPath(file("work.daub")));
    drop(file("work.daub"));
    EXPECT_EQ((std::array{idAt(inLeft), idAt(inRight)}), ids);
    EXPECT_EQ(idAt({22, 10}), speck);
    EXPECT_EQ(document().pixelSize()->unit, "nm");
    EXPECT_FALSE(document().hasUnsavedWork());
}

TEST_F(ObjectsInWindow, ALineAlongAScaleBarSetsTheUnitOfTableFilterAndBar) {
    const int pixels = areaOf(objectAt(shown(), pixelAt(inLeft))->runs);
    EXPECT_TRUE(find<QWidget>("scaleBar")->isHidden());
    willHandle([this](QWidget& dialog) {
        find<QDoubleSpinBox>("knownLength", &dialog)->setValue(50);
        dynamic_cast<QDialog&>(dialog).accept();
    });
    key(Qt::Key_S, Qt::ShiftModifier);
    stroke({50, 20}, {250, 24});
    awaitDialogs();
    settle();
    EXPECT_NEAR(document().pixelSize()->pixelWidth, 0.25, 0.002);
    EXPECT_NEAR(QLocale().toDouble(cell(1, ObjectTable::Area)), pixels / 16.0, pixels / 800.0);
    EXPECT_TRUE(find<QWidget>("scaleBar")->accessibleName().endsWith("µm"));
    find<QDoubleSpinBox>("minArea")->setValue(pixels / 15.0);
    settle();
    EXPECT_EQ(textOf("objectCount"), "1 object, 1 left out");
}

TEST_F(ObjectsInWindow, TheCutOutIsShownOnAColourAndCopied) {
    key(Qt::Key_B, Qt::ShiftModifier);
    stroke({20, 20}, {40, 20});
    EXPECT_TRUE(contains(document().retouch()->band, {30, 20}));
    ViewSettings settings = canvas().settings();
    settings.backdrop = Qt::green;
    canvas().setSettings(settings);
    command(Qt::Key_C);
    EXPECT_EQ(shownAt(onGround), QColor(Qt::green));
    const QImage copied = QGuiApplication::clipboard()->image();
    EXPECT_EQ(copied.pixelColor(260, 160).alpha(), 0);
    EXPECT_EQ(copied.pixelColor(165, 110), discPicture().pixelColor(165, 110));
}

using TaskWindow = WindowFixture;

TEST_F(TaskWindow, OpensOnLabelsObjectsAndThreeSlidersWithAnUntintedBackground) {
    segment();
    for (const char* name : {"labelList", "objectTable", "tau", "sigma", "beta"}) {
        EXPECT_FALSE(find<QWidget>(name)->visibleRegion().isEmpty()) << name;
    }
    EXPECT_TRUE(find<QDockWidget>("solver")->visibleRegion().isEmpty());
    EXPECT_EQ(document().background(), 1);
    EXPECT_TRUE(showsLabel(inDisc, 2) && showsLabel(onGround, 1));
    willHandle([](QWidget& dialog) {
        EXPECT_EQ(dynamic_cast<ExportDialog&>(dialog).format().key, "palette");
        dialog.close();
    });
    command(Qt::Key_E);
}

TEST_F(TaskWindow, ANewObjectStrokeDividesItsRegionAndUndoesAsOne) {
    segment();
    key(Qt::Key_O);
    stroke({140, 95}, {160, 95});
    settle();
    EXPECT_EQ(mWindow->objects().shown()->objects.size(), 2);
    command(Qt::Key_Z);
    EXPECT_TRUE(document().retouch().empty());
    EXPECT_EQ(strokeMap()(150, 95), unpainted);
}

using Review = FolderFixture;

TEST_F(Review, AnImportIsDoneAndAStrokeCorrectsItOnlyNearby) {
    io::PendingFile(toPath(file("given.json")), io::bytesOf(R"({"images": [{"id": 1, "file_name": "1.png"}],
        "categories": [{"id": 5, "name": "box"}],
        "annotations": [{"id": 77, "image_id": 1, "category_id": 5, "bbox": [5, 5, 30, 20]}]})"))
        .commit();
    willChooseFile(file("given.json"));
    willAnswer(QMessageBox::Ok);
    command("importFile");
    ASSERT_TRUE(document().isFrozen());
    EXPECT_TRUE(document().hasUnsavedWork());
    document().setCurrentLabel(5);
    stroke({120, 125}, {180, 125});
    settle();
    const daub::Objects& objects = mWindow->objects().shown()->objects;
    ASSERT_EQ(objects.size(), 2);
    EXPECT_EQ(objects[0].id, 77);
    EXPECT_EQ(objects[0].runs, runsOf({5, 5, 30, 20}));
    EXPECT_TRUE(showsLabel({150.5, 100.5}, 5));
    EXPECT_EQ(exportLabels("labels.png"), *mWindow->objects().shown()->labels);
}

TEST_F(Review, TheFilmstripShowsResultsAndPutsWhatIsDoneLastByDoubt) {
    paintBothLabels();
    step(Qt::Key_M);
    const QAbstractItemModel& strip = *find<QListView>("imageList")->model();
    const auto result = [&] { return strip.index(2, 0).data(ImageList::resultRole).value<QImage>(); };
    ASSERT_TRUE(eventually([&] { return !result().isNull(); }));
    EXPECT_EQ(result().pixelColor(75, 62), toQColor(document().findLabel(2)->colour));
    EXPECT_EQ(result().pixelColor(10, 50).alpha(), 0);
    command("sortByDoubt");
    EXPECT_EQ(strip.index(2, 0).data().toString(), "1");
    step(Qt::Key_A);
    EXPECT_EQ(title(), "10.png");
}

TEST_F(Review, TheFilmstripsResultsLeaveNothingOnTheDevice) {
    const auto meter = std::make_shared<test::Meter>();
    showWindow({test::makeMeteredBackend(makeCpuBackend(), meter), nullptr, {}});
    drop(file("photos"));
    paintBothLabels();
    const std::size_t before = meter->used;
    const QAbstractItemModel& strip = *find<QListView>("imageList")->model();
    ASSERT_TRUE(
        eventually([&] { return !strip.index(2, 0).data(ImageList::resultRole).value<QImage>().isNull(); }));
    settle();
    EXPECT_LE(meter->used, before);
}

} // namespace

} // namespace daub::gui
