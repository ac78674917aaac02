#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/read_back.h"

#include <QClipboard>

namespace daub::gui {

using Files = WindowFixture;

TEST_F(Files, OpensByDialogDropAndPaste) {
    showWindow();
    const QString unusual = QString::fromUtf8("细胞 <i>[*].png");
    ASSERT_TRUE(discPicture().save(file("first.png")) && discPicture(2).save(file(unusual)));

    willChooseFile(file("first.png"));
    command(Qt::Key_O);
    EXPECT_EQ(document().picture().title, "first.png");

    drop(file(unusual));
    EXPECT_EQ(document().scribbles().size().width, 2 * pictureSize.width);
    EXPECT_TRUE(mWindow->windowHandle()->title().startsWith(unusual));

    QImage red(1, 1, QImage::Format_RGB32);
    red.fill(Qt::red);
    QGuiApplication::clipboard()->setImage(red);
    command(Qt::Key_V);
    EXPECT_EQ(shownAt({0.5, 0.5}), QColor(Qt::red));
}

TEST_F(Files, TheSampleOpensSegmented) {
    showWindow();
    find<QAction>("openSample")->trigger();
    settle();
    ASSERT_EQ(document().paintedLabels().size(), 4);
    Parameters smoother;
    smoother.energy.lambda = 500;
    document().setParameters(smoother);
    EXPECT_EQ(document().findLabel(3)->name, "Coffee");
    EXPECT_EQ(exportLabels("labels.png")(290, 145), 3);
    EXPECT_TRUE(mWindow->close());
}

TEST_F(Files, ADamagedImageIsNamedAndNothingIsLost) {
    segment();
    ASSERT_TRUE(QFile::copy(file("picture.png"), file("damaged.png")) &&
                QFile::resize(file("damaged.png"), 60));
    willAnswer(QMessageBox::Ok);
    drop(file("damaged.png"));
    EXPECT_TRUE(mLastMessage.contains("damaged.png"));
    EXPECT_EQ(document().paintedLabels().size(), 2);
}

TEST_F(Files, AsksBeforeDiscardingStrokes) {
    segment();
    const LabelMap strokes = strokeMap();
    EXPECT_TRUE(mWindow->isWindowModified());

    willAnswer(QMessageBox::Cancel);
    EXPECT_FALSE(mWindow->close());
    willAnswer(QMessageBox::Cancel);
    drop(file("picture.png"));
    EXPECT_TRUE(strokeMap() == strokes);

    willAnswer(QMessageBox::Save);
    willChooseFile(file("work"));
    drop(file("picture.png"));
    EXPECT_TRUE(document().paintedLabels().empty());

    willChooseFile(file("work.daub"));
    command(Qt::Key_J);
    EXPECT_TRUE(strokeMap() == strokes);
    EXPECT_FALSE(mWindow->isWindowModified());
}

TEST_F(Files, UndoingPastASaveCountsAsAChange) {
    segment();
    willChooseFile(file("work.daub"));
    command(Qt::Key_S);
    EXPECT_FALSE(mWindow->isWindowModified());
    command(Qt::Key_Z);
    EXPECT_TRUE(mWindow->isWindowModified());
    command(Qt::Key_S);
    command(Qt::Key_Y);
    EXPECT_TRUE(mWindow->isWindowModified());
    willAnswer(QMessageBox::Discard);
    EXPECT_TRUE(mWindow->close());
}

TEST_F(Files, LoadedStrokesKeepTheirIdsAndMustFit) {
    openPicture();
    LabelMap strokes(pictureSize);
    strokes(5, 5) = 200;
    io::writeLabelMap(toPath(file("fits.png")), strokes);
    io::writeLabelMap(toPath(file("small.png")), LabelMap({7, 9}, 1, 1));

    willChooseFile(file("fits.png"));
    command(Qt::Key_L);
    EXPECT_TRUE(document().findLabel(200));
    willChooseFile(file("small.png"));
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_L);
    EXPECT_TRUE(mLastMessage.contains("small.png"));
    EXPECT_TRUE(strokeMap() == strokes);
}

TEST_F(Files, ExportSparesTheImageAndTheStrokes) {
    segment();
    willChooseFile(file("strokes.png"));
    command("saveStrokes");
    EXPECT_TRUE(io::readLabelMap(toPath(file("strokes.png"))) == strokeMap());
    for (const char* name : {"picture.png", "strokes.png"}) {
        const QImage before(file(name));
        willExportTo(file(name));
        willAnswer(QMessageBox::Yes);
        willAnswer(QMessageBox::Ok);
        command(Qt::Key_E);
        settle();
        EXPECT_EQ(QImage(file(name)), before) << name;
    }
}

TEST_F(Files, ClosingWaitsForAnExport) {
    showWindow();
    find<QAction>("openSample")->trigger();
    willExportTo(file("labels.png"));
    find<QAction>("export")->trigger();
    mWindow->close();
    EXPECT_TRUE(eventually([this] { return !mWindow->isVisible(); }));
    EXPECT_EQ(io::readLabelMap(toPath(file("labels.png")))(290, 145), 3);
}

TEST_F(Files, ClosingTwiceAbandonsAnEndlessExport) {
    showWindow();
    find<QAction>("openSample")->trigger();
    Parameters endless;
    endless.solver = {.coarseLevels = 8, .tolerance = 0, .stillness = 0, .maxIterations = 100000};
    document().setParameters(endless);
    willExportTo(file("labels.png"));
    find<QAction>("export")->trigger();
    EXPECT_FALSE(mWindow->close());
    EXPECT_TRUE(mWindow->close());
    mWindow.reset();
    EXPECT_FALSE(QFile::exists(file("labels.png")));
}

TEST_F(Files, AFailedExportIsShown) {
    segment();
    willExportTo(file("picture.png/labels.png"));
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_E);
    EXPECT_TRUE(mLastMessage.contains("could not be exported") && mLastMessage.contains("labels.png"));
}

} // namespace daub::gui
