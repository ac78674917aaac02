#pragma once

#include "gui/document/document.h"
#include "gui/tasks/measured_objects.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace daub::gui {

/// A document's labels as rows, with the area and the number of objects that each has in the result.
class LabelTable : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Visibility, Colour, Name, Key, Area, Count, ColumnCount };

    /// The first rows have the digit keys 1 to 9, then 0.
    static constexpr int keyedRows = 10;
    static constexpr int digitOfRow(int row) { return (row + 1) % keyedRows; }

    LabelTable(Document& document, QObject* parent);

    void setAreas(const LabelAreas& areas);
    /// They may be null.
    void setObjects(std::shared_ptr<const MeasuredObjects> objects);
    /// `unpainted` if there is no such row.
    LabelId idOfRow(int row) const;
    int rowOfId(LabelId id) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void sync();
    std::uint64_t areaOf(LabelId id) const;
    QVariant textOf(const LabelInfo& label, const QModelIndex& index) const;
    QVariant toolTipOf(const LabelInfo& label, int column) const;

    Document& mDocument;
    std::vector<LabelInfo> mRows; // a copy, because views must be told before the number of rows changes
    LabelAreas mAreas{};
    std::shared_ptr<const MeasuredObjects> mObjects;
    QIcon mShownIcon;
    QIcon mHiddenIcon;
};

} // namespace daub::gui
