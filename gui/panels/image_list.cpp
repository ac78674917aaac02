#include "gui/panels/image_list.h"

#include "gui/text.h"

#include <QGuiApplication>

#include <utility>

namespace daub::gui {

ImageState stateOf(const Document& document, std::size_t index) {
    switch (document.condition(index)) {
    case Condition::Missing:
        return ImageState::Missing;
    case Condition::Changed:
        return ImageState::Changed;
    case Condition::Unreadable:
        return ImageState::Unreadable;
    case Condition::Fine:
        break;
    }
    if (document.entry(index).done) {
        return ImageState::Done;
    }
    if (document.isDoubtful(index)) {
        return ImageState::Doubtful;
    }
    return document.isReviewed(index) ? ImageState::Painted : ImageState::Untouched;
}

ImageList::ImageList(Document& document, ResultThumbnails& results) : mDocument(document), mResults(results) {
    connect(&results, &ResultThumbnails::changed, this, &ImageList::touch);
    connect(&document, &Document::labelsChanged, this, [this] {
        if (rowCount() > 0) {
            emit dataChanged(index(0), index(rowCount() - 1), {resultRole});
        }
    });
    connect(&document, &Document::replaced, this, [this] {
        mThumbnails.clear();
        reset();
    });
    connect(&document, &Document::imageRemoved, this, [this](std::size_t row) {
        mThumbnails.erase(mThumbnails.begin() + static_cast<std::ptrdiff_t>(row));
        reset();
    });
    connect(&document, &Document::imagesChanged, this, &ImageList::reset);
    connect(&document, &Document::imageChanged, this, &ImageList::touch);
    const auto notePaint = [this] {
        if (const std::optional<std::size_t> shown = mDocument.shown()) {
            const bool painted = !mDocument.labelsPaintedOn(*shown).empty();
            if (std::exchange(mShownIsPainted, painted) != painted) {
                touch(*shown);
            }
        }
    };
    connect(&document, &Document::strokesEdited, this, notePaint);
    connect(&document, &Document::turned, this, notePaint);
    connect(this, &ImageList::thumbnailWanted, this, &ImageList::readNext, Qt::QueuedConnection);
}

int ImageList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(mThumbnails.size());
}

QVariant ImageList::data(const QModelIndex& index, int role) const {
    const auto row = static_cast<std::size_t>(index.row());
    if (row >= mDocument.count()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        // There is room only for the end of the stem, which is where the names of a series differ.
        return mDocument.entry(row).page > 0 ? tr("page %1").arg(mDocument.entry(row).page + 1)
                                             : fromPath(mDocument.entry(row).path.stem());
    case Qt::DecorationRole:
        if (isUnread(row)) {
            std::erase(mAskedFor, row);
            mAskedFor.push_back(row);
            emit thumbnailWanted();
        }
        return mThumbnails[row].picture;
    case Qt::ToolTipRole:
        return plainToolTip(fromPath(mDocument.entry(row).path) + '\n' + nameOf(stateOf(mDocument, row)));
    case Qt::AccessibleTextRole:
        return titleOf(mDocument.entry(row)) + ", " + nameOf(stateOf(mDocument, row));
    case resultRole:
        return resultOf(row);
    case doubtRole:
        return mDocument.entry(row).done   ? -2
               : mDocument.isReviewed(row) ? -1
                                           : mDocument.strangeness(row).value_or(0);
    case stateRole:
        return static_cast<int>(stateOf(mDocument, row));
    default:
        return {};
    }
}

QImage ImageList::resultOf(std::size_t row) const {
    const LabelMap labels = mResults.of(row);
    Palette palette = mDocument.palette();
    palette[mDocument.background()] = {};
    QImage picture(labels.size().width, labels.size().height, QImage::Format_RGBA8888);
    std::ranges::transform(labels.values(), reinterpret_cast<Rgba*>(picture.bits()),
                           [&](LabelId id) { return palette[id]; });
    return picture;
}

QString ImageList::nameOf(ImageState state) {
    const QString names[] = {tr("untouched"), tr("painted"), tr("done"),      tr("doubtful"),
                             tr("missing"),   tr("changed"), tr("unreadable")};
    return names[static_cast<int>(state)];
}

void ImageList::reset() {
    mTask.cancel();
    beginResetModel();
    mThumbnails.resize(mDocument.count());
    mAskedFor.clear();
    mSwept = 0;
    endResetModel();
    readNext();
}

void ImageList::touch(std::size_t row) {
    const QModelIndex changed = index(static_cast<int>(row));
    emit dataChanged(changed, changed);
}

bool ImageList::isUnread(std::size_t row) const {
    return mThumbnails[row].path != mDocument.entry(row).path;
}

std::optional<std::size_t> ImageList::nextToRead() {
    while (!mAskedFor.empty()) {
        if (isUnread(mAskedFor.back())) {
            return mAskedFor.back();
        }
        mAskedFor.pop_back();
    }
    // Out of sight, a file is worth reading only for its hash.
    for (; mSwept < mThumbnails.size(); ++mSwept) {
        const io::ProjectImage& entry = mDocument.entry(mSwept);
        if (isUnread(mSwept) && (entry.hash.empty() || entry.hasWork())) {
            return mSwept;
        }
    }
    return std::nullopt;
}

void ImageList::readNext() {
    const std::optional<std::size_t> next =
        mTask.isBusy() || mDocument.count() < 2 ? std::nullopt : nextToRead();
    if (!next) {
        return;
    }
    const std::size_t row = *next;
    const auto keep = [this, row](const QImage& picture) {
        mThumbnails[row] = {mDocument.entry(row).path, picture};
        touch(row);
        readNext();
    };
    mTask.start(
        [entry = mDocument.entry(row), ratio = qApp->devicePixelRatio()](const Monitor& /*monitor*/) {
            const Picture loaded = loadPicture(entry);
            QImage small =
                loaded.display.scaled(thumbnailSize * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            small.setDevicePixelRatio(ratio);
            return std::pair(loaded.hash, small);
        },
        [this, row, keep](const std::pair<std::string, QImage>& read) {
            mDocument.noteHash(row, read.first);
            keep(read.second);
        },
        [this, row, keep](const QString& /*cause*/) {
            mDocument.noteFailure(row);
            keep({});
        });
}

} // namespace daub::gui
