#include "engine/io/images/tiff/tiff_writer.h"
#include "engine/io/project/project_file.h"
#include "tests/gui/folder_fixture.h"

#include <QComboBox>
#include <QDialog>

namespace daub::gui {

class Projects : public FolderFixture {
protected:
    /// Paints the first image, saves, and starts a new window.
    LabelMap paintAndLeave() {
        paintBothLabels();
        LabelMap strokes = strokeMap();
        saveProject();
        showWindow();
        return strokes;
    }
};

TEST_F(Projects, ItsFolderOffersTheProjectWithAllThatWasSaved) {
    step(Qt::Key_M);
    step(Qt::Key_D);
    key(Qt::Key_2);
    find<QAction>("backgroundLabel")->trigger();
    document().renameLabel(2, "Disc");
    Parameters smoother;
    smoother.energy.lambda = 77;
    document().setParameters(smoother);
    const LabelMap strokes = paintAndLeave();

    willAnswer(QMessageBox::Open);
    drop(file("photos"));
    EXPECT_EQ(title(), "2.png");
    EXPECT_TRUE(strokeMap() == strokes);
    EXPECT_TRUE(document().entry(0).done);
    EXPECT_EQ(document().background(), 2);
    EXPECT_EQ(document().findLabel(2)->name, "Disc");
    EXPECT_EQ(document().parameters(), smoother);
    EXPECT_FALSE(mWindow->isWindowModified());

    willAnswer(QMessageBox::No);
    drop(file("photos"));
    EXPECT_TRUE(document().file().empty() && storedLabels(1).empty());
}

TEST_F(Projects, EveryKindOfChangeCounts) {
    Parameters changed;
    changed.energy.lambda = 77;
    document().setParameters(changed);
    EXPECT_FALSE(mWindow->isWindowModified()) << "settings alone, with no file";
    saveProject();
    changed.energy.lambda = 78;
    const std::function<void()> changes[] = {[&] { document().setParameters(changed); },
                                             [&] { key(Qt::Key_M); },
                                             [&] { key(Qt::Key_K); },
                                             [&] { document().recolourLabel(1, Qt::red); },
                                             [&] { document().setBackground(2); },
                                             [&] {
                                                 stroke({30, 30}, {90, 90});
                                             }};
    for (const auto& change : changes) {
        step(Qt::Key_A);
        EXPECT_FALSE(mWindow->isWindowModified());
        change();
        step(Qt::Key_D);
        EXPECT_TRUE(mWindow->isWindowModified());
        key(Qt::Key_S, Qt::ControlModifier);
    }
}

TEST_F(Projects, AFailedSaveKeepsTheWindowAndTheWork) {
    saveProject();
    paintBothLabels();
    ASSERT_TRUE(QDir().rename(file("photos"), file("elsewhere")));
    willAnswer(QMessageBox::Save);
    willAnswer(QMessageBox::Ok);
    EXPECT_FALSE(mWindow->close());
    EXPECT_TRUE(mLastMessage.contains("work.daub") && mLastMessage.contains("No such file"));
    EXPECT_TRUE(mWindow->isWindowModified());
    EXPECT_EQ(storedLabels(0).size(), 2);
}

TEST_F(Projects, ReopeningTheFileThatIsThenSavedLosesNothing) {
    saveProject();
    paintBothLabels();
    willAnswer(QMessageBox::Save);
    drop(file("photos/work.daub"));
    EXPECT_EQ(storedLabels(0).size(), 2);
}

TEST_F(Projects, TheSampleIsEmbedded) {
    find<QAction>("openSample")->trigger();
    EXPECT_FALSE(find<QDockWidget>("filmstrip")->isVisible());
    saveProject();
    showWindow();
    drop(file("photos/work.daub"));
    EXPECT_EQ(document().picture().display.size(), samplePhoto().size());
    EXPECT_EQ(document().paintedLabels().size(), 4);
}

TEST_F(Projects, AStackOfSeparatePicturesGivesAnImageForEachPage) {
    Raster<float> pages({8, 6}, 3);
    pages(0, 0, 1) = 0.5F;
    io::PendingFile(toPath(file("stack.tif")), io::encodeTiff(pages)).commit();
    willHandle([](QWidget& dialog) {
        dialog.findChild<QComboBox*>("axes")->setCurrentText("Separate pictures");
        static_cast<QDialog&>(dialog).accept();
    });
    drop(file("stack.tif"));
    awaitDialogs();
    settle();
    ASSERT_EQ(document().count(), 3);
    step(Qt::Key_D);
    EXPECT_EQ(title(), "stack.tif, page 2");
    EXPECT_EQ(document().picture().image->samples()(0, 0), 0.5F);
}

TEST_F(Projects, FindsAnImageThatMovedWithinItsFolder) {
    const LabelMap strokes = paintAndLeave();
    ASSERT_TRUE(QDir().mkdir(file("photos/old")) &&
                QFile::rename(file("photos/1.png"), file("photos/old/a.png")));
    drop(file("photos/work.daub"));
    EXPECT_EQ(title(), "a.png");
    EXPECT_TRUE(strokeMap() == strokes);
}

TEST_F(Projects, MissingImagesKeepTheirStrokesAndAreLocatedTogether) {
    const LabelMap strokes = paintAndLeave();
    ASSERT_TRUE(QDir().mkdir(file("away")) && QFile::rename(file("photos/1.png"), file("away/1.png")) &&
                QFile::rename(file("photos/2.png"), file("away/2.png")));
    drop(file("photos/work.daub"));
    EXPECT_EQ(textOf("imageCount"), "1 of 3 · 2 missing");
    command(Qt::Key_S);
    EXPECT_TRUE(
        io::readProject(toPath(file("photos/work.daub"))).images[0].strokes.decode(pictureSize).toMap() ==
        strokes);

    willChooseFile(file("away"));
    click(find<QPushButton>("locate"));
    settle();
    EXPECT_EQ(textOf("imageCount"), "1 of 3 · 1 painted");
    EXPECT_TRUE(strokeMap() == strokes);
    EXPECT_TRUE(mWindow->isWindowModified());
}

TEST_F(Projects, AChangedImageIsUsedOnlyOnRequestAndIfItFits) {
    const LabelMap strokes = paintAndLeave();
    ASSERT_TRUE(discPicture(2).save(file("photos/1.png")));
    drop(file("photos/work.daub"));
    EXPECT_TRUE(find<QWidget>("imageProblem")->isVisible());
    EXPECT_FALSE(find<QPushButton>("useAnyway")->isVisible());

    ASSERT_TRUE(discPicture().mirrored().save(file("photos/1.png")));
    drop(file("photos/work.daub"));
    EXPECT_EQ(textOf("imageCount"), "1 of 3 · 1 changed");
    EXPECT_FALSE(document().hasPicture());
    click(find<QPushButton>("useAnyway"));
    EXPECT_TRUE(strokeMap() == strokes);
    EXPECT_TRUE(mWindow->isWindowModified());
}

TEST_F(Projects, TheNextWindowRemembersLayoutBrushAndFiles) {
    saveProject();
    find<QSpinBox>("brushSize")->setValue(33);
    find<QDockWidget>("solver")->hide();
    ASSERT_TRUE(mWindow->close());

    showWindow();
    mWindow->restoreLayout();
    EXPECT_FALSE(find<QDockWidget>("solver")->isVisible());
    EXPECT_EQ(mWindow->dialogs().folder(), file("photos"));
    auto* recent = find<QMenu>("recent");
    emit recent->aboutToShow();
    recent->actions().front()->trigger();
    settle();
    EXPECT_EQ(document().file(), toPath(file("photos/work.daub")));
    EXPECT_EQ(find<QSpinBox>("brushSize")->value(), 33);

    find<QAction>("resetLayout")->trigger();
    EXPECT_TRUE(find<QDockWidget>("solver")->isVisible() && find<QDockWidget>("filmstrip")->isVisible());
}

} // namespace daub::gui
