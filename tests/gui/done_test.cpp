// An image that is marked as done keeps its result.
#include "engine/io/project/project_file.h"
#include "tests/gui/folder_fixture.h"

#include "tests/support/scenes.h"
#include <QComboBox>
#include <gmock/gmock.h>

namespace daub::gui {

class Done : public FolderFixture {
protected:
    /// Paints the first image, and goes to the second, which is segmented by the first one's strokes.
    void SetUp() override {
        FolderFixture::SetUp();
        paintBothLabels();
        step(Qt::Key_D);
        mResult = exportLabels("before.png");
    }

    /// With these, the labels have nothing to do with the picture.
    static Parameters blind() {
        Parameters parameters;
        parameters.density.sigma = parameters.density.beta = 0;
        return parameters;
    }

    bool isKept() {
        return document().entry(1).done && document().entry(1).frozen.decode(pictureSize).toMap() == mResult;
    }

    LabelMap mResult;
};

TEST_F(Done, NoSettingAndNoOtherImageChangesItInTheWindowOrTheFile) {
    // Without waiting: what counts is the moment of the key.
    key(Qt::Key_M);
    document().setParameters(blind());
    saveProject();
    step(Qt::Key_A);
    key(Qt::Key_1);
    stroke({110, 105}, {190, 105});
    step(Qt::Key_D);
    EXPECT_TRUE(showsLabel(inDisc, 2) && showsLabel(onGround, 1));
    EXPECT_TRUE(exportLabels("after.png") == mResult);
    EXPECT_TRUE(
        io::readProject(toPath(file("photos/work.daub"))).images[1].frozen.decode(pictureSize).toMap() ==
        mResult);

    step(Qt::Key_M);
    EXPECT_FALSE(exportLabels("thawed.png") == mResult);
}

TEST_F(Done, AStrokeOrADeletedLabelTakesItUpAgainUntilThatIsUndone) {
    step(Qt::Key_M);
    document().setParameters(blind());
    stroke({30, 30}, {90, 30});
    EXPECT_FALSE(document().entry(1).done);
    command(Qt::Key_Z);
    EXPECT_TRUE(isKept());

    for (const Qt::Key letter : {Qt::Key_Left, Qt::Key_A}) {
        step(letter);
        willAnswer(QMessageBox::Yes);
        command("deleteLabel");
        EXPECT_FALSE(document().entry(1).done);
        command(Qt::Key_Z);
        EXPECT_TRUE(isKept());
    }
}

TEST_F(Done, UnmarkingItByMistakeCanBeUndone) {
    step(Qt::Key_M);
    document().setParameters(blind());
    step(Qt::Key_M);
    EXPECT_FALSE(document().entry(1).done);
    command(Qt::Key_Z);
    EXPECT_TRUE(isKept());
}

TEST_F(Done, ALabelThatWasDeletedEarlierDoesNotTakeItUpAgain) {
    document().deleteLabel(2);
    document().addLabel();
    paintBothLabels();
    step(Qt::Key_M);
    mResult = exportLabels("repainted.png");
    document().setParameters(blind());
    EXPECT_TRUE(isKept());
}

TEST_F(Done, ItsResultIsInTheJournal) {
    step(Qt::Key_M);
    const std::filesystem::directory_iterator journals(journalFolder());
    EXPECT_TRUE(std::any_of(begin(journals), end(journals), [this](const auto& journal) {
        const io::Project recovered = io::parseFile(journal.path(), io::decodeJournal).project;
        return recovered.images.size() == 3 &&
               recovered.images[1].frozen.decode(pictureSize).toMap() == mResult;
    }));
}

TEST_F(Done, AnOlderProjectFreezesAsItOpensAndShowsItsPreset) {
    document().setParameters(test::presetParameters("materials"));
    mResult = exportLabels("materials.png");
    io::Project older = document().snapshot();
    older.images[1].done = true;
    io::writeProject(toPath(file("older.daub")), older);
    saveProject();
    showWindow();
    drop(file("older.daub"));
    EXPECT_TRUE(isKept());
    EXPECT_FALSE(mWindow->isWindowModified());
    EXPECT_EQ(find<QComboBox>("preset")->currentText(), "Materials");
}

TEST_F(FolderFixture, AnImageThatWasDoneWithoutAResultGetsNone) {
    step(Qt::Key_M);
    step(Qt::Key_D);
    paintBothLabels();
    step(Qt::Key_A);
    EXPECT_FALSE(showsLabel(inDisc, 2));
    step(Qt::Key_M);
    EXPECT_TRUE(showsLabel(inDisc, 2));
}

} // namespace daub::gui
