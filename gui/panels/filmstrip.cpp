#include "gui/panels/filmstrip.h"

#include "gui/shell/theme/theme.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/dialog_parts.h"
#include "gui/widgets/elided_label.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace daub::gui {
namespace {

/// A thumbnail over its name, with its state as a word on a coloured tag.
class FrameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static QSize frameSize(const QFontMetrics& metrics) {
        return ImageList::thumbnailSize + QSize(2 * margin, 2 * margin + metrics.height());
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return frameSize(option.fontMetrics);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        if (selected) {
            painter->fillRect(option.rect, option.palette.highlight());
        }
        const QRect frame(option.rect.topLeft() + QPoint(margin, margin), ImageList::thumbnailSize);
        const auto picture = index.data(Qt::DecorationRole).value<QImage>();
        painter->fillRect(frame, option.palette.brush(surroundRole));
        const QRect place = QStyle::alignedRect(option.direction, Qt::AlignCenter,
                                                picture.deviceIndependentSize().toSize(), frame);
        painter->drawImage(place.topLeft(), picture);
        painter->save();
        painter->setOpacity(0.55);
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(place, index.data(ImageList::resultRole).value<QImage>());
        painter->restore();

        const QFontMetrics& metrics = option.fontMetrics;
        painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(option.rect.adjusted(0, 0, 0, -margin / 2), Qt::AlignHCenter | Qt::AlignBottom,
                          metrics.elidedText(index.data().toString(), Qt::ElideLeft, frame.width()));

        const auto state = static_cast<ImageState>(index.data(ImageList::stateRole).toInt());
        if (state != ImageState::Untouched) {
            const QString word = ImageList::nameOf(state);
            const QRect tag(frame.topLeft(),
                            QSize(metrics.horizontalAdvance(word) + 2 * margin, metrics.height()));
            painter->fillRect(tag, QColor(state == ImageState::Done      ? 0x007a59
                                          : state == ImageState::Painted ? 0x0072b2
                                                                         : 0xb34700));
            painter->setPen(Qt::white);
            painter->drawText(tag, Qt::AlignCenter, word);
        }
    }

private:
    static constexpr int margin = 4;
};

} // namespace

Filmstrip::Filmstrip(Document& document, Navigator& navigator, FolderDoubts& doubts,
                     ResultThumbnails& results, QMenu& menu)
    : QDockWidget(tr("Images")), mDocument(document), mNavigator(navigator), mDoubts(doubts),
      mImages(document, results), mCount(new ElidedLabel("imageCount")) {
    setObjectName("filmstrip");
    toggleViewAction()->setText(tr("&Images"));
    setAllowedAreas(Qt::TopDockWidgetArea | Qt::BottomDockWidgetArea);
    setFeatures(DockWidgetMovable | DockWidgetClosable);
    addCommands(menu);
    setUpList();
    setUpTitle();

    connect(&document, &Document::currentChanged, this, &Filmstrip::followCurrent);
    connect(&mImages, &ImageList::dataChanged, this, &Filmstrip::refresh);
    connect(&doubts, &FolderDoubts::surveyed, this, [this] {
        if (std::exchange(mAwaitsDoubts, false)) {
            mOrder.sort(0, Qt::DescendingOrder);
            mList->scrollTo(mOrder.index(0, 0));
            refresh();
        }
    });
    connect(&mOrder, &ImageList::modelReset, this, [this] {
        mByDoubt->setChecked(false);
        sortByDoubt(false);
        showIfNeeded();
        followCurrent();
    });
    refresh();
}

void Filmstrip::showIfNeeded() {
    setVisible(mDocument.count() > 1);
    toggleViewAction()->setEnabled(mDocument.count() > 1);
}

void Filmstrip::addCommands(QMenu& menu) {
    mPrevious = addCommand(menu, this,
                           {"previousImage", tr("&Previous Image"), {Qt::Key_A, Qt::Key_PageUp}, "previous"},
                           [this] { mNavigator.goTo(imageAt(currentPlace() - 1)); });
    mNext = addCommand(menu, this, {"nextImage", tr("&Next Image"), {Qt::Key_D, Qt::Key_PageDown}, "next"},
                       [this] { mNavigator.goTo(imageAt(currentPlace() + 1)); });
    mUnfinished = addCommand(menu, this,
                             {"nextUnfinished",
                              tr("Next &Unfinished"),
                              {Qt::Key_U},
                              {},
                              tr("Goes to the next image that is not marked as done")},
                             &Filmstrip::goToUnfinished);
    mNeediest =
        addCommand(menu, this,
                   {"neediestImage",
                    tr("Most &Doubtful Image"),
                    {Qt::SHIFT | Qt::Key_W},
                    {},
                    tr("Goes to the image that is least like the painted ones, and so most needs a stroke")},
                   [this] { mDoubts.findNeediest(); });
    mByDoubt = addCommand(
        menu, this,
        {"sortByDoubt",
         tr("&Sort by Doubt"),
         {},
         {},
         tr("Puts first the images that are least like the painted ones, and last those that are done")},
        &Filmstrip::sortByDoubt);
    mByDoubt->setCheckable(true);
    menu.addSeparator();
    mDone = addCommand(menu, this,
                       {"markDone",
                        tr("&Mark as Done"),
                        {Qt::Key_M},
                        {},
                        tr("Keeps this image's result as it is, and has U pass over it")},
                       [this](bool done) {
                           if (done) {
                               mDocument.setDone(mDocument.current(), true);
                           } else {
                               mDocument.takeUpAgain(mDocument.current());
                           }
                       });
    mKeepsModel = addCommand(menu, this,
                             {"keepModel",
                              tr("&Keep Using Other Images' Strokes"),
                              {Qt::Key_K},
                              {},
                              tr("Strokes here correct what the other images teach, rather than replace it")},
                             [this](bool keeps) { mDocument.setKeepsModel(mDocument.current(), keeps); });
    addCommand(menu, this,
               {"reviewImports",
                tr("Review the &Imports"),
                {},
                {},
                tr("Unmarks the imported images that nobody has corrected; their results stay")},
               [this] {
                   for (std::size_t index = 0; index < mDocument.count(); ++index) {
                       if (const io::ProjectImage& image = mDocument.entry(index);
                           image.done && !image.imported.empty() && image.frozen == image.imported) {
                           mDocument.setDone(index, false);
                       }
                   }
               });
    mDone->setCheckable(true);
    mKeepsModel->setCheckable(true);
    menu.addSeparator();
    mRemove = addCommand(menu, this,
                         {"removeImage",
                          tr("&Remove from Project"),
                          {},
                          {},
                          tr("Takes this image and its strokes out of the project; its file stays")},
                         &Filmstrip::removeCurrent);
}

void Filmstrip::setUpList() {
    mList->setObjectName("imageList");
    mList->setAccessibleName(tr("Images"));
    // Images that moved while the user goes through them would be missed.
    mOrder.setDynamicSortFilter(false);
    mOrder.setSortRole(ImageList::doubtRole);
    mOrder.setSourceModel(&mImages);
    mList->setModel(&mOrder);
    mList->setItemDelegate(new FrameDelegate(mList));
    mList->setFlow(QListView::LeftToRight);
    mList->setHorizontalScrollMode(QListView::ScrollPerPixel);
    mList->setUniformItemSizes(true);
    mList->setFrameShape(QFrame::NoFrame);
    mList->setFocusPolicy(Qt::NoFocus);
    mList->setAutoScroll(false); // or a click near the edge would slide another image under the button
    mList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    mList->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    mList->setFixedHeight(FrameDelegate::frameSize(fontMetrics()).height() +
                          mList->horizontalScrollBar()->sizeHint().height());
    setWidget(mList);
    connect(mList->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& chosen) { mNavigator.goTo(imageAt(chosen.row())); });
}

void Filmstrip::setUpTitle() {
    auto* title = new QWidget;
    auto* row = new QHBoxLayout(title);
    row->setContentsMargins(2, 0, 6, 0);
    row->addWidget(makeButton(mPrevious));
    row->addWidget(makeButton(mNext));
    row->addWidget(mCount, 1);
    row->addWidget(makeTick(mByDoubt, tr("Sort by doubt")));
    row->addWidget(makeTick(mKeepsModel, tr("Keep using other images' strokes (K)")));
    row->addWidget(makeTick(mDone, tr("Done (M)")));
    setTitleBarWidget(title);
}

int Filmstrip::currentPlace() const {
    return mOrder.mapFromSource(mImages.index(static_cast<int>(mDocument.current()))).row();
}

std::size_t Filmstrip::imageAt(int place) const {
    const QModelIndex image = mOrder.mapToSource(mOrder.index(place, 0));
    return image.isValid() ? image.row() : mDocument.current();
}

void Filmstrip::sortByDoubt(bool byDoubt) {
    mOrder.sort(-1);
    mAwaitsDoubts = byDoubt;
    if (byDoubt) {
        mDoubts.survey();
    }
    refresh();
}

void Filmstrip::goToUnfinished() {
    for (std::size_t step = 1; step < mDocument.count(); ++step) {
        if (const std::size_t index = imageAt(static_cast<int>((currentPlace() + step) % mDocument.count()));
            !mDocument.entry(index).done) {
            mNavigator.goTo(index);
            return;
        }
    }
}

void Filmstrip::removeCurrent() {
    const io::ProjectImage entry = mDocument.entry(mDocument.current());
    if (entry.embedded || !entry.frozen.empty() || !entry.imported.empty() || !entry.retouch.empty() ||
        !mDocument.labelsPaintedOn(mDocument.current()).empty()) {
        const QString loss =
            entry.embedded ? tr("It has no file of its own, so it is lost with its strokes.")
                           : tr("The work on it is lost, and Undo cannot bring it back. Its file stays.");
        PlainMessage question(*window(), QMessageBox::Warning, tr("Remove Image"),
                              tr("Remove %1 from the project?\n\n%2").arg(titleOf(entry), loss),
                              QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
        question.button(QMessageBox::Yes)->setText(tr("&Remove"));
        // Another project may finish opening behind the question.
        connect(&mDocument, &Document::replaced, &question, &QDialog::reject);
        if (question.exec() != QMessageBox::Yes) {
            return;
        }
    }
    mNavigator.removeCurrent();
}

void Filmstrip::followCurrent() {
    const QModelIndex current = mOrder.index(currentPlace(), 0);
    if (mList->currentIndex() != current) {
        mList->setCurrentIndex(current);
        // Queued, because a list that has just been shown does not have its width yet.
        QMetaObject::invokeMethod(
            this, [this] { mList->scrollTo(mList->currentIndex(), QListView::PositionAtCenter); },
            Qt::QueuedConnection);
    }
    refresh();
}

void Filmstrip::refresh() {
    const std::size_t count = mDocument.count();
    const std::size_t current = mDocument.current();
    const int place = currentPlace();
    std::map<ImageState, std::size_t> tally;
    for (std::size_t index = 0; index < count; ++index) {
        ++tally[stateOf(mDocument, index)];
    }
    QStringList parts{tr("%L1 of %L2").arg(place + 1).arg(count)};
    for (const auto& [state, number] : tally) {
        if (state != ImageState::Untouched) {
            parts << QString("%L1 %2").arg(number).arg(ImageList::nameOf(state));
        }
    }
    mCount->setText(parts.join(" · "));
    mCount->setToolTip(mCount->text());

    const bool several = count > 1;
    mDone->setChecked(count > 0 && mDocument.entry(current).done);
    mKeepsModel->setChecked(several && mDocument.entry(current).keepsModel);
    mDone->setEnabled(count > 0);
    mKeepsModel->setEnabled(several);
    mUnfinished->setEnabled(several);
    mNeediest->setEnabled(several);
    mRemove->setEnabled(several);
    mPrevious->setEnabled(place > 0);
    mNext->setEnabled(place + 1 < mOrder.rowCount());
    mByDoubt->setEnabled(several);
}

} // namespace daub::gui
