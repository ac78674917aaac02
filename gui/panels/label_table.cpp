#include "gui/panels/label_table.h"

#include "gui/text.h"
#include "gui/widgets/icons.h"

#include <QGuiApplication>
#include <QPalette>

#include <algorithm>

namespace daub::gui {

LabelTable::LabelTable(Document& document, QObject* parent)
    : QAbstractTableModel(parent), mDocument(document), mRows(document.labels()),
      mShownIcon(lineIcon("shown")), mHiddenIcon(lineIcon("hidden")) {
    connect(&document, &Document::labelsChanged, this, &LabelTable::sync);
    connect(&document, &Document::pictureChanged, this, [this] { setAreas({}); });
}

void LabelTable::setAreas(const LabelAreas& areas) {
    mAreas = areas;
    if (!mRows.empty()) {
        emit dataChanged(index(0, Area), index(rowCount() - 1, Count));
    }
}

void LabelTable::setObjects(std::shared_ptr<const MeasuredObjects> objects) {
    mObjects = std::move(objects);
    setAreas(mAreas);
}

std::uint64_t LabelTable::areaOf(LabelId id) const {
    return std::max<std::int64_t>(
        static_cast<std::int64_t>(mAreas[id]) + (mObjects ? mObjects->areaChanges[id] : 0), 0);
}

LabelId LabelTable::idOfRow(int row) const {
    return row >= 0 && row < rowCount() ? mRows[row].id : unpainted;
}

int LabelTable::rowOfId(LabelId id) const {
    return static_cast<int>(std::ranges::find(mRows, id, &LabelInfo::id) - mRows.begin());
}

int LabelTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(mRows.size());
}

int LabelTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LabelTable::data(const QModelIndex& index, int role) const {
    const LabelInfo& label = mRows[index.row()];
    const bool hidden = mDocument.isHidden(label.id);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return textOf(label, index);
    case Qt::ToolTipRole:
        return toolTipOf(label, index.column());
    case Qt::AccessibleTextRole:
        if (index.column() == Visibility) {
            return hidden ? tr("Hidden") : tr("Shown");
        }
        return index.column() == Colour ? toQColor(label.colour).name() : textOf(label, index);
    case Qt::DecorationRole:
        if (index.column() == Visibility) {
            return hidden ? mHiddenIcon : mShownIcon;
        }
        return index.column() == Colour ? toQColor(label.colour) : QVariant();
    case Qt::ForegroundRole:
        return hidden || index.column() == Key ? QGuiApplication::palette().placeholderText() : QVariant();
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (index.column() >= Area ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    default:
        return {};
    }
}

QVariant LabelTable::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole && section >= Area) {
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    }
    if (role == Qt::AccessibleTextRole && section < Name) {
        return section == Visibility ? tr("Visibility") : tr("Colour");
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{{}, {}, tr("Name"), tr("Key"), tr("Area"), tr("Count")}.value(section);
}

Qt::ItemFlags LabelTable::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() == Name);
}

bool LabelTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (index.column() != Name || role != Qt::EditRole) {
        return false;
    }
    mDocument.renameLabel(idOfRow(index.row()), value.toString());
    return true;
}

void LabelTable::sync() {
    if (std::ranges::equal(mRows, mDocument.labels(), {}, &LabelInfo::id, &LabelInfo::id)) {
        mRows = mDocument.labels();
        if (!mRows.empty()) {
            emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
        }
    } else {
        beginResetModel();
        mRows = mDocument.labels();
        endResetModel();
    }
}

QVariant LabelTable::textOf(const LabelInfo& label, const QModelIndex& index) const {
    if (index.column() == Name) {
        return toQString(label.name);
    }
    if (index.column() == Key && index.row() < keyedRows) {
        return digitOfRow(index.row());
    }
    if (index.column() == Area && mAreas[label.id] > 0) {
        const double share =
            static_cast<double>(areaOf(label.id)) / static_cast<double>(mDocument.scribbles().size().area());
        return tr("%L1%").arg(100 * share, 0, 'f', 1);
    }
    if (index.column() == Count && mObjects) {
        return label.id == mDocument.background()
                   ? "–"
                   : QLocale().toString(std::ranges::count(mObjects->objects, label.id, &Object::label));
    }
    return {};
}

QVariant LabelTable::toolTipOf(const LabelInfo& label, int column) const {
    switch (column) {
    case Visibility:
        return tr("Show or hide; the result is the same either way");
    case Colour:
        return tr("Double-click to recolour");
    case Area:
        return tr("%L1 pixels").arg(areaOf(label.id));
    case Count:
        return tr("How many objects it has; the background has none");
    default:
        return plainToolTip(toQString(label.name) + '\n' + tr("Exported as value %1").arg(label.id));
    }
}

} // namespace daub::gui
