#include "gui/panels/label_panel.h"

#include "gui/widgets/actions.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace daub::gui {
namespace {

/// Roomy rows, whose swatches keep their true colour when selected.
class LabelRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 10});
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->state.setFlag(QStyle::State_HasFocus, false);
        if (index.column() == LabelTable::Colour) {
            option->icon.addPixmap(option->icon.pixmap(option->decorationSize), QIcon::Selected);
        }
    }
};

} // namespace

LabelPanel::LabelPanel(Document& document, QMenu& menu)
    : mDocument(document), mModel(new LabelTable(document, this)),
      mAdd(makeAction(this, {"addLabel", tr("&Add Label"), {Qt::Key_N}, "add"})) {
    auto* renaming = makeAction(this, {"renameLabel", tr("&Rename"), {Qt::Key_F2}, "rename"});
    auto* recolouring = makeAction(this, {"recolourLabel", tr("Re&colour…"), {}, "colour"});
    auto* hiding = makeAction(this, {"hideLabel", tr("&Hide or Show"), {Qt::Key_H}, "shown"});
    auto* deleting = makeAction(this, {"deleteLabel",
                                       tr("&Delete Label"),
                                       {},
                                       "delete",
                                       tr("Deletes the label and its strokes; Undo brings them back")});
    connect(mAdd, &QAction::triggered, &document, &Document::addLabel);
    connect(renaming, &QAction::triggered, this, &LabelPanel::rename);
    connect(recolouring, &QAction::triggered, this, &LabelPanel::recolour);
    connect(hiding, &QAction::triggered, this, [this] { toggleHidden(mDocument.currentLabel()); });
    connect(deleting, &QAction::triggered, this, [this] { mDocument.deleteLabel(mDocument.currentLabel()); });
    mCurrentLabelActions = {renaming, recolouring, hiding, deleting};
    menu.addAction(mAdd);
    menu.addActions(mCurrentLabelActions);
    menu.addSeparator();
    addChoiceActions(menu);
    setUpList();

    QToolButton* addButton = makeButton(mAdd);
    addButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    buttons->addWidget(addButton);
    buttons->addStretch();
    for (QAction* action : {renaming, recolouring, deleting}) {
        buttons->addWidget(makeButton(action));
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(4);
    column->addWidget(mList);
    column->addLayout(buttons);

    connect(&document, &Document::labelsChanged, this, &LabelPanel::refresh);
    connect(&document, &Document::currentLabelChanged, this, &LabelPanel::refresh);
    refresh();
}

void LabelPanel::setUpList() {
    mList->setObjectName("labelList");
    mList->setAccessibleName(tr("Labels"));
    mList->setModel(mModel);
    mList->setItemDelegate(new LabelRowDelegate(mList));
    mList->setRootIsDecorated(false);
    mList->setUniformRowHeights(true);
    mList->setEditTriggers(QAbstractItemView::DoubleClicked);
    mList->setContextMenuPolicy(Qt::ActionsContextMenu);
    mList->addActions(mCurrentLabelActions);

    QHeaderView* header = mList->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setMinimumSectionSize(0);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(LabelTable::Name, QHeaderView::Stretch);
    header->resizeSection(LabelTable::Visibility, 24);
    header->resizeSection(LabelTable::Colour, 24);
    header->resizeSection(LabelTable::Key, header->sectionSizeHint(LabelTable::Key));
    header->resizeSection(LabelTable::Area, fontMetrics().horizontalAdvance("100.0%") + 10);

    connect(mList->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty()) {
                    mDocument.setCurrentLabel(mModel->idOfRow(selected.front().top()));
                }
            });
    connect(mList, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == LabelTable::Visibility) {
            toggleHidden(mModel->idOfRow(index.row()));
        }
        refresh(); // Ctrl+click must not leave the current label unselected
    });
    connect(mList, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() == LabelTable::Colour) {
            recolour();
        }
    });
}

void LabelPanel::addChoiceActions(QMenu& menu) {
    const auto addMove = [&](const ActionSpec& spec, int rows) {
        QAction* action = makeAction(this, spec);
        menu.addAction(action);
        connect(action, &QAction::triggered, this, [this, rows] {
            mDocument.setCurrentLabel(mModel->idOfRow(mModel->rowOfId(mDocument.currentLabel()) + rows));
        });
    };
    addMove({"previousLabel", tr("&Previous Label"), {Qt::Key_Comma}}, -1);
    addMove({"nextLabel", tr("&Next Label"), {Qt::Key_Period}}, 1);

    QMenu* choices = menu.addMenu(tr("Ch&oose"));
    for (int row = 0; row < LabelTable::keyedRows; ++row) {
        choices->addAction(tr("Row %1").arg(row + 1), QKeySequence(Qt::Key_0 + LabelTable::digitOfRow(row)),
                           this, [this, row] { mDocument.setCurrentLabel(mModel->idOfRow(row)); });
    }
}

void LabelPanel::rename() {
    parentWidget()->show();
    mList->edit(mModel->index(mModel->rowOfId(mDocument.currentLabel()), LabelTable::Name));
}

void LabelPanel::recolour() {
    if (const Label* label = mDocument.findLabel(mDocument.currentLabel())) {
        const LabelId id = label->id;
        mDocument.recolourLabel(id, QColorDialog::getColor(label->colour, this, tr("Label Colour")));
    }
}

void LabelPanel::toggleHidden(LabelId id) {
    mDocument.setHidden(id, !mDocument.isHidden(id));
}

void LabelPanel::refresh() {
    mAdd->setEnabled(mDocument.canAddLabel());
    for (QAction* action : std::as_const(mCurrentLabelActions)) {
        action->setEnabled(mDocument.currentLabel() != unpainted);
    }
    const int row = mModel->rowOfId(mDocument.currentLabel());
    if (!mList->selectionModel()->isRowSelected(row)) {
        mList->selectionModel()->setCurrentIndex(mModel->index(row, LabelTable::Name),
                                                 QItemSelectionModel::ClearAndSelect |
                                                     QItemSelectionModel::Rows);
    }
}

} // namespace daub::gui
