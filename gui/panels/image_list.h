#pragma once

#include "gui/document/document.h"
#include "gui/tasks/result_thumbnails.h"
#include "gui/tasks/task.h"

#include <QAbstractListModel>

namespace daub::gui {

/// What the filmstrip says about an image.
enum class ImageState { Untouched, Painted, Done, Doubtful, Missing, Changed, Unreadable };

ImageState stateOf(const Document& document, std::size_t index);

/// The project's images for a view. Thumbnails are made in the background, those in sight first, and
/// reading the files for them tells the project their hashes and condition.
class ImageList : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{88, 58};
    static constexpr int stateRole = Qt::UserRole;
    /// The labels' colours, to lay over the thumbnail.
    static constexpr int resultRole = Qt::UserRole + 1;
    /// Greatest for the image that most needs a look.
    static constexpr int doubtRole = Qt::UserRole + 2;

    ImageList(Document& document, ResultThumbnails& results);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    static QString nameOf(ImageState state);

    bool isIdle() const { return !mTask.isBusy(); }

signals:
    void thumbnailWanted() const;

private:
    struct Thumbnail {
        std::filesystem::path path; ///< What was read for it; empty until that has been tried.
        QImage picture;
    };

    QImage resultOf(std::size_t row) const;
    void reset();
    void touch(std::size_t row);
    bool isUnread(std::size_t row) const;
    std::optional<std::size_t> nextToRead();
    void readNext();

    Document& mDocument;
    ResultThumbnails& mResults;
    std::vector<Thumbnail> mThumbnails;
    mutable std::vector<std::size_t> mAskedFor; ///< Newest last.
    std::size_t mSwept = 0;
    bool mShownIsPainted = false;
    Task mTask;
};

} // namespace daub::gui
