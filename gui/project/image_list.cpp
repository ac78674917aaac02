#include "gui/project/image_list.h"

#include "gui/text.h"

#include <QGuiApplication>

#include <utility>

namespace daub::gui {

ImageState stateOf(const OpenProject& project, std::size_t index) {
    switch (project.condition(index)) {
    case Condition::Missing:
        return ImageState::Missing;
    case Condition::Changed:
        return ImageState::Changed;
    case Condition::Unreadable:
        return ImageState::Unreadable;
    case Condition::Fine:
        break;
    }
    if (project.image(index).done) {
        return ImageState::Done;
    }
    return project.paintedLabels(index).empty() ? ImageState::Untouched : ImageState::Painted;
}

ImageList::ImageList(OpenProject& project) : mProject(project) {
    connect(&project, &OpenProject::replaced, this, [this] {
        mThumbnails.clear();
        reset();
    });
    connect(&project, &OpenProject::imageRemoved, this, [this](std::size_t row) {
        mThumbnails.erase(mThumbnails.begin() + static_cast<std::ptrdiff_t>(row));
        reset();
    });
    connect(&project, &OpenProject::imagesChanged, this, &ImageList::reset);
    connect(&project, &OpenProject::imageChanged, this, &ImageList::touch);
    const auto notePaint = [this] {
        if (const std::optional<std::size_t> shown = mProject.shown()) {
            const bool painted = !mProject.paintedLabels(*shown).empty();
            if (std::exchange(mShownIsPainted, painted) != painted) {
                touch(*shown);
            }
        }
    };
    connect(&project, &OpenProject::strokesEdited, this, notePaint);
    connect(&project, &OpenProject::turned, this, notePaint);
    connect(this, &ImageList::thumbnailWanted, this, &ImageList::readNext, Qt::QueuedConnection);
}

int ImageList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(mThumbnails.size());
}

QVariant ImageList::data(const QModelIndex& index, int role) const {
    const auto row = static_cast<std::size_t>(index.row());
    if (row >= mProject.count()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        // There is room only for the end of the stem, which is where the names of a series differ.
        return mProject.image(row).page > 0 ? tr("page %1").arg(mProject.image(row).page + 1)
                                            : fromPath(mProject.image(row).path.stem());
    case Qt::DecorationRole:
        if (isUnread(row)) {
            std::erase(mAskedFor, row);
            mAskedFor.push_back(row);
            emit thumbnailWanted();
        }
        return mThumbnails[row].picture;
    case Qt::ToolTipRole:
        return plainToolTip(fromPath(mProject.image(row).path) + '\n' + nameOf(stateOf(mProject, row)));
    case Qt::AccessibleTextRole:
        return titleOf(mProject.image(row)) + ", " + nameOf(stateOf(mProject, row));
    case stateRole:
        return static_cast<int>(stateOf(mProject, row));
    default:
        return {};
    }
}

QString ImageList::nameOf(ImageState state) {
    const QString names[] = {tr("untouched"), tr("painted"), tr("done"),
                             tr("missing"),   tr("changed"), tr("unreadable")};
    return names[static_cast<int>(state)];
}

void ImageList::reset() {
    mTask.cancel();
    beginResetModel();
    mThumbnails.resize(mProject.count());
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
    return mThumbnails[row].path != mProject.image(row).path;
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
        const io::ProjectImage& entry = mProject.image(mSwept);
        if (isUnread(mSwept) && (entry.hash.empty() || entry.hasWork())) {
            return mSwept;
        }
    }
    return std::nullopt;
}

void ImageList::readNext() {
    const std::optional<std::size_t> next =
        mTask.isBusy() || mProject.count() < 2 ? std::nullopt : nextToRead();
    if (!next) {
        return;
    }
    const std::size_t row = *next;
    const auto keep = [this, row](const QImage& picture) {
        mThumbnails[row] = {mProject.image(row).path, picture};
        touch(row);
        readNext();
    };
    mTask.start(
        [entry = mProject.image(row), ratio = qApp->devicePixelRatio()](const Monitor& /*monitor*/) {
            const LoadedPicture loaded = loadPicture(entry);
            QImage small = loaded.picture.display.scaled(thumbnailSize * ratio, Qt::KeepAspectRatio,
                                                         Qt::SmoothTransformation);
            small.setDevicePixelRatio(ratio);
            return std::pair(loaded.hash, small);
        },
        [this, row, keep](const std::pair<std::string, QImage>& read) {
            mProject.noteHash(row, read.first);
            keep(read.second);
        },
        [this, row, keep](const QString& /*cause*/) {
            mProject.noteFailure(row);
            keep({});
        });
}

} // namespace daub::gui
