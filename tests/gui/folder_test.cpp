#include "engine/io/project/project_file.h"
#include "tests/gui/folder_fixture.h"

#include <gmock/gmock.h>

namespace daub::gui {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Folder = FolderFixture;

TEST_F(Folder, StepsInNaturalOrderAndKeepsEachImagesStrokes) {
    EXPECT_TRUE(find<QDockWidget>("filmstrip")->isVisible());
    EXPECT_TRUE(find<QAction>("addLabel")->isEnabled());
    paintBothLabels();
    const LabelMap first = strokeMap();
    step(Qt::Key_D);
    EXPECT_EQ(title(), "2.png");
    EXPECT_THAT(document().paintedLabels(), IsEmpty());
    step(Qt::Key_PageDown);
    EXPECT_EQ(title(), "10.png");
    step(Qt::Key_M);
    EXPECT_EQ(textOf("imageCount"), "3 of 3 · 1 painted · 1 done");

    step(Qt::Key_U);
    EXPECT_TRUE(strokeMap() == first);
    step(Qt::Key_U);
    step(Qt::Key_U);
    EXPECT_EQ(title(), "1.png");
    EXPECT_EQ(document().entry(2).hash, io::contentHash(io::readBytes(toPath(file("photos/10.png")))));
}

TEST_F(Folder, TheLabelToolAndViewStay) {
    key(Qt::Key_2);
    key(Qt::Key_E);
    key(Qt::Key_BracketRight);
    const int size = find<QSpinBox>("brushSize")->value();
    canvas().zoomTo(5);
    step(Qt::Key_D);
    EXPECT_EQ(document().currentLabel(), 2);
    EXPECT_TRUE(find<QAction>("eraser")->isChecked());
    EXPECT_EQ(find<QSpinBox>("brushSize")->value(), size);
    EXPECT_EQ(canvas().view().zoom(), 5);
}

TEST_F(Folder, AStrokeStaysOnTheImageWhereItBegan) {
    press({30, 30});
    moveTo({30, 90});
    find<QAction>("nextImage")->trigger();
    find<QAction>("nextImage")->trigger();
    EXPECT_EQ(title(), "2.png") << "it was read ahead, and the next is still being read";
    settle();
    moveTo({90, 90});
    release({90, 90});
    EXPECT_EQ(title(), "10.png");
    EXPECT_THAT(storedLabels(0), ElementsAre(1));
    EXPECT_THAT(storedLabels(1), IsEmpty());
    EXPECT_THAT(storedLabels(2), IsEmpty());
}

TEST_F(Folder, ALateImageDoesNotReplaceANewerOneAndFarOnesAreFreed) {
    const std::weak_ptr<const Image> first = document().picture().image;
    for (const char* name : {"nextImage", "nextImage", "previousImage"}) {
        find<QAction>(name)->trigger();
    }
    settle();
    EXPECT_EQ(title(), "2.png");
    step(Qt::Key_D);
    EXPECT_TRUE(first.expired());
}

TEST_F(Folder, EachImageKeepsItsUndoHistory) {
    paintBothLabels();
    command(Qt::Key_Z);
    step(Qt::Key_D);
    EXPECT_EQ(document().undoText(), "");
    key(Qt::Key_F2);
    type("Disc");
    step(Qt::Key_A);
    command(Qt::Key_Y);
    EXPECT_THAT(document().paintedLabels(), ElementsAre(1, 2));
    undoAll();
    EXPECT_THAT(document().paintedLabels(), IsEmpty());
    EXPECT_EQ(document().findLabel(2)->name, "Disc");
}

TEST_F(Folder, DeletingALabelAsksAndReachesEveryImage) {
    paintBothLabels();
    step(Qt::Key_D);
    willAnswer(QMessageBox::Cancel);
    find<QAction>("deleteLabel")->trigger();
    EXPECT_TRUE(document().findLabel(2));

    willAnswer(QMessageBox::Yes);
    find<QAction>("deleteLabel")->trigger();
    EXPECT_THAT(storedLabels(0), ElementsAre(1));
    document().undo();
    EXPECT_THAT(storedLabels(0), ElementsAre(1, 2));
}

TEST_F(Folder, NoUndoGivesADeletedLabelsStrokesToItsSuccessor) {
    paintBothLabels();
    step(Qt::Key_D);
    stroke({120, 90}, {180, 90});
    willAnswer(QMessageBox::Yes);
    command("deleteLabel");
    key(Qt::Key_N);
    ASSERT_EQ(document().currentLabel(), 2);
    for (const Qt::Key letter : {Qt::Key_A, Qt::Key_D}) {
        step(letter);
        for (undoAll(); !document().redoText().empty(); document().redo()) {
            EXPECT_THAT(document().paintedLabels(), testing::Not(testing::Contains(2)));
        }
        EXPECT_THAT(document().paintedLabels(), testing::Not(testing::Contains(2)));
    }
    EXPECT_THAT(storedLabels(0), ElementsAre(1));
}

TEST_F(Folder, AnUnpaintedImageIsSegmentedByTheOthersStrokes) {
    paintBothLabels();
    EXPECT_FALSE(find<QLabel>("modelInUse")->isVisible());
    step(Qt::Key_D);
    EXPECT_TRUE(showsLabel(inDisc, 2) && showsLabel(onGround, 1));
    EXPECT_THAT(textOf("hint"), HasSubstr("other images"));

    paintBothLabels();
    EXPECT_FALSE(find<QLabel>("modelInUse")->isVisible());
    step(Qt::Key_K);
    EXPECT_TRUE(find<QLabel>("modelInUse")->isVisible());
}

TEST_F(Folder, WithoutPositionStrokesCorrectTheModelsResult) {
    paintBothLabels();
    step(Qt::Key_D);
    Parameters materials;
    materials.density.alpha = 0;
    materials.features.textureLevels = 1;
    document().setParameters(materials);
    settle();
    paintBothLabels();
    EXPECT_TRUE(document().entry(1).keepsModel);
    EXPECT_FALSE(document().entry(0).keepsModel);
    EXPECT_TRUE(find<QLabel>("modelInUse")->isVisible());
}

TEST_F(Folder, AddsImagesOnceAndNamesAnUnreadableOne) {
    ASSERT_TRUE(QFile::copy(file("photos/1.png"), file("cut.png")) && QFile::resize(file("cut.png"), 60));
    for (const char* name : {"cut.png", "photos/2.png"}) {
        willChooseFile(file(name));
        command("addImages");
    }
    ASSERT_EQ(document().count(), 4);
    const auto* list = find<QListView>("imageList");
    click(list->viewport(), list->visualRect(list->model()->index(3, 0)).center());
    settle();
    EXPECT_EQ(textOf("imageCount"), "4 of 4 · 1 unreadable");
    EXPECT_TRUE(find<QLabel>({}, find<QWidget>("imageProblem"))->text().contains("cut.png"));
    for (const char* needsPixels : {"linesToStrokes", "findRegions", "imprint", "exportC2"}) {
        EXPECT_FALSE(find<QWidget>(needsPixels)->isEnabled()) << needsPixels;
    }
    step(Qt::Key_A);
    EXPECT_EQ(title(), "10.png");
    EXPECT_TRUE(find<QWidget>("linesToStrokes")->isEnabled());
}

TEST_F(Folder, RemovingAnImageLeavesItsFileAndTheOthersStrokesAndHistories) {
    step(Qt::Key_D);
    step(Qt::Key_D);
    paintBothLabels();
    const LabelMap last = strokeMap();
    saveProject();
    step(Qt::Key_A);
    find<QAction>("removeImage")->trigger();
    settle();
    EXPECT_EQ(title(), "10.png");
    EXPECT_EQ(textOf("imageCount"), "2 of 2 · 1 painted");
    EXPECT_TRUE(strokeMap() == last);
    EXPECT_TRUE(QFile::exists(file("photos/2.png")));
    EXPECT_TRUE(document().hasUnsavedWork());
    command(Qt::Key_Z);
    EXPECT_THAT(document().paintedLabels(), ElementsAre(1));

    command(Qt::Key_S);
    const io::Project saved = io::readProject(toPath(file("photos/work.daub")));
    ASSERT_EQ(saved.images.size(), 2);
    EXPECT_EQ(saved.images[1].path.filename(), "10.png");
    EXPECT_THAT(saved.images[1].strokes.labels(), ElementsAre(1));
}

TEST_F(Folder, RemovingAPaintedImageAsksFirstAndTheLastOneStays) {
    paintBothLabels();
    auto* removing = find<QAction>("removeImage");
    for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
        EXPECT_EQ(title(), "1.png");
        willAnswer(answer);
        removing->trigger();
        settle();
    }
    EXPECT_EQ(title(), "2.png");
    EXPECT_THAT(document().paintedLabels(), IsEmpty());
    EXPECT_FALSE(find<QLabel>("modelInUse")->isVisible()) << "its strokes teach nothing any more";
    removing->trigger();
    settle();
    EXPECT_EQ(title(), "10.png");
    EXPECT_FALSE(removing->isEnabled());
}

} // namespace daub::gui
