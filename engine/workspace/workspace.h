#pragma once

#include "engine/cues/matching/adaptation.h"
#include "engine/io/annotations/export.h"
#include "engine/io/project/project_images.h"
#include "engine/objects/corrections.h"
#include "engine/objects/find_objects.h"
#include "engine/workspace/editor.h"
#include "engine/workspace/kept_result.h"
#include "engine/workspace/label_deletions.h"
#include "engine/workspace/model_learner.h"
#include "engine/workspace/tile_store.h"
#include "engine/workspace/volume_learner.h"

namespace daub {

/// Whether an image's file is as the project knows it.
enum class Condition { Fine, Missing, Changed, Unreadable };

/// Where a project has come from.
enum class Origin {
    Images, ///< With no settings of its own.
    Sample,
    Saved,
    Recovered
};

/// What a result is to have beside its labels.
struct Extras {
    std::optional<SoftKind> soft = {};
    bool objects = false;
    std::optional<LabelId> background = {}; ///< In place of the project's.
    std::optional<TileJob> tiles = {};      ///< Lets the labels of a volume or a slide wait in files.
    std::optional<int> tile = {};           ///< As in VolumeInputs.
};

/// What a format needs. `job` counts if it is written tile by tile.
Extras extrasFor(const io::ExportFormat& format, const TileJob& job);

/// A project, its edits and its results. One of its images, or one from outside it, is in hand at a time.
/// One thread at a time may use it; another gets a Workspace of its own, from a `snapshot`.
class Workspace : public Editor {
public:
    /// One that leaves its results to another thread needs no back ends.
    explicit Workspace(Parameters parameters, const BackendChoice& backends = {})
        : Editor(std::move(parameters)), mBackends(backends), mLearner(backends), mSegmenter(backends),
          mCorrector(backends), mVolumeLearner(backends), mVolumeSegmenter(backends) {}

    /// Drops all that was open, and shows no image yet. New images take over the labels and settings.
    void replace(const io::Project& project, Origin origin = Origin::Saved, bool hasFile = false);
    /// Everything, as it is now.
    io::Project snapshot() const;
    /// The same but for the strokes of the image shown, which may be older. It is quick at any image size.
    io::Project outline() const { return {labels(), background(), parameters(), mImages, mCurrent}; }
    /// After the latest snapshot has been written.
    void markSaved(io::Project written);
    bool hasUnsavedWork() const { return !mImages.empty() && (mOutlineDiffers || shownIsEdited()); }
    bool isAtSample() const { return mIsSample && mImages[mCurrent].embedded; }

    std::size_t count() const { return mImages.size(); }
    /// Its strokes may be out of date if it is the one shown.
    const io::ProjectImage& entry(std::size_t index) const { return mImages[index]; }
    const std::vector<LabelId>& labelsPaintedOn(std::size_t index) const {
        return index == mShown ? paintedLabels() : mImages[index].strokes.labels();
    }
    bool isReviewed(std::size_t index) const {
        return mImages[index].isReviewed() || !labelsPaintedOn(index).empty();
    }
    Condition condition(std::size_t index) const { return mVisits[index].condition; }

    /// The image that the user has gone to.
    std::size_t current() const { return mCurrent; }
    void setCurrent(std::size_t index);
    /// The project's image that is in hand. It lags while the current one is read.
    std::optional<std::size_t> shown() const { return mShown; }
    /// Throws Error, and changes nothing, if the image's strokes are of another size.
    void show(std::size_t index, const io::LoadedImage& loaded);
    /// Takes an image in hand that is none of the project's, or nothing. The project's strokes apply to it as
    /// a model.
    void showOther(std::shared_ptr<const Image> other = {}, LabelStore strokes = {},
                   std::shared_ptr<const Volume> volume = {});
    /// Of the volume in hand, whose `section` the image is.
    void showSection(const Region& section, std::shared_ptr<const Image> image);

    /// A done image keeps its result from `freeze` on. Editing its strokes, or deleting one of the result's
    /// labels, takes it up again; undoing that brings the result back.
    void setDone(std::size_t index, bool done);
    /// Makes a done image follow the settings again. Undo brings its result back.
    void takeUpAgain(std::size_t index);
    void freeze(std::size_t index, const io::EncodedLabels& result);
    bool isFrozen() const { return !mFrozen.empty(); }
    /// Whether the image in hand has an imported result, which its strokes only correct.
    bool hasImport() const { return !mImported.empty(); }
    void setKeepsModel(std::size_t index, bool keeps);
    /// Of the image in hand: as the user gave it, or else as its file does.
    std::optional<Calibration> pixelSize() const;
    /// A step of undo, for the image in hand or for all. Without a size, each file's own counts again.
    void setPixelSize(const std::optional<Calibration>& size, bool forAll);
    /// A step of undo, for the volume that is shown. Without one, its file's own counts again.
    void setSpacing(const std::optional<Spacing>& spacing);
    /// Keeps the ids of the objects in sight for the results to come. That is nothing that the user has to
    /// save.
    void noteRoster(Roster roster);

    /// Returns how many were not there yet.
    std::size_t addImages(const std::vector<io::ProjectImage>& images);
    /// Drops the current image, which must not be the only one, with its strokes. Nothing is shown then.
    void removeCurrent();
    /// Takes the path and hash of the images that have moved from a relinked copy of the project.
    void relink(const io::Project& relinked, const std::vector<std::size_t>& moved);
    /// These tell what reading an image's file gave.
    void noteHash(std::size_t index, const std::string& hash);
    void noteFailure(std::size_t index);

    /// What a FolderSurvey has found; it is known only for images that still have no strokes and are not
    /// done.
    void noteStrangeness(std::size_t index, std::optional<double> strangeness);
    std::optional<double> strangeness(std::size_t index) const;
    bool isDoubtful(std::size_t index) const { return strangeness(index) >= doubtfulStrangeness; }

    /// Whether the other images' strokes have a say in the image in hand. Two painted labels stand on their
    /// own.
    bool wantsModel() const {
        return !mShown || (!hasImport() && (mImages[*mShown].keepsModel || paintedLabels().size() < 2));
    }
    /// What they teach; null if it is not wanted or they have fewer than two labels.
    std::shared_ptr<const TrainedModel> model(const Monitor& monitor = unwatched);
    /// Saves learning again what another has. Nothing may change that one meanwhile.
    void rememberLessonsOf(const Workspace& other);
    /// What the result for the image in hand is solved from. Paint binds, so a frozen result is all strokes.
    /// With an import, they have yet to go through a Corrector.
    Inputs inputs(std::shared_ptr<const TrainedModel> trained) const;
    ObjectInputs objectInputs() const;
    /// The same two for a volume.
    std::shared_ptr<const VoxelLesson> lesson(const Monitor& monitor = unwatched);
    /// What all the project's images teach a volume that need not be in hand.
    std::shared_ptr<const VoxelLesson> lessonFor(const Volume& pupil, const Monitor& monitor) {
        return mVolumeLearner.learn(mImages, &pupil, {}, monitor);
    }
    VolumeInputs volumeInputs(std::shared_ptr<const VoxelLesson> lesson) const;
    /// Why the project's image that is shown gets no result of its own accord; otherwise empty.
    std::string whyNoResult(const Monitor& monitor = unwatched);
    /// The frozen one, or else the settled one, without the objects that were deleted. `strokes` may stand in
    /// for the image's own, without becoming part of the project. Throws Error.
    Result result(const Extras& extras = {}, const Monitor& monitor = unwatched,
                  const LabelStore* strokes = nullptr);
    /// What `freeze` takes.
    io::EncodedLabels resultToKeep(const Monitor& monitor = unwatched);
    /// The first half of `result` for a picture that is neither frozen nor imported. The segmenter can then
    /// be stepped.
    void prepareSegmenter(const Monitor& monitor, const LabelStore* strokes = nullptr);
    /// As the latest result that was not frozen left it.
    Segmenter& segmenter() { return mSegmenter; }
    VolumeSegmenter& volumeSegmenter() { return mVolumeSegmenter; }
    const BackendChoice& backends() const { return mBackends; }

protected:
    virtual void announce(Change /*change*/, std::size_t /*image*/ = 0) {}

private:
    /// What a done image was, for an undo.
    struct DoneState {
        std::optional<io::EncodedLabels> result; ///< Missing until it is known, and empty if there is none.
        LabelStore strokes;
        std::size_t earlierDeletions = 0;
    };
    /// What is known of an image only while the project is open.
    struct Visit {
        Condition condition = Condition::Fine;
        std::optional<StrokeHistory> history = {};
        std::string hash = {};    ///< Of the file that the history belongs to.
        std::uint64_t number = 0; ///< Later visits have higher ones.
        std::optional<DoneState> lapsed = {};
        std::optional<double> strangeness = {};
    };

    void edited(Change change) final;
    bool shownIsEdited() const { return mShown && allScribbles() != mStored; }
    void turn(std::optional<std::size_t> index, std::shared_ptr<const Image> next,
              const StrokeHistory& strokes, std::shared_ptr<const Volume> volume, KeptResult frozen = {},
              KeptResult imported = {});
    Result solveVolume(const Extras& extras, const Monitor& monitor);
    Result solve(std::optional<SoftKind> soft, const Monitor& monitor, const LabelStore* strokes);
    void setCondition(std::size_t index, Condition condition);
    void compareWithSaved();
    void announceEdit(Change change);

    /// Of the image shown, which is done.
    DoneState doneState() const;
    void restoreDone(std::size_t index, const DoneState& state);
    void setState(std::size_t index, bool done, const std::optional<io::EncodedLabels>& result);
    void reviewDone();

    std::vector<io::ProjectImage> mImages;
    std::vector<Visit> mVisits; ///< One for each of those.
    std::uint64_t mVisitCount = 0;
    std::size_t mCurrent = 0;
    std::optional<std::size_t> mShown;
    LabelStore mStored; ///< What `mImages` holds for the image shown.
    KeptResult mFrozen;
    KeptResult mImported;
    DoneState mDoneWith; ///< The strokes and deletions with which the image shown is done, if it is.
    LabelDeletions mDeletions;

    bool mIsSample = false;
    bool mHasFile = false;
    std::optional<io::Project> mSaved; ///< As saved or opened; nothing if it was recovered.
    bool mOutlineDiffers = false;
    bool mTurning = false; ///< The editor's changes are then no edits.

    BackendChoice mBackends;
    ModelLearner mLearner;
    Segmenter mSegmenter;
    Corrector mCorrector;
    VolumeLearner mVolumeLearner;
    VolumeSegmenter mVolumeSegmenter;
};

} // namespace daub
