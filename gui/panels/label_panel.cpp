#include "gui/panels/label_panel.h"

#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QScopeGuard>
#include <QStyledItemDelegate>

#include <algorithm>

namespace daub::gui {
namespace {

/// Roomy rows, whose swatches keep their true colour when selected, and have a rim to part them from any
/// ground.
class LabelRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 10});
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.column() == LabelTable::Colour) {
            const QRect swatch =
                QStyle::alignedRect(option.direction, Qt::AlignCenter, option.decorationSize, option.rect);
            painter->fillRect(swatch, option.palette.placeholderText());
            painter->fillRect(swatch.adjusted(1, 1, -1, -1), index.data(Qt::DecorationRole).value<QColor>());
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->state.setFlag(QStyle::State_HasFocus, false);
        if (index.column() == LabelTable::Colour) {
            option->icon = {};
        }
    }
};

} // namespace

LabelPanel::LabelPanel(Document& document, QMenu& menu)
    : mDocument(document), mWindow(menu.parentWidget()), mModel(new LabelTable(document, this)),
      mAdd(addCommand(menu, this, {"addLabel", tr("&Add Label"), {Qt::Key_N}, "add"},
                      [this] { mDocument.addLabel(); })) {
    QAction* renaming =
        addCommand(menu, this, {"renameLabel", tr("&Rename"), {Qt::Key_F2}, "rename"}, &LabelPanel::rename);
    QAction* recolouring =
        addCommand(menu, this, {"recolourLabel", tr("Re&colour…"), {}, "colour"}, &LabelPanel::recolour);
    QAction* hiding = addCommand(menu, this, {"hideLabel", tr("&Hide or Show"), {Qt::Key_H}, "shown"},
                                 [this] { toggleHidden(mDocument.currentLabel()); });
    QAction* deleting = addCommand(menu, this,
                                   {"deleteLabel",
                                    tr("&Delete Label"),
                                    {},
                                    "delete",
                                    tr("Deletes the label and its strokes; Undo brings them back")},
                                   &LabelPanel::deleteCurrent);
    mCurrentLabelActions = {renaming, recolouring, hiding, deleting};
    menu.addSeparator();
    addChoiceActions(menu);
    menu.addSeparator();
    mIsBackground =
        addCommand(menu, this,
                   {"backgroundLabel",
                    tr("Is the &Background"),
                    {},
                    {},
                    tr("The background is not tinted, makes no objects and is cut away")},
                   [this](bool is) { mDocument.setBackground(is ? mDocument.currentLabel() : unpainted); });
    mIsBackground->setCheckable(true);
    mIsSplit = addCommand(
        menu, this,
        {"splitLabel",
         tr("&Separate Objects"),
         {},
         {},
         tr("Divides this label's regions where things of one size touch, such as cells or grains")},
        [this](bool is) {
            Parameters parameters = mDocument.parameters();
            parameters.objects.split[mDocument.currentLabel()] = is;
            mDocument.setParameters(parameters);
        });
    mIsSplit->setCheckable(true);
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
    auto* ticks = new QHBoxLayout;
    ticks->addWidget(makeTick(mIsBackground, tr("Background")));
    ticks->addWidget(makeTick(mIsSplit, tr("Separate objects")), 1);
    column->addLayout(ticks);
    column->addLayout(buttons);
    connect(&document, &Document::parametersChanged, this, &LabelPanel::refresh);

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
    header->resizeSection(LabelTable::Count, header->sectionSizeHint(LabelTable::Count));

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
        addCommand(menu, this, spec, [this, rows] {
            mDocument.setCurrentLabel(mModel->idOfRow(mModel->rowOfId(mDocument.currentLabel()) + rows));
        });
    };
    addMove({"previousLabel", tr("&Previous Label"), {Qt::Key_Comma}}, -1);
    addMove({"nextLabel", tr("&Next Label"), {Qt::Key_Period}}, 1);

    QMenu* choices = menu.addMenu(tr("Ch&oose a Label"));
    for (int row = 0; row < LabelTable::keyedRows; ++row) {
        const int digit = LabelTable::digitOfRow(row);
        choices->addAction(digit == 0 ? tr("Row 1&0") : tr("Row &%1").arg(digit),
                           QKeySequence(Qt::Key_0 + digit), this,
                           [this, row] { mDocument.setCurrentLabel(mModel->idOfRow(row)); });
    }
}

void LabelPanel::rename() {
    parentWidget()->show();
    mList->edit(mModel->index(mModel->rowOfId(mDocument.currentLabel()), LabelTable::Name));
}

void LabelPanel::recolour() {
    if (const LabelInfo* label = mDocument.findLabel(mDocument.currentLabel())) {
        const LabelId id = label->id;
        mDocument.recolourLabel(id,
                                QColorDialog::getColor(toQColor(label->colour), this, tr("Label Colour")));
    }
}

bool LabelPanel::mayDelete(const LabelInfo& label) {
    int others = 0;
    for (std::size_t index = 0; index < mDocument.count(); ++index) {
        const bool hasIt = std::ranges::binary_search(mDocument.labelsPaintedOn(index), label.id) ||
                           std::ranges::binary_search(mDocument.entry(index).frozen.labels(), label.id) ||
                           std::ranges::binary_search(mDocument.entry(index).imported.labels(), label.id);
        others += index != mDocument.shown() && hasIt ? 1 : 0;
    }
    if (others == 0) {
        return true;
    }
    PlainMessage question(
        *mWindow, QMessageBox::Warning, tr("Delete Label"),
        tr("Delete “%1” and its strokes on every image?\n\nOther images that have it: %2\n"
           "Any of them that is done is taken up again.\nUndo brings it all back, until you go to "
           "another image.")
            .arg(toQString(label.name), QString::number(others)),
        QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
    question.button(QMessageBox::Yes)->setText(tr("&Delete"));
    return question.exec() == QMessageBox::Yes;
}

void LabelPanel::deleteCurrent() {
    const LabelId id = mDocument.currentLabel();
    if (const LabelInfo* label = mDocument.findLabel(id); label && mayDelete(*label)) {
        QGuiApplication::setOverrideCursor(Qt::WaitCursor);
        const QScopeGuard restoring(QGuiApplication::restoreOverrideCursor);
        mDocument.deleteLabel(id);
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
    mIsBackground->setEnabled(mDocument.currentLabel() != unpainted);
    mIsBackground->setChecked(mIsBackground->isEnabled() &&
                              mDocument.currentLabel() == mDocument.background());
    const bool hasObjects = mIsBackground->isEnabled() && !mIsBackground->isChecked();
    mIsSplit->setChecked(hasObjects && mDocument.parameters().objects.split[mDocument.currentLabel()]);
    mIsSplit->setEnabled(hasObjects && (!mDocument.volume() || mIsSplit->isChecked()));
    const int row = mModel->rowOfId(mDocument.currentLabel());
    if (!mList->selectionModel()->isRowSelected(row)) {
        mList->selectionModel()->setCurrentIndex(mModel->index(row, LabelTable::Name),
                                                 QItemSelectionModel::ClearAndSelect |
                                                     QItemSelectionModel::Rows);
    }
}

} // namespace daub::gui
