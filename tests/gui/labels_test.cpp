#include "gui/panels/label_table.h"
#include "tests/gui/window_fixture.h"

#include <QColorDialog>
#include <QTreeView>

#include <numbers>
#include <set>

namespace daub::gui {

class Labels : public WindowFixture {
protected:
    void SetUp() override { segment(); }

    QModelIndex cell(int row, LabelTable::Column column) {
        return find<QTreeView>("labelList")->model()->index(row, column);
    }

    void clickCell(int row, LabelTable::Column column) {
        const auto* list = find<QTreeView>("labelList");
        click(list->viewport(), list->visualRect(cell(row, column)).center());
    }
};

TEST_F(Labels, ListsTheAreaOfEach) {
    const double disc = 100 * std::numbers::pi * 60 * 60 / static_cast<double>(pictureSize.area());
    EXPECT_NEAR(cell(1, LabelTable::Area).data().toString().chopped(1).toDouble(), disc, 1);
    EXPECT_NEAR(cell(0, LabelTable::Area).data().toString().chopped(1).toDouble(), 100 - disc, 1);
}

TEST_F(Labels, AddRenameAndRecolour) {
    key(Qt::Key_N);
    EXPECT_EQ(document().currentLabel(), 3);
    key(Qt::Key_F2);
    type("<b>big cell 1");
    EXPECT_EQ(cell(2, LabelTable::Name).data().toString(), "<b>big cell 1");
    EXPECT_TRUE(cell(2, LabelTable::Name).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));

    clickCell(1, LabelTable::Name);
    willHandle([](QWidget& dialog) {
        auto& colours = dynamic_cast<QColorDialog&>(dialog);
        colours.setCurrentColor(Qt::magenta);
        colours.accept();
    });
    find<QAction>("recolourLabel")->trigger();
    EXPECT_EQ(toQColor(document().findLabel(2)->colour), QColor(Qt::magenta));
    EXPECT_TRUE(showsLabel(inDisc, 2));
}

TEST_F(Labels, HidingAffectsOnlyTheDisplay) {
    clickCell(1, LabelTable::Visibility);
    EXPECT_FALSE(showsLabel(inDisc, 2));
    EXPECT_TRUE(showsLabel(onGround, 1));
    EXPECT_EQ(exportLabels("labels.png")(150, 125), 2);
    key(Qt::Key_H);
    EXPECT_TRUE(showsLabel(inDisc, 2));
}

TEST_F(Labels, DeletingKeepsOtherIdsAndCanBeUndone) {
    key(Qt::Key_N);
    stroke({230, 180}, {290, 180});
    const LabelMap strokes = strokeMap();
    key(Qt::Key_2);
    find<QAction>("deleteLabel")->trigger();
    EXPECT_EQ(document().paintedLabels(), (std::vector<LabelId>{1, 3}));
    EXPECT_EQ(exportLabels("labels.png")(260, 180), 3);

    key(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document().labels().size(), 3);
    EXPECT_TRUE(strokeMap() == strokes);
}

TEST_F(Labels, WithNoneLeftPaintingDoesNothing) {
    find<QAction>("deleteLabel")->trigger();
    find<QAction>("deleteLabel")->trigger();
    stroke({30, 30}, {90, 90});
    settle();
    EXPECT_TRUE(document().paintedLabels().empty());
    EXPECT_TRUE(find<QLabel>("hint")->text().contains("add one"));
}

TEST_F(Labels, StopAt255EachWithItsOwnColour) {
    for (int i = 0; i < labelIdCount; ++i) {
        find<QAction>("addLabel")->trigger();
    }
    std::set<QRgb> colours;
    for (const LabelInfo& label : document().labels()) {
        colours.insert(toQColor(label.colour).rgb());
    }
    EXPECT_EQ(document().labels().size(), 255);
    EXPECT_EQ(colours.size(), 255);
    stroke({230, 180}, {290, 180});
    settle();
    EXPECT_TRUE(showsLabel({260.5, 186.5}, 255));
}

} // namespace daub::gui
