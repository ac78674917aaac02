#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/gui/window_fixture.h"

#include <QComboBox>
#include <QDialog>
#include <gmock/gmock.h>

#include <algorithm>

namespace daub::gui {

using testing::HasSubstr;
using testing::StartsWith;

class Truth : public WindowFixture {
protected:
    static constexpr const char* perfect = "Dice 1.000    IoU 1.000    Boundary 1.000";
    static constexpr Position inCorner{20.5, 190.5};

    void SetUp() override { begin({}); }

    void begin(DisplayOptions display) {
        showWindow(bestBackend(), display);
        segment();
        mResult = exportLabels("result.png");
    }

    /// Any answers to further dialogs are queued by `then`.
    void load(
        const LabelMap& truth, const std::function<void()>& then = [] {}) {
        io::writeLabelMap(toPath(file("truth.png")), truth);
        willChooseFile(file("truth.png"));
        then();
        command(Qt::Key_T);
        settle();
    }

    /// The result, but for a corner of 60 x 23 pixels of the ground.
    LabelMap resultWithCorner(LabelId id) const {
        LabelMap truth = mResult;
        for (int y = 180; y < pictureSize.height; ++y) {
            std::fill_n(&truth(0, y), 60, id);
        }
        return truth;
    }

    bool showsError(Position position) {
        const QColor shown = shownAt(position);
        return shown.red() > 180 && shown.green() < 80 && shown.blue() < 80;
    }

    LabelMap mResult;
};

TEST_F(Truth, ErrorsAndTheScoreFollowTheStrokesOnEitherDisplayPath) {
    for (const bool allowInterop : {true, false}) {
        std::filesystem::remove(toPath(file("result.png")));
        begin({.allowInterop = allowInterop});
        const LabelStore strokes = document().scribbles();
        load(resultWithCorner(2));
        EXPECT_EQ(find<QComboBox>("view")->currentText(), "Errors");
        EXPECT_TRUE(showsError(inCorner));
        EXPECT_FALSE(showsError(inDisc) || showsError(onGround));
        const double corner = 60 * 23;
        const auto ground = static_cast<double>(std::ranges::count(mResult.values(), 1));
        const auto disc = static_cast<double>(std::ranges::count(mResult.values(), 2));
        const double dice = (ground - corner) / (2 * ground - corner) + disc / (2 * disc + corner);
        const double iou = ((ground - corner) / ground + disc / (disc + corner)) / 2;
        const std::string expected =
            QString("Dice %1    IoU %2").arg(dice, 0, 'f', 3).arg(iou, 0, 'f', 3).toStdString();
        EXPECT_THAT(textOf("canvasCaption"), StartsWith(expected));
        EXPECT_TRUE(document().scribbles().changesSince(strokes).empty());

        stroke({5, inCorner.y}, {55, inCorner.y});
        step(Qt::Key_S);
        EXPECT_FALSE(showsError(inCorner));
        EXPECT_THAT(textOf("canvasCaption"), testing::Not(StartsWith(expected)));
        command(Qt::Key_Z);
        EXPECT_THAT(textOf("canvasCaption"), StartsWith(expected));
    }
}

TEST_F(Truth, AScoreIsDimmedWhileItIsOutOfDateAndGoesWithTheResult) {
    load(mResult);
    EXPECT_EQ(textOf("canvasCaption"), perfect);
    key(Qt::Key_P, Qt::ShiftModifier);
    stroke({140, 110}, {160, 110});
    settle();
    EXPECT_FALSE(find<QLabel>("canvasCaption")->isEnabled());
    step(Qt::Key_P, Qt::ShiftModifier);
    EXPECT_TRUE(find<QLabel>("canvasCaption")->isEnabled());

    step(Qt::Key_Delete, Qt::ShiftModifier);
    EXPECT_EQ(textOf("canvasCaption"), "No result to score");
    EXPECT_FALSE(showsError(inDisc));
}

TEST_F(Truth, ZeroIsNotScoredUnlessItIsGivenALabel) {
    load(resultWithCorner(unpainted),
         [this] { willHandle([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); }); });
    EXPECT_EQ(textOf("canvasCaption"), perfect);
    EXPECT_FALSE(showsError(inCorner));

    LabelMap binary = mResult;
    std::ranges::transform(mResult.values(), binary.values().begin(),
                           [](LabelId id) { return id == 2 ? 255 : 0; });
    load(binary, [this] {
        willHandle([this](QWidget& dialog) {
            find<QComboBox>("truthValue0", &dialog)->setCurrentText("Label 1");
            find<QComboBox>("truthValue255", &dialog)->setCurrentText("Label 2");
            dynamic_cast<QDialog&>(dialog).accept();
        });
    });
    EXPECT_EQ(*canvas().truth(), mResult);
    EXPECT_EQ(textOf("canvasCaption"), perfect);
}

TEST_F(Truth, AMaskOfZeroAndOneIsMatchedByWhereTheStrokesLie) {
    LabelMap binary = mResult;
    std::ranges::transform(mResult.values(), binary.values().begin(),
                           [](LabelId id) { return id == 2 ? 1 : 0; });
    load(binary, [this] { willHandle([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); }); });
    EXPECT_EQ(*canvas().truth(), mResult);
}

TEST_F(Truth, ColoursAreMatchedToTheLabelsWhateverTheirOrderInAPalette) {
    QImage swapped(pictureSize.width, pictureSize.height, QImage::Format_Indexed8);
    swapped.setColorTable({qRgb(0, 0, 0), toQColor(document().findLabel(2)->colour).rgb(),
                           toQColor(document().findLabel(1)->colour).rgb()});
    for (int y = 0; y < swapped.height(); ++y) {
        for (int x = 0; x < swapped.width(); ++x) {
            swapped.setPixel(x, y, 3 - mResult(x, y));
        }
    }
    for (const QImage::Format format : {QImage::Format_Indexed8, QImage::Format_RGB32}) {
        ASSERT_TRUE(swapped.convertToFormat(format).save(file("coloured.png")));
        willChooseFile(file("coloured.png"));
        command(Qt::Key_T);
        settle();
        EXPECT_EQ(textOf("canvasCaption"), perfect) << format;
        find<QAction>("clearTruth")->trigger();
    }
}

TEST_F(Truth, ABadMaskIsRefusedAndTheEarlierOneStays) {
    load(mResult);
    const auto dismiss = [this] { willAnswer(QMessageBox::Ok); };
    load(LabelMap({40, 30}, 1, 1), dismiss);
    EXPECT_THAT(mLastMessage.toStdString(), HasSubstr("is 40 x 30 but the image is 301 x 203"));
    load(LabelMap(pictureSize), dismiss);
    EXPECT_THAT(mLastMessage.toStdString(), HasSubstr("every pixel is 0"));
    EXPECT_EQ(textOf("canvasCaption"), perfect);
}

TEST_F(Truth, ItsFileIsNotWrittenOver) {
    load(mResult);
    willAnswer(QMessageBox::Ok);
    EXPECT_FALSE(mWindow->dialogs().mayWrite(file("truth.png")));
    find<QAction>("clearTruth")->trigger();
    EXPECT_TRUE(mWindow->dialogs().mayWrite(file("truth.png")));
}

TEST_F(Truth, ClearingItOrShowingAnotherImageDropsIt) {
    const std::function<void()> ways[] = {[this] { find<QAction>("clearTruth")->trigger(); },
                                          [this] { openPicture(); }};
    for (const auto& dropTruth : ways) {
        load(resultWithCorner(2));
        EXPECT_TRUE(find<QLabel>("canvasCaption")->isVisible());
        dropTruth();
        settle();
        EXPECT_FALSE(find<QLabel>("canvasCaption")->isVisible());
        EXPECT_FALSE(find<QAction>("clearTruth")->isEnabled());
        EXPECT_EQ(find<QComboBox>("view")->currentText(), "Overlay");
    }
    paintBothLabels();
    command(Qt::Key_8);
    EXPECT_FALSE(showsError(inCorner));
    EXPECT_THAT(textOf("hint"), HasSubstr("Ctrl+T"));
}

TEST_F(Truth, AResultThatAnEditHasOvertakenIsNotScored) {
    load(mResult);
    bool edited = false;
    int staleResults = 0;
    const QObject watching;
    QObject::connect(&mWindow->worker(), &Worker::updated, &watching,
                     [&](const Update& update) { staleResults += edited && update.settledLabels ? 1 : 0; });
    // The answer comes just ahead of the update that carries the same labels.
    mWindow->worker().fetchLabels([&](const LabelAnswer& /*answer*/) {
        find<QAction>("clearLabel")->trigger();
        edited = true;
    });
    settle();
    EXPECT_TRUE(edited);
    EXPECT_EQ(staleResults, 0);
}

} // namespace daub::gui
