#include "gui/widgets/slider_scale.h"
#include "tests/gui/window_fixture.h"

#include "tests/support/scenes.h"
#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

namespace daub::gui {

using Settings = WindowFixture;

TEST(SliderScale, CoversEachRangeWithValidRisingValues) {
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.kind != ParameterKind::Real && spec.kind != ParameterKind::Integer) {
            continue;
        }
        SCOPED_TRACE(spec.key);
        double previous = valueAtPosition(spec, 0);
        EXPECT_EQ(previous, spec.zeroTurnsOff ? 0 : spec.minimum);
        for (int position = 0; position <= lastSliderPosition(spec); ++position) {
            const double value = valueAtPosition(spec, position);
            ASSERT_TRUE(spec.accepts(value) && value >= previous) << value;
            ASSERT_EQ(valueAtPosition(spec, positionOfValue(spec, value)), value);
            previous = value;
        }
        EXPECT_EQ(previous, spec.maximum);
    }
}

TEST_F(Settings, EverySettingHasAControlAndRareOnesAreFolded) {
    showWindow();
    for (const ParameterSpec& spec : parameterSpecs()) {
        EXPECT_EQ(find<QWidget>(toQString(spec.key))->isVisible(), !spec.advanced) << spec.key;
    }

    click(find<QWidget>("advanced"));
    control<QComboBox>("relaxation")->setFocus();
    key(Qt::Key_Down);
    EXPECT_EQ(document().parameters().solver.relaxation, Relaxation::Lellmann);
    control<QCheckBox>("exact")->setFocus();
    key(Qt::Key_Space);
    EXPECT_TRUE(document().parameters().density.exact);
}

TEST_F(Settings, ADragIsOneStepOfUndoAndSoIsAPreset) {
    openPicture();
    showTab("settings");
    stroke({30, 30}, {90, 30});
    const auto* slider = control<QSlider>("lambda");
    const auto dragAcross = [&](int from, int to) {
        const auto at = [&](int tenths) {
            return slider->mapTo(mWindow.get(), QPoint(slider->width() * tenths / 10, slider->height() / 2));
        };
        drag(at(from), at(to));
        return document().parameters();
    };
    const Parameters first = dragAcross(3, 1);
    ASSERT_NE(first, Parameters{});
    ASSERT_NE(dragAcross(5, 9), first);
    command(Qt::Key_Z);
    EXPECT_EQ(document().parameters(), first);

    find<QComboBox>("preset")->setFocus();
    key(Qt::Key_Down);
    command(Qt::Key_Z);
    EXPECT_EQ(find<QComboBox>("preset")->currentText(), "Objects");
    command(Qt::Key_Z);
    EXPECT_EQ(document().parameters(), Parameters{});
    EXPECT_FALSE(document().paintedLabels().empty());
    command(Qt::Key_Y);
    EXPECT_EQ(document().parameters(), first);
}

TEST_F(Settings, ANoteSaysWhileContextHasNoEffect) {
    segment();
    showTab("settings");
    EXPECT_FALSE(find<QLabel>("contextNote")->isVisible());

    click(control<QDoubleSpinBox>("alpha"));
    type("0");
    settle();
    EXPECT_TRUE(find<QLabel>("contextNote")->isVisible());
    EXPECT_EQ(textOf("contextNote"), "It has no effect here: position is ignored.");

    click(find<QWidget>("resetAll"));
    settle();
    EXPECT_FALSE(find<QLabel>("contextNote")->isVisible());
}

TEST_F(Settings, TypedNumbersAreKeptInRange) {
    openPicture();
    const auto enter = [this](const QString& text) {
        click(control<QDoubleSpinBox>("sigma"));
        type(text);
        return document().parameters().density.sigma;
    };
    EXPECT_EQ(enter("0.0321"), 0.0321);
    EXPECT_EQ(enter("0.00001"), parameterSpec("sigma").minimum);
    EXPECT_EQ(enter("0"), 0);
    EXPECT_TRUE(parameterSpec("sigma").accepts(enter("999")));
    key(Qt::Key_2);
    EXPECT_EQ(document().currentLabel(), 2) << "Enter should hand the keys back";
}

TEST_F(Settings, ResetGoesToTheChosenPreset) {
    openPicture();
    showTab("settings");
    find<QComboBox>("preset")->setFocus();
    key(Qt::Key_Down);
    EXPECT_TRUE(document().parameters() == test::presetParameters("materials"));

    control<QSlider>("lambda")->setFocus();
    key(Qt::Key_End);
    EXPECT_EQ(document().parameters().energy.lambda, parameterSpec("lambda").maximum);
    click(control<QToolButton>("lambda"));
    EXPECT_TRUE(document().parameters() == test::presetParameters("materials"));
}

TEST_F(Settings, OneLabelCanHaveItsOwnWidth) {
    segment();
    showTab("settings");
    click(find<QWidget>("currentLabelOnly"));
    control<QSlider>("label-sigma")->setFocus();
    step(Qt::Key_Home);
    EXPECT_EQ(document().parameters().perLabel.at(2).sigma, parameterSpec("sigma").minimum);

    key(Qt::Key_1);
    EXPECT_EQ(control<QDoubleSpinBox>("label-sigma")->value(), Parameters{}.density.sigma);
    key(Qt::Key_2);
    click(control<QToolButton>("label-sigma"));
    EXPECT_TRUE(document().parameters().perLabel.empty());
}

} // namespace daub::gui
