#include "gui/panels/object_panel.h"

#include "gui/panels/object_filter_row.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/elided_label.h"
#include "gui/widgets/input_behaviour.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace daub::gui {

ObjectPanel::ObjectPanel(Document& document, LiveObjects& objects, Canvas& canvas, SolidTable* solids,
                         const Commands& commands)
    : mDocument(document), mObjects(objects), mCanvas(canvas), mSolids(solids),
      mModel(new ObjectTable(document, this)), mSummary(new ElidedLabel("objectCount")) {
    setUpTable();
    mTable->addActions(commands.edits);
    mPixelSize->setObjectName("pixelSizeButton");
    mPixelSize->setToolTip(commands.pixelSize->statusTip());
    connect(mPixelSize, &QPushButton::clicked, commands.pixelSize, &QAction::trigger);
    mPlotted->setObjectName("plotted");
    mPlotted->setAccessibleName(tr("Histogram of"));
    ignoreStrayWheel(mPlotted);

    auto* top = new QHBoxLayout;
    top->addWidget(mSummary, 1);
    top->addWidget(mPixelSize);
    auto* middle = new QHBoxLayout(mPlotRow);
    middle->setContentsMargins({});
    middle->addWidget(mPlotted, 1);
    for (QAction* edit : commands.edits) {
        middle->addWidget(makeButton(edit));
    }
    auto* bottom = new QHBoxLayout;
    for (QAction* command : commands.exports) {
        QToolButton* button = makeButton(command);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setAutoRaise(false);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        bottom->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 6);
    column->addLayout(top);
    column->addWidget(new ObjectFilterRow(document));
    column->addWidget(mTable, 1);
    column->addWidget(solids, 1);
    column->addWidget(mPlotRow);
    column->addWidget(mPlot);
    column->addLayout(bottom);

    connect(&objects, &LiveObjects::changed, this, &ObjectPanel::refresh);
    connect(solids, &SolidTable::changed, this, &ObjectPanel::refresh);
    connect(&document, &Document::turned, this, &ObjectPanel::refresh);
    connect(&document, &Document::historyChanged, this, [this] {
        const std::optional<Calibration> pixel = mDocument.pixelSize();
        mPixelSize->setText(
            pixel ? tr("1 px = %1 %2")
                        .arg(measurementText(pixel->pixelWidth), toQString(pixel->unit).replace('&', "&&"))
                  : tr("Pixel Size…"));
        fitColumns();
        mTable->viewport()->update();
    });
    connect(&objects, &LiveObjects::selectionChanged, this, &ObjectPanel::followSelection);
    connect(mPlotted, &QComboBox::activated, this, &ObjectPanel::plot);
    connect(mPlot, &DistributionPlot::picked, this,
            [this](const std::vector<int>& rows) { selectRows(rows); });
    mPixelSize->setText(tr("Pixel Size…"));
    refresh();
}

QSize ObjectPanel::sizeHint() const {
    return {fontMetrics().averageCharWidth() * 50, QWidget::sizeHint().height()};
}

void ObjectPanel::setUpTable() {
    mTable->setObjectName("objectTable");
    mTable->setAccessibleName(tr("Objects"));
    mTable->setModel(mModel);
    dressAsObjectTable(*mTable);
    mTable->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(mTable->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this](int column) {
        if (column >= ObjectTable::Area) {
            mPlotted->setCurrentIndex(column - ObjectTable::Area);
        }
        plot();
        followSelection();
    });
    connect(mTable->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (mIsSyncing) {
            return;
        }
        const QScopedValueRollback syncing(mIsSyncing, true);
        std::vector<int> rows;
        for (const QItemSelectionRange& range : mTable->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                rows.push_back(row);
            }
        }
        selectRows(rows);
        if (rows.size() == 1) {
            bringIntoSight(rows.front());
        }
    });
}

void ObjectPanel::refresh() {
    const std::shared_ptr<const MeasuredObjects>& shown = mObjects.shown();
    for (QWidget* part : std::array<QWidget*, 4>{mTable, mPlotRow, mPlot, mSolids}) {
        part->setVisible((part == mSolids) == (mDocument.volume() != nullptr));
    }
    const int scrolled = mTable->verticalScrollBar()->value();
    {
        const QScopedValueRollback syncing(mIsSyncing, true);
        mModel->display(shown);
    }
    fitColumns();
    mTable->verticalScrollBar()->setValue(scrolled);
    const auto count = static_cast<int>(shown ? shown->objects.size() : 0);
    mSummary->setText(!shown ? (mDocument.volume() ? mSolids->summary() : tr("No result yet"))
                             : (count == 1 ? tr("1 object") : tr("%L1 objects").arg(count)) +
                                   (shown->filteredOut.empty()
                                        ? QString()
                                        : tr(", %L1 left out").arg(shown->filteredOut.size())));
    const int plotted = std::max(mPlotted->currentIndex(), 0);
    mPlotted->clear();
    for (int column = ObjectTable::Area; column < mModel->columnCount(); ++column) {
        mPlotted->addItem(
            mModel->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().replace('\n', ", "));
    }
    mPlotted->setCurrentIndex(plotted < mPlotted->count() ? plotted : 0);
    plot();
}

/// Qt's own fitting leaves room for the sort arrow in every column, and so shows fewer.
void ObjectPanel::fitColumns() {
    const QFontMetrics metrics = fontMetrics();
    int longestName = 0;
    for (const LabelInfo& label : mDocument.labels()) {
        longestName = std::max(longestName, label.id == mDocument.background()
                                                ? 0
                                                : metrics.horizontalAdvance(toQString(label.name)));
    }
    for (int column = 0; column < mModel->columnCount(); ++column) {
        const int title =
            metrics.size(0, mModel->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()).width();
        const int contents =
            column == ObjectTable::Label ? std::min(longestName, 16 * metrics.averageCharWidth())
            : column == ObjectTable::Id
                ? metrics.horizontalAdvance(QString::number(mModel->highestId()))
                : metrics.horizontalAdvance(column == ObjectTable::Area ? "0,000,000" : "000.0");
        mTable->setColumnWidth(column, std::max(title + 2 * metrics.averageCharWidth(), contents) + 10);
    }
}

void ObjectPanel::plot() {
    std::vector<double> values(mModel->rowCount());
    for (int row = 0; row < std::ssize(values); ++row) {
        values[row] = mModel->valueOf(row, ObjectTable::Area + mPlotted->currentIndex());
    }
    mPlot->display(std::move(values));
}

void ObjectPanel::followSelection() {
    if (mIsSyncing) {
        return;
    }
    const QScopedValueRollback syncing(mIsSyncing, true);
    const auto isSelected = [this](int row) {
        return row < mModel->rowCount() && mObjects.selection().contains(mModel->objectOfRow(row).id);
    };
    QItemSelection rows;
    for (int row = 0; row < mModel->rowCount(); ++row) {
        if (const int first = row; isSelected(row)) {
            while (isSelected(row + 1)) {
                ++row;
            }
            rows.select(mModel->index(first, 0), mModel->index(row, mModel->columnCount() - 1));
        }
    }
    mTable->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty()) {
        const int across = mTable->horizontalScrollBar()->value();
        mTable->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        mTable->scrollTo(rows.front().topLeft());
        mTable->horizontalScrollBar()->setValue(across);
    }
}

void ObjectPanel::selectRows(const std::vector<int>& rows) {
    LiveObjects::Selection selection;
    for (const int row : rows) {
        selection.insert(mModel->objectOfRow(row).id);
    }
    mObjects.select(std::move(selection));
}

void ObjectPanel::bringIntoSight(int row) {
    const Rect box = boxOf(mModel->objectOfRow(row).runs);
    const QPointF middle = mCanvas.view().toWidget({box.x + box.width / 2.0, box.y + box.height / 2.0});
    if (const QRectF sight = mCanvas.rect(); !sight.contains(middle)) {
        mCanvas.panBy(sight.center() - middle);
    }
}

} // namespace daub::gui
