#include "gui/volume/solid_table.h"

#include "gui/panels/object_table.h"
#include "gui/text.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>

namespace daub::gui {
namespace {

/// Beyond this, measuring after every stroke would take too much time and memory.
bool isMeasuredLive(const Volume& volume) {
    constexpr std::size_t mostValues = 1 << 26;
    return isKeptWhole(volume) && voxelsIn(volume.layout().extent) * volume.layout().channels <= mostValues;
}

} // namespace

class SolidTable::Rows : public QAbstractTableModel {
public:
    /// One for each channel's mean follows.
    enum Column { Id, Label, Size, Surface, FirstMean };

    Rows(const Document& document, QObject* parent) : QAbstractTableModel(parent), mDocument(document) {}

    void display(std::vector<Solid> solids) {
        beginResetModel();
        mSolids = std::move(solids);
        mLayout = mDocument.volume() ? mDocument.volume()->layout() : ImageLayout();
        endResetModel();
    }

    const Solid& solidAt(int row) const { return mSolids[row]; }
    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(mSolids.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : FirstMean + mLayout.channels;
    }

    /// Rows are sorted by the user role.
    QVariant data(const QModelIndex& index, int role) const override {
        const Solid& solid = mSolids[index.row()];
        const auto [x, y, z] = mLayout.spacing.value_or(Spacing()).sides;
        const std::array values{1.0 * solid.id, 1.0 * solid.label,
                                static_cast<double>(solid.voxels) * x * y * z, solid.surface};
        const double value =
            index.column() < FirstMean ? values[index.column()] : solid.means[index.column() - FirstMean];
        if (role == Qt::TextAlignmentRole) {
            return (Qt::AlignVCenter | (index.column() == Label ? Qt::AlignLeft : Qt::AlignRight)).toInt();
        }
        if (role != Qt::DisplayRole) {
            return role == Qt::UserRole ? value : QVariant();
        }
        const LabelInfo* label = mDocument.findLabel(solid.label);
        return index.column() == Id                          ? QString::number(solid.id)
               : index.column() == Label && label != nullptr ? toQString(label->name)
                                                             : measurementText(value);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const QString unit = toQString(mLayout.spacing.value_or(Spacing()).unit);
        const auto withUnit = [&](const QString& title, const QString& power) {
            return unit.isEmpty() ? title : title + '\n' + unit + power;
        };
        const std::array titles{
            SolidTable::tr("Id"), SolidTable::tr("Label"), withUnit(SolidTable::tr("Volume"), "³"),
            withUnit(SolidTable::tr("Surface"), "²"),
            mLayout.channels == 1 ? SolidTable::tr("Mean")
                                  : SolidTable::tr("Mean %1").arg(section - FirstMean + 1)};
        return orientation == Qt::Horizontal && role == Qt::DisplayRole
                   ? titles[std::min<int>(section, FirstMean)]
                   : QVariant();
    }

private:
    const Document& mDocument;
    std::vector<Solid> mSolids;
    ImageLayout mLayout{};
};

SolidTable::SolidTable(const Document& document, const Worker& worker, SectionNavigator& navigator)
    : mDocument(document), mRows(new Rows(document, this)) {
    setObjectName("solidTable");
    setAccessibleName(tr("Objects of the volume"));
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(mRows);
    sorted->setSortRole(Qt::UserRole);
    setModel(sorted);
    dressAsObjectTable(*this);
    setSelectionMode(SingleSelection);

    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, sorted, &navigator](const QModelIndex& index) {
                if (index.isValid()) {
                    const auto [x, y, z] = mRows->solidAt(sorted->mapToSource(index).row()).centroid;
                    navigator.goTo({qRound(x), qRound(y), qRound(z)}, navigator.frame());
                }
            });
    connect(&worker, &Worker::updated, this, [this](const Update& update) {
        if (!update.working && update.whole != mLabels && update.image.lock() == mDocument.image()) {
            mLabels = update.whole;
            measure();
        }
    });
    connect(&document, &Document::turned, this, [this] {
        mLabels.reset();
        measure();
    });
    connect(&document, &Document::settingsEdited, this, &SolidTable::measure);
}

QString SolidTable::summary() const {
    const int count = mRows->rowCount({});
    return mDocument.volume() && !isMeasuredLive(*mDocument.volume()) ? tr("Table… measures them")
           : !mLabels                                                 ? tr("No result yet")
           : count == 1                                               ? tr("1 object")
                                                                      : tr("%L1 objects").arg(count);
}

void SolidTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    measure();
}

void SolidTable::measure() {
    const std::shared_ptr<const Volume>& volume = mDocument.volume();
    if (!mLabels || !volume || !isVisible() || !isMeasuredLive(*volume)) {
        mTask.cancel();
        display({});
        return;
    }
    mTask.start(
        [volume, labels = mLabels, background = mDocument.background(),
         filter = mDocument.parameters().objects.filter](const Monitor& monitor) {
            ImageLayout layout = volume->layout();
            layout.frames = 1;
            Solids solids = findSolids(labels->labels, layout, background, filter);
            monitor(0.5);
            measureSolids(solids, Volume(layout, volume->read(labels->region)));
            return std::move(solids.list);
        },
        std::bind_front(&SolidTable::display, this),
        [this](const QString& /*cause*/) {
            mLabels.reset();
            display({});
        });
}

void SolidTable::display(std::vector<Solid> solids) {
    mRows->display(std::move(solids));
    resizeColumnsToContents();
    emit changed();
}

} // namespace daub::gui
