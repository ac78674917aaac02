#include "gui/panels/object_table.h"

#include "gui/text.h"

#include <QHeaderView>
#include <QtMath>

#include <algorithm>
#include <numeric>

namespace daub::gui {

void dressAsObjectTable(QTableView& view) {
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.setTabKeyNavigation(false);
    view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.verticalHeader()->hide();
    view.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view.verticalHeader()->setDefaultSectionSize(view.fontMetrics().height() + 4);
    view.horizontalHeader()->setHighlightSections(false);
    view.horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    view.setSortingEnabled(true);
    view.setCornerButtonEnabled(false);
}

QString measurementText(double value) {
    return std::abs(value) >= 1000 ? QLocale().toString(value, 'f', 0) : QLocale().toString(value, 'g', 4);
}

void ObjectTable::display(std::shared_ptr<const MeasuredObjects> objects) {
    beginResetModel();
    mObjects = std::move(objects);
    mChannels = mDocument.image() ? mDocument.image()->channels() : 1;
    mOrder.resize(mObjects ? mObjects->objects.size() : 0);
    std::iota(mOrder.begin(), mOrder.end(), 0);
    const int column = mSortColumn < columnCount() ? mSortColumn : Id;
    const double sign = mSortOrder == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(mOrder, {}, [&](std::size_t object) { return sign * value(object, column); });
    endResetModel();
}

void ObjectTable::sort(int column, Qt::SortOrder order) {
    mSortColumn = std::max(column, 0);
    mSortOrder = order;
    display(mObjects);
}

int ObjectTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(mOrder.size());
}

int ObjectTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FirstMean + mChannels;
}

double ObjectTable::value(std::size_t object, int column) const {
    const Measurements& measured = mObjects->measurements[object];
    const Shape& shape = measured.calibrated;
    const std::array<double, FirstMean> values{1.0 * mObjects->objects[object].id,
                                               1.0 * mObjects->objects[object].label,
                                               shape.area,
                                               shape.diameter,
                                               shape.majorAxis,
                                               shape.minorAxis,
                                               qRadiansToDegrees(shape.orientation),
                                               shape.circularity,
                                               shape.perimeter,
                                               measured.touchesEdge ? 1.0 : 0.0};
    return column < FirstMean ? values[column] : measured.means[column - FirstMean];
}

QString ObjectTable::textOf(int row, int column) const {
    const Object& object = objectOfRow(row);
    switch (column) {
    case Id:
        return QString::number(object.id);
    case Label:
        return mDocument.findLabel(object.label) ? toQString(mDocument.findLabel(object.label)->name)
                                                 : QString();
    case Edge:
        return valueOf(row, column) > 0 ? tr("yes") : tr("no");
    default:
        return measurementText(valueOf(row, column));
    }
}

QVariant ObjectTable::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (index.column() == Label ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }
    return role == Qt::DisplayRole ? textOf(index.row(), index.column()) : QVariant();
}

QVariant ObjectTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString unit = mObjects && mObjects->pixelSize ? toQString(mObjects->pixelSize->unit) : tr("px");
    const std::array<std::pair<QString, QString>, FirstMean + 1> headers{{
        {tr("Id"), tr("It stays the same through later edits, and exports have it")},
        {tr("Label"), {}},
        {tr("Area\n%1").arg(unit + "²"), {}},
        {tr("Diameter\n%1").arg(unit), tr("Of the disc with the same area")},
        {tr("Major axis\n%1").arg(unit), tr("Of the ellipse with the same second moments")},
        {tr("Minor axis\n%1").arg(unit), tr("Of the ellipse with the same second moments")},
        {tr("Orientation\n°"), tr("Of the major axis, anticlockwise from the vertical")},
        {tr("Circularity"), tr("1 for a disc, and less for anything long or ragged")},
        {tr("Perimeter\n%1").arg(unit), {}},
        {tr("At edge"), tr("Whether it touches the edge of the image")},
        {mChannels == 1 ? tr("Mean") : tr("Mean %1").arg(section - FirstMean + 1),
         tr("Of a channel's stored values")},
    }};
    const auto& [title, help] = headers[std::min<int>(section, FirstMean)];
    return role == Qt::DisplayRole ? title : help;
}

} // namespace daub::gui
