#pragma once

#include "gui/tasks/live_objects.h"

#include <QAbstractTableModel>
#include <QTableView>

#include <functional>

namespace daub::gui {

/// The measured objects as rows, in the order that the user has chosen.
class ObjectTable : public QAbstractTableModel {
    Q_OBJECT

public:
    /// One for each channel's mean follows.
    enum Column {
        Id,
        Label,
        Area,
        Diameter,
        MajorAxis,
        MinorAxis,
        Orientation,
        Circularity,
        Perimeter,
        Edge,
        FirstMean
    };

    ObjectTable(const Document& document, QObject* parent)
        : QAbstractTableModel(parent), mDocument(document) {}

    /// It may be null.
    void display(std::shared_ptr<const MeasuredObjects> objects);
    const Object& objectOfRow(int row) const { return mObjects->objects[mOrder[row]]; }
    ObjectId highestId() const { return mOrder.empty() ? 0 : mObjects->objects.back().id; }
    double valueOf(int row, int column) const { return value(mOrder[row], column); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    double value(std::size_t object, int column) const;
    QString textOf(int row, int column) const;

    const Document& mDocument;
    std::shared_ptr<const MeasuredObjects> mObjects;
    std::vector<std::size_t> mOrder;
    int mChannels = 1;
    int mSortColumn = Id;
    Qt::SortOrder mSortOrder = Qt::AscendingOrder;
};

/// Dense rows that are sorted by their first column. Call it once the view has its model.
void dressAsObjectTable(QTableView& view);

/// To about four digits, and without an exponent unless it is tiny.
QString measurementText(double value);

} // namespace daub::gui
