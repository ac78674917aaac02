#include "engine/io/project/project_file.h"
#include "gui/document/samples.h"
#include "tests/gui/folder_fixture.h"

#include <csignal>

namespace daub::gui {

class Recovery : public FolderFixture {
protected:
    /// Starts again as `daub` does, leaving any journal behind.
    void startAgain(std::optional<QMessageBox::StandardButton> answer) {
        showWindow();
        if (answer) {
            willAnswer(*answer);
        }
        mWindow->openCommands().start(openingOfSample());
        settle();
        awaitDialogs();
    }

    static qsizetype journalCount() { return QDir(fromPath(journalFolder())).entryList(QDir::Files).size(); }

    /// It ends with a stroke's release, after which no event is processed.
    void work() {
        paintBothLabels();
        step(Qt::Key_M);
        step(Qt::Key_D);
        key(Qt::Key_N);
        stroke({10, 10}, {90, 10});
        key(Qt::Key_Z, Qt::ControlModifier);
        stroke({230, 180}, {290, 180});
    }
};

TEST_F(Recovery, EveryFinishedStrokeSurvivesAKill) {
    // A child process runs this test too, up to the kill.
    work();
    ASSERT_EQ(document().paintedLabels(), std::vector<LabelId>{3});
    ASSERT_EXIT(std::raise(SIGKILL), testing::KilledBySignal(SIGKILL), "");
    const io::Project expected = document().snapshot();
    willAnswer(QMessageBox::Discard);
    ASSERT_TRUE(mWindow->close());

    // The second time, the work comes from the journal that the first recovery began.
    for (int time = 0; time < 2; ++time) {
        startAgain(QMessageBox::Open);
        EXPECT_EQ(journalCount(), 1);
        const io::Project recovered = document().snapshot();
        ASSERT_EQ(recovered.images.size(), 3);
        for (std::size_t index = 0; index < 3; ++index) {
            EXPECT_TRUE(recovered.images[index].strokes.decode(pictureSize).toMap() ==
                        expected.images[index].strokes.decode(pictureSize).toMap());
        }
        EXPECT_EQ(recovered.labels, expected.labels);
        EXPECT_TRUE(recovered.images[0].done);
        EXPECT_EQ(title(), "2.png");
        EXPECT_TRUE(mWindow->isWindowModified());
    }
}

TEST_F(Recovery, LaterKeepsTheWorkAndDiscardDeletesIt) {
    paintBothLabels();
    startAgain(QMessageBox::Cancel);
    EXPECT_TRUE(mLastMessage.contains("photos"));
    startAgain(QMessageBox::Discard);
    EXPECT_EQ(journalCount(), 0);
}

TEST_F(Recovery, SavedWorkIsNotOffered) {
    paintBothLabels();
    saveProject();
    startAgain(std::nullopt);
    EXPECT_EQ(journalCount(), 0);
}

TEST_F(Recovery, SavingDoesNotReplaceAFileSavedSince) {
    saveProject();
    paintBothLabels();
    startAgain(QMessageBox::Open);
    const std::filesystem::path saved = toPath(file("photos/work.daub"));
    EXPECT_EQ(document().file(), saved);

    io::writeProject(saved, document().snapshot());
    startAgain(QMessageBox::Open);
    EXPECT_TRUE(document().file().empty());
}

TEST_F(Recovery, AJournalThatCannotBeWrittenWarnsOnceAndPaintingGoesOn) {
    create_directories(journalFolder().parent_path());
    ASSERT_TRUE(QFile::copy(file("photos/1.png"), fromPath(journalFolder())));
    stroke({30, 30}, {30, 60});
    EXPECT_TRUE(find<QWidget>("journalWarning")->isVisible());
    click(find<QPushButton>("dismiss"));
    paintBothLabels();
    step(Qt::Key_D);
    EXPECT_FALSE(find<QWidget>("journalWarning")->isVisible());
    EXPECT_EQ(storedLabels(0).size(), 2);
}

} // namespace daub::gui
