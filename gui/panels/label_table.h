#pragma once

#include "gui/document/document.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace daub::gui {

/// A document's labels as rows, with the area that each has in the result.
class LabelTable : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Visibility, Colour, Name, Key, Area, ColumnCount };

    /// The first rows have the digit keys 1 to 9, then 0.
    static constexpr int keyedRows = 10;
    static constexpr int digitOfRow(int row) { return (row + 1) % keyedRows; }

    LabelTable(Document& document, QObject* parent);

    void setAreas(const LabelAreas& areas);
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
    QVariant textOf(const LabelInfo& label, const QModelIndex& index) const;
    QVariant toolTipOf(const LabelInfo& label, int column) const;

    Document& mDocument;
    std::vector<LabelInfo> mRows; // a copy, because views must be told before the number of rows changes
    LabelAreas mAreas{};
    QIcon mShownIcon;
    QIcon mHiddenIcon;
};

} // namespace daub::gui
