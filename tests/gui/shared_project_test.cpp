// A project's file while others use it too.
#include "engine/io/project/project_file.h"
#include "tests/gui/folder_fixture.h"

#include <gmock/gmock.h>

namespace daub::gui {

using testing::HasSubstr;

class SharedProject : public FolderFixture {
protected:
    void SetUp() override {
        FolderFixture::SetUp();
        stroke({30, 30}, {90, 30});
        saveProject();
    }

    std::filesystem::path path() const { return toPath(file("photos/work.daub")); }
    static auto refusesWith(const std::string& words) {
        return testing::ThrowsMessage<Error>(HasSubstr(words));
    }
};

TEST_F(SharedProject, ASecondWindowGetsACopyAndNeverSavesOverTheFirst) {
    std::filesystem::create_symlink(path(), toPath(file("link.daub")));
    Document second({});
    second.replace(openingOf(toPath(file("link.daub"))));
    EXPECT_TRUE(second.file().empty());
    paintBothLabels();
    command(Qt::Key_S);
    const io::Bytes saved = io::readBytes(path());
    EXPECT_THAT([&] { second.saveAs(path()); }, refusesWith("open in another window"));
    showWindow();
    EXPECT_THAT([&] { second.saveAs(path()); }, refusesWith("has changed since it was read"));
    EXPECT_EQ(io::readBytes(path()), saved);

    second.saveAs(toPath(file("copy.daub")));
    drop(file("copy.daub"));
    EXPECT_TRUE(find<QWidget>("lockWarning")->isVisible());
    drop(file("photos/work.daub"));
    EXPECT_FALSE(find<QWidget>("lockWarning")->isVisible());
    EXPECT_EQ(document().file(), path());
}

TEST_F(SharedProject, WhatAnotherProgramWroteIsNotSavedOverOrRecoveredOver) {
    io::Project theirs = io::readProject(path());
    theirs.labels[0].name = "Theirs";
    io::writeProject(path(), theirs);
    last_write_time(path(), last_write_time(path()) - std::chrono::hours(1));
    paintBothLabels();
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_S);
    EXPECT_THAT(mLastMessage.toStdString(), HasSubstr("has changed since it was read"));
    EXPECT_TRUE(mWindow->isWindowModified());
    EXPECT_EQ(io::readProject(path()).labels[0].name, "Theirs");

    showWindow();
    const std::vector<LostWork> lost = findLostWork();
    ASSERT_FALSE(lost.empty());
    EXPECT_TRUE(lost.front().opening.file.empty());
}

TEST_F(SharedProject, TwoLabelsCannotHaveOneName) {
    document().renameLabel(1, "Label 3");
    document().renameLabel(2, " Label  3 ");
    document().addLabel();
    EXPECT_EQ(document().findLabel(2)->name, "Label 2");
    EXPECT_EQ(document().findLabel(3)->name, "Label 3 (3)");
}

} // namespace daub::gui
