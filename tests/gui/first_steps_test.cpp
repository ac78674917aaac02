#include "gui/document/samples.h"
#include "tests/gui/window_fixture.h"

#include <gmock/gmock.h>

namespace daub::gui {

using testing::HasSubstr;

class Hints : public WindowFixture {
protected:
    void SetUp() override { start(); }

    void start() {
        showWindow();
        mWindow->restoreLayout();
        mWindow->openCommands().start(openingOfSample());
        settle();
    }

    bool areShown() { return find<QWidget>("firstSteps")->isVisible(); }
};

TEST_F(Hints, LeadFromTheSampleToASavedProjectAndThenStayAway) {
    EXPECT_TRUE(areShown());
    EXPECT_THAT(textOf("firstStep"), HasSubstr("This is a sample"));
    openPicture();
    EXPECT_THAT(textOf("firstStep"), HasSubstr("2 of 4"));
    const QRect place = canvas().geometry();
    paintBothLabels();
    EXPECT_THAT(textOf("firstStep"), HasSubstr("3 of 4"));
    EXPECT_EQ(canvas().geometry(), place) << "the picture must not move under the brush";
    exportLabels("labels.png");
    EXPECT_THAT(textOf("firstStep"), HasSubstr("4 of 4"));
    willChooseFile(file("work.daub"));
    command(Qt::Key_S);
    EXPECT_FALSE(areShown());
    start();
    EXPECT_FALSE(areShown());
}

TEST_F(Hints, ReturnUntilTheyAreDismissedAndHelpBringsThemBack) {
    start();
    EXPECT_TRUE(areShown());
    find<QAction>("dismissHints")->trigger();
    EXPECT_FALSE(areShown());
    start();
    EXPECT_FALSE(areShown());
    find<QAction>("showHints")->trigger();
    EXPECT_TRUE(areShown());
    EXPECT_THAT(textOf("firstStep"), HasSubstr("1 of 4"));
}

} // namespace daub::gui
