// What all the filter panels share: the preview, its thread, saving, and their part in the segmentation.
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "tests/gui/filter_fixture.h"

#include <QComboBox>
#include <QSlider>
#include <gmock/gmock.h>

#include "tests/support/scenes.h"
#include <atomic>
#include <set>

namespace daub::gui {

using testing::HasSubstr;
using CanvasSplit = FilterFixture;

class FilterPreview : public FilterFixture {
protected:
    /// Starts a preview that is slow even on a GPU, and waits for its progress bar.
    void startSlowPreview() {
        preview("hmax", discPicture(6));
        Parameters slow = document().parameters();
        slow.features.filters.of<HmaxSettings>() = {.layer = HmaxLayer::C2,
                                                    .stride = 1,
                                                    .prototypeCount = 4096,
                                                    .prototypeSide = PrototypeSide::Twelve};
        document().setParameters(slow);
        ASSERT_TRUE(eventually([this] { return find<QWidget>("cancel", mPanel)->isVisible(); }));
        QApplication::processEvents();
    }
};

TEST_F(CanvasSplit, TheResultLiesRightOfADividerThatCanBeDragged) {
    // Both sides are stretched for display, to run from black to white.
    openPicture(greyPicture([](int x, int) { return 100 + x % 2 * 60; }));
    canvas().zoomTo(1);
    showPanel("lowpass");
    EXPECT_EQ(greyAt({101, 20}), 255);
    EXPECT_NEAR(greyAt({201, 20}), 127.5, 1);

    stroke({150.5, 50}, {60, 50});
    EXPECT_TRUE(document().paintedLabels().empty());
    EXPECT_EQ(greyAt({31, 20}), 255);
    EXPECT_NEAR(greyAt({101, 20}), 127.5, 1);
    push("split");
    EXPECT_NEAR(greyAt({31, 20}), 127.5, 1);

    push("preview");
    EXPECT_EQ(greyAt({201, 20}), 255);
    push("preview");
    settle();
    EXPECT_NEAR(greyAt({201, 20}), 127.5, 1);
    step(Qt::Key_F4);
    EXPECT_EQ(greyAt({201, 20}), 255);
}

TEST_F(FilterPreview, PaintingWorksOverItAndTheResultDoesNotHideIt) {
    preview("lowpass");
    paintBothLabels();
    ASSERT_TRUE(canvas().filter().drawing);
    constexpr Position inside{175.5, 125.5};
    EXPECT_NEAR(shownAt(inside).blue(), photoAt(inside).blue(), 2);
    step(Qt::Key_F4);
    EXPECT_TRUE(showsLabel(inside, 2));
}

TEST_F(FilterPreview, FollowsThePictureAndThePanelUsedLast) {
    preview("lowpass");
    QImage flat(64, 48, QImage::Format_RGB32);
    flat.fill(qRgb(10, 77, 200));
    openPicture(flat);
    EXPECT_EQ(caption(), "1 level, 64 x 48");
    EXPECT_EQ(greyAt({60, 5}), 77);

    mWindow->addDockWidget(Qt::TopDockWidgetArea, mPanel);
    QDockWidget* lowPass = mPanel;
    showPanel("wavelet");
    EXPECT_EQ(greyAt({60, 5}), 0) << "a flat picture has no detail";
    mPanel = lowPass;
    push("split");
    settle();
    EXPECT_EQ(greyAt({60, 5}), 77);
    lowPass->close();
    settle();
    EXPECT_EQ(greyAt({60, 5}), 0);
}

TEST_F(FilterPreview, ShowsResultsWhileASliderKeepsMoving) {
    preview("steger");
    auto* slider = control<QSlider>("steger-sigma");
    for (int results = 0; results < 3; ++results) {
        const auto before = canvas().filter().drawing;
        ASSERT_TRUE(eventually([&] {
            slider->setValue(60 + (slider->value() + 1) % 20);
            return canvas().filter().drawing != before;
        }));
    }
}

TEST_F(FilterPreview, ANewerRequestOvertakesSlowWork) {
    startSlowPreview();
    control<QComboBox>("hmax-layer")->setFocus();
    key(Qt::Key_Home);
    std::set<std::string> captions;
    ASSERT_TRUE(eventually([&] {
        captions.insert(caption().substr(0, 2));
        return mWindow->filterWorker().isIdle() && !find<QWidget>("progress", mPanel)->isVisible();
    }));
    EXPECT_THAT(caption(), testing::StartsWith("C0"));
    EXPECT_FALSE(captions.contains("C2"));
}

TEST_F(FilterPreview, CancelStopsSlowWorkUntilPreviewIsTickedAgain) {
    startSlowPreview();
    push("cancel");
    settle();
    EXPECT_THAT(caption(), HasSubstr("Cancelled"));
    EXPECT_FALSE(canvas().filter().drawing);

    choose("hmax-layer", "C0");
    EXPECT_TRUE(mWindow->filterWorker().isIdle());
    push("preview");
    settle();
    EXPECT_TRUE(canvas().filter().drawing);
}

TEST_F(FilterPreview, ClosingAbandonsWorkUnderWay) {
    openPicture();
    std::atomic<bool> started = false;
    bool answered = false;
    mWindow->filterWorker().preview({[&](FilterRun&, const Monitor& monitor) -> FilterTask::Reply {
                                         for (started = true;; std::this_thread::yield()) {
                                             monitor(0.5);
                                         }
                                     },
                                     [&](const QString&) { answered = true; }, [&] { answered = true; }});
    ASSERT_TRUE(eventually([&] { return started.load(); }));
    EXPECT_TRUE(mWindow->close());
    mWindow.reset();
    QApplication::processEvents();
    EXPECT_FALSE(answered);
}

TEST_F(FilterPreview, ClosingWaitsForASaveWhichCanBeCancelled) {
    startSlowPreview();
    push("preview");
    settle();
    willChooseFile(file("slow.npy"));
    push("save");
    awaitDialogs();
    EXPECT_FALSE(mWindow->close());
    ASSERT_TRUE(eventually([this] { return find<QWidget>("cancel", mPanel)->isVisible(); }));
    QApplication::processEvents();
    push("cancel");
    settle();
    EXPECT_FALSE(QFile::exists(file("slow.npy")));
    EXPECT_TRUE(mWindow->isVisible());
    EXPECT_TRUE(mWindow->close());
}

TEST_F(FilterPreview, SavingSparesTheOpenImageAndExplainsABadName) {
    preview("lowpass");
    const QByteArray original = contentsOf("picture.png");
    willChooseFile(file("picture.png"));
    willAnswer(QMessageBox::Yes);
    willAnswer(QMessageBox::Ok);
    push("save");
    awaitDialogs();
    settle();
    EXPECT_EQ(contentsOf("picture.png"), original);

    willChooseFile(file("result.svg"));
    willAnswer(QMessageBox::Ok);
    push("save");
    awaitDialogs();
    EXPECT_THAT(mLastMessage.toStdString(), HasSubstr(".npy"));
}

TEST_F(FilterPreview, SettingsThatAreNotInUseLeaveTheSegmentationAlone) {
    segment();
    const int updates = mUpdateCount;
    showPanel("steger");
    enter("steger-sigma", 3);
    settle();
    EXPECT_EQ(mUpdateCount, updates);

    key(Qt::Key_F4);
    EXPECT_FALSE(find<QWidget>("resetAll")->isEnabled());
    find<QComboBox>("preset")->setFocus();
    key(Qt::Key_Down);
    EXPECT_EQ(document().parameters().energy, test::presetParameters("materials").energy);
    EXPECT_EQ(settings().of<StegerSettings>().sigma, 3);
    EXPECT_FALSE(find<QWidget>("resetAll")->isEnabled());
}

TEST_F(FilterPreview, AFeatureThatCannotBeComputedIsExplainedUntilItIsChanged) {
    openPicture(discPicture().scaled(14, 14));
    key(Qt::Key_1);
    stroke({1, 1}, {1, 12});
    key(Qt::Key_2);
    stroke({6, 7}, {8, 7});
    showPanel("hmax");
    EXPECT_THAT(caption(), HasSubstr("too small"));
    tick("hmax-feature");
    settle();
    EXPECT_THAT(textOf("hint"), HasSubstr("too small for HMAX"));
    tick("hmax-feature");
    settle();
    EXPECT_EQ(textOf("hint"), "");
    EXPECT_TRUE(mLatest.frame && mLatest.frame->labels);
}

TEST_F(FilterPreview, OnePrefilterTakesThePlaceOfTheOther) {
    preview("lowpass");
    push("asPrefilter");
    EXPECT_EQ(settings().prefilter, Prefilter::LowPass);
    const auto* lowPassTick = find<QCheckBox>("asPrefilter", mPanel);
    showPanel("wavelet");
    push("asPrefilter");
    EXPECT_EQ(settings().prefilter, Prefilter::Wavelet);
    EXPECT_FALSE(lowPassTick->isChecked());
}

TEST(FilterRun, MovesToTheFallbackWhenTheBackEndFails) {
    const BackendChoice backends{bestBackend().preferred, makeCpuBackend(), {}};
    std::vector<BackendKind> tried;
    FilterRun(backends).withBackend([&](Backend& backend) {
        EXPECT_TRUE(&backend != backends.preferred.get() && &backend != backends.fallback.get());
        tried.push_back(backend.kind());
        if (tried.size() == 1) {
            throw backendError("out of memory");
        }
    });
    EXPECT_THAT(tried, testing::ElementsAre(backends.preferred->kind(), BackendKind::Cpu));
}

} // namespace daub::gui
