#pragma once

#include "gui/canvas/canvas.h"
#include "gui/panels/distribution_plot.h"
#include "gui/panels/object_table.h"
#include "gui/volume/solid_table.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace daub::gui {

/// The result in numbers: the table of objects, whose selection is the canvas's, its filter, a histogram, and
/// the ways out.
class ObjectPanel : public QWidget {
    Q_OBJECT

public:
    struct Commands {
        QAction* pixelSize;
        QList<QAction*> edits;
        QList<QAction*> exports;
    };

    /// It takes over `solids`, which stands in for its table while a volume is shown.
    ObjectPanel(Document& document, LiveObjects& objects, Canvas& canvas, SolidTable* solids,
                const Commands& commands);

    QSize sizeHint() const override;

private:
    void setUpTable();
    void refresh();
    void fitColumns();
    void plot();
    void followSelection();
    void selectRows(const std::vector<int>& rows);
    void bringIntoSight(int row);

    Document& mDocument;
    LiveObjects& mObjects;
    Canvas& mCanvas;
    SolidTable* mSolids;
    ObjectTable* mModel;
    QTableView* mTable = new QTableView;
    QLabel* mSummary;
    QPushButton* mPixelSize = new QPushButton;
    QWidget* mPlotRow = new QWidget;
    QComboBox* mPlotted = new QComboBox;
    DistributionPlot* mPlot = new DistributionPlot;
    bool mIsSyncing = false; ///< While either selection is made to follow the other.
};

} // namespace daub::gui
