#pragma once

#include "gui/document/document.h"
#include "gui/project/opening.h"
#include "gui/project/project_claim.h"

#include <deque>
#include <map>

namespace daub::gui {

/// Whether an image's file is as the project knows it.
enum class Condition { Fine, Missing, Changed, Unreadable };

/// The window's project. The document holds the labels, the settings and the strokes of the image that is
/// shown; this holds all the rest, and knows what is unsaved.
class OpenProject : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(Document& document);

    /// Drops all that was open, and shows no image yet. New images take over the labels and settings.
    void replace(const Opening& opening);
    /// Everything, as it is now.
    io::Project snapshot() const;
    /// The same but for the strokes of the image shown, which may be older. It is quick at any image size.
    io::Project outline() const;
    /// Throws Error, and then changes nothing.
    void saveAs(const std::filesystem::path& path);

    /// Empty until it is saved.
    const std::filesystem::path& file() const { return mClaim.file(); }
    const std::string& fileHash() const { return mClaim.hash(); }
    /// That of its file, or else of its folder or image, without an extension.
    QString name() const;
    bool hasUnsavedWork() const;
    bool isAtSample() const { return mIsSample && mImages[mCurrent].embedded; }

    std::size_t count() const { return mImages.size(); }
    /// Its strokes may be out of date if it is the one shown.
    const io::ProjectImage& image(std::size_t index) const { return mImages[index]; }
    const std::vector<LabelId>& paintedLabels(std::size_t index) const;
    Condition condition(std::size_t index) const;

    /// The image that the user has gone to.
    std::size_t current() const { return mCurrent; }
    void setCurrent(std::size_t index);
    /// The image in the document, to which its strokes belong. It lags while the current one is read.
    std::optional<std::size_t> shown() const { return mShown; }
    /// Throws Error, and changes nothing, if the image's strokes are of another size.
    void show(std::size_t index, const LoadedPicture& loaded);
    void showNothing();

    /// A done image keeps its result from `freeze` on. Editing its strokes, or deleting one of the result's
    /// labels, takes it up again; undoing that brings the result back.
    void setDone(std::size_t index, bool done);
    /// Makes a done image follow the settings again. Undo brings its result back.
    void takeUpAgain(std::size_t index);
    void freeze(std::size_t index, const io::StoredStrokes& result);
    /// That of the image shown; of no size if it has none.
    const Scribbles& frozenResult() const { return mFrozen; }
    bool hasLabel(LabelId id) const { return mDocument.findLabel(id) != nullptr; }
    void setKeepsModel(std::size_t index, bool keeps);
    /// Returns how many were not there yet.
    std::size_t addImages(const std::vector<io::ProjectImage>& images);
    /// Drops the current image, which must not be the only one, with its strokes. Nothing is shown then.
    void removeCurrent();
    /// Takes the path and hash of the images that have moved from a relinked copy of the project.
    void relink(const io::Project& relinked, const std::vector<std::size_t>& moved);
    /// Tells what reading an image's file gave.
    void noteHash(std::size_t index, const std::string& hash);
    void noteFailure(std::size_t index);

signals:
    void replaced();
    /// Follows `replaced`. Empty unless another window has the file, so that this one has a copy.
    void lockedOut(const QString& cause);
    void saved();
    void markedDone(std::size_t index);
    void frozenResultChanged();
    /// The list of images, their files, or strokes on images that are not shown.
    void imagesChanged();
    /// Comes before `imagesChanged`. The later images have each moved up by one.
    void imageRemoved(std::size_t index);
    /// The flags or condition of one image.
    void imageChanged(std::size_t index);
    void currentChanged();
    /// The document still holds the image that was shown.
    void aboutToTurn();
    void turned();
    void strokesEdited();
    /// Labels, parameters, flags or the hash of a painted image.
    void settingsEdited();

private:
    struct Visit {
        std::size_t image;
        std::string hash;
        StrokeHistory history;
    };

    /// What a done image was, for an undo.
    struct Thawed {
        std::optional<io::StoredStrokes> result;
        Scribbles strokes;
        std::size_t earlierDeletions = 0; ///< Their ids may be in the result as other labels.
    };

    bool shownIsEdited() const;
    bool hasDeletedLabel(const io::StoredStrokes& map, std::size_t earlierDeletions = 0) const;
    /// Of the image shown, which is done.
    Thawed doneState() const;
    void restoreDone(std::size_t index, const Thawed& state);
    /// `result` is missing until it is known, and empty if there is none.
    void setState(std::size_t index, bool done, const std::optional<io::StoredStrokes>& result);
    void reviewDone();
    void turn(std::optional<std::size_t> index, Picture picture, const StrokeHistory& history,
              Scribbles frozen);
    void applyDeletions();
    void setCondition(std::size_t index, Condition condition);
    void compareWithSaved();
    void announceSettings();

    Document& mDocument;
    std::vector<io::ProjectImage> mImages;
    std::map<std::size_t, Condition> mConditions;
    std::size_t mCurrent = 0;
    std::optional<std::size_t> mShown;
    Scribbles mStored;         ///< What `mImages` holds for the image shown.
    std::deque<Visit> mVisits; ///< Oldest first.
    Scribbles mFrozen;
    Scribbles mDoneWith; ///< The strokes with which the image shown is done, if it is.
    std::size_t mDeletionsWhenDone = 0;
    std::map<std::size_t, Thawed> mThawed;

    std::vector<LabelId> mDeleted; ///< Gone from the images not shown, until an undo.
    std::map<std::size_t, io::ProjectImage> mBeforeDeletions;

    ProjectClaim mClaim;
    bool mIsSample = false;
    std::optional<io::Project> mSaved; ///< As saved or opened; nothing if it was recovered.
    bool mOutlineDiffers = false;
    bool mLoadingDocument = false; ///< Its signals then tell of no edit.
};

} // namespace daub::gui
