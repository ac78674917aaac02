#include "engine/workspace/installed_encoders.h"
#include "tests/gui/folder_fixture.h"
#include "tests/support/published_models.h"

#include <QComboBox>
#include <QPushButton>
#include <gmock/gmock.h>

namespace daub::gui {
namespace {

class Automatic : public FolderFixture {
protected:
    void SetUp() override {
        FolderFixture::SetUp();
        document().setParameters(startingParameters());
    }

    QWidget* banner() { return find<QWidget>("encoderBanner"); }
    std::string bannerText() { return find<QLabel>({}, banner())->text().toStdString(); }

private:
    test::ModelFolder mModels{toPath(file("models"))};
};

TEST_F(Automatic, TheDownloadIsOfferedUntilItIsAnswered) {
    mWindow->restoreLayout();
    ASSERT_TRUE(banner()->isVisible());
    EXPECT_THAT(bannerText(), testing::HasSubstr("Hugging Face"));
    find<QPushButton>("encodersDismiss")->click();
    mWindow->restoreLayout();
    EXPECT_FALSE(banner()->isVisible());
}

TEST_F(Automatic, AFailedInstallationSaysSoAndTheBuiltInCuesGoOn) {
    paintBothLabels();
    willChooseFile(file("photos"));
    command("copyEncoders");
    EXPECT_THAT(bannerText(), testing::ContainsRegex("cues that it has.*dinov2-small"));
    EXPECT_EQ(exportLabels("labels.png")(150, 125), 2);
}

TEST_F(Automatic, AMissingEncoderGivesAPreviewThatCannotBeKeptUntilItIsInstalled) {
    Parameters parameters = document().parameters();
    parameters.encoders = Encoders::Dinov2;
    document().setParameters(parameters);
    paintBothLabels();
    settle();
    EXPECT_THAT(bannerText(), testing::ContainsRegex("only a preview.*DINOv2"));
    EXPECT_TRUE(showsLabel({150, 140}, 2));
    step(Qt::Key_M);
    EXPECT_FALSE(document().isFrozen());

    if (test::fetchedModels().empty()) {
        GTEST_SKIP() << "DAUB_TEST_MODELS has no encoders";
    }
    willChooseFile(toQString(test::fetchedModels().string()));
    command("copyEncoders");
    EXPECT_FALSE(banner()->isVisible());
    EXPECT_EQ(document().parameters().encoders, Encoders::Dinov2);
    step(Qt::Key_M);
    EXPECT_TRUE(document().isFrozen());
}

TEST_F(Automatic, TheLikelihoodViewShowsEachCueThatHasASay) {
    paintBothLabels();
    command(Qt::Key_4);
    auto* cues = find<QComboBox>("cue");
    ASSERT_TRUE(cues->isVisible());
    const auto choose = [&](const QString& cue) {
        emit cues->activated(cues->findText(cue));
        settle();
    };
    choose("Classifier");
    EXPECT_GT(shownAt({150, 140}).lightness(), shownAt({40, 100}).lightness() + 100);
    choose("DINOv2's features");
    EXPECT_THAT(textOf("hint"), testing::HasSubstr("no say"));
}

TEST_F(Automatic, OneKeyGoesToTheStrangeImageAndAStrokeThereCuresItsLike) {
    QImage stripes = discPicture();
    for (int y = 0; y < stripes.height(); ++y) {
        for (int x = 0; x < stripes.width(); x += 3) {
            stripes.setPixel(x, y, qRgb(20, 200, 90));
        }
    }
    ASSERT_TRUE(stripes.save(file("photos/3.png")));
    ASSERT_TRUE(stripes.mirrored(true, false).save(file("photos/4.png")));
    drop(file("photos"));
    document().setParameters(startingParameters());
    paintBothLabels();
    step(Qt::Key_W, Qt::ShiftModifier);
    const std::size_t strange = document().current();
    ASSERT_THAT(strange, testing::AnyOf(2, 3));
    EXPECT_THAT(textOf("hint"), testing::HasSubstr("doubtful"));
    EXPECT_FALSE(document().isDoubtful(1));
    EXPECT_TRUE(document().isDoubtful(5 - strange));

    document().setCurrentLabel(1);
    paintBothLabels();
    step(Qt::Key_D);
    EXPECT_FALSE(document().isDoubtful(5 - strange));
}

} // namespace
} // namespace daub::gui
