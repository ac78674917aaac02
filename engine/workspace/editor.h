#pragma once

#include "engine/data/image.h"
#include "engine/data/label_set.h"
#include "engine/data/volume.h"
#include "engine/parameters/parameters.h"
#include "engine/workspace/annotation.h"
#include "engine/workspace/stroke_history.h"

namespace daub {

/// What a client hears of. Those from Replaced on concern the project.
enum class Change {
    Image,  ///< Comes first of those that going to another image brings.
    Opened, ///< Follows it, if the labels and the history start afresh too.
    Strokes,
    Retouch,
    Labels, ///< The list, or a name, colour or visibility in it, or which is the background.
    CurrentLabel,
    Parameters,
    History,
    Replaced,
    Saved,
    Current,
    AboutToTurn, ///< The image that was shown is still in hand.
    Turned,
    StrokesEdited,
    SettingsEdited, ///< Labels, parameters, flags or the hash of a painted image.
    FrozenResult,
    Roster,
    Images,       ///< Their list, their files, or strokes on those that are not shown.
    ImageRemoved, ///< Comes before Images. This and the rest tell which image.
    ImageState,   ///< Its flags or its condition.
    MarkedDone
};

/// The image in hand, with its strokes, the labels, the parameters, and the history of edits to them.
class Editor {
public:
    /// Tells the edits of one gesture from those of the next, so that they undo together.
    enum class Gesture { None };

    explicit Editor(Parameters parameters) : mParameters(std::move(parameters)) {}
    virtual ~Editor() = default;

    /// Null if there is none.
    const std::shared_ptr<const Image>& image() const { return mImage; }
    /// Those on that image.
    const LabelStore& scribbles() const { return mVolume ? mInSection : allScribbles(); }
    /// Null for a picture. Otherwise the image is one section of it.
    const std::shared_ptr<const Volume>& volume() const { return mVolume; }
    const Region& section() const { return mSection; }
    /// The section's, among those of all frames.
    int slice() const { return mSection.frame * mVolume->layout().extent.z + mSection.cuboid.begin.z; }
    /// Those on the whole volume, or on the picture.
    const LabelStore& allScribbles() const { return mAnnotation.scribbles; }
    const Shared<Retouch>& retouch() const { return mAnnotation.retouch; }
    const std::vector<LabelId>& paintedLabels() const { return mPainted; }
    const std::vector<LabelInfo>& labels() const { return mAnnotation.labels; }
    const LabelInfo* findLabel(LabelId id) const { return mAnnotation.find(id); }
    bool canAddLabel() const { return labels().size() < labelIdCount - 1; }
    /// The label that exports leave out, or `unpainted`.
    LabelId background() const { return mAnnotation.background; }
    const Parameters& parameters() const { return mParameters; }

    Gesture beginGesture() { return static_cast<Gesture>(++mGestureCount); }
    /// Each of these is a step of undo. Labels are added for ids that have none; `offered` replaces stock
    /// names and colours.
    void editScribbles(LabelStore scribbles, const std::string& description, Gesture gesture = Gesture::None,
                       std::span<const LabelInfo> offered = {}, LabelId background = unpainted);
    void editAllScribbles(LabelStore scribbles, const std::string& description,
                          Gesture gesture = Gesture::None, std::span<const LabelInfo> offered = {},
                          LabelId background = unpainted);
    /// Only for a picture. With the gesture of a stroke, it undoes together with that.
    void editRetouch(Retouch retouch, const std::string& description, Gesture gesture = Gesture::None);
    /// The new label becomes the current one.
    void addLabel();
    /// Takes its strokes along.
    void deleteLabel(LabelId id);
    /// Returns false, and changes nothing, if another label has that name.
    bool changeLabel(const LabelInfo& changed, const std::string& description);
    void setBackground(LabelId id);
    void setParameters(const Parameters& parameters, Gesture gesture = Gesture::None);
    /// For something outside the editor.
    void perform(const std::string& description, std::function<void()> action,
                 std::function<void()> reversal);

    /// These two are no step of undo.
    void adjustScribbles(LabelStore all);
    void adjustParameters(const Parameters& parameters);

    /// What would be undone or redone; empty if nothing would.
    std::string undoText() const { return mPosition > 0 ? mSteps[mPosition - 1].description : ""; }
    std::string redoText() const { return mPosition < mSteps.size() ? mSteps[mPosition].description : ""; }
    void undo();
    void redo();

    /// `unpainted` only while there are no labels.
    LabelId currentLabel() const { return mCurrent; }
    void setCurrentLabel(LabelId id);
    bool isHidden(LabelId id) const { return mHidden[id]; }
    void setHidden(LabelId id, bool hidden);

protected:
    virtual void edited(Change change) = 0;

    /// Forgets the history. The strokes must have the image's size.
    void open(std::shared_ptr<const Image> image, Annotation annotation);
    /// Goes to another image, or to none, with the same labels. Edits to those can no longer be undone.
    void turnTo(std::shared_ptr<const Image> image, const StrokeHistory& history,
                std::shared_ptr<const Volume> volume);
    /// Goes to another section of the volume, or of one that differs only in its spacing. The history stays.
    void turnToSection(std::shared_ptr<const Volume> volume, const Region& section,
                       std::shared_ptr<const Image> image);
    /// What `turnTo` needs to come back to this image.
    StrokeHistory history() const;
    /// Those deleted since the image was shown. An id may be in use again.
    const std::vector<LabelId>& deletedLabels() const { return mAnnotation.deleted; }

private:
    struct Step {
        std::string description;
        Annotation before;
        Annotation after;
        Gesture gesture = Gesture::None;
        std::function<void()> action = {}; ///< If there are these two, they stand in for the annotations.
        std::function<void()> reversal = {};
    };

    void push(Step step);
    void forgetSettingsOf(LabelId id);
    void restore(Annotation annotation);
    void takeSection(const Region& section);

    std::shared_ptr<const Image> mImage;
    std::shared_ptr<const Volume> mVolume;
    Region mSection;
    LabelStore mInSection;
    Annotation mAnnotation;
    std::vector<LabelId> mPainted;
    LabelId mCurrent = unpainted;
    LabelSet mHidden;
    Parameters mParameters;
    std::vector<Step> mSteps;
    std::size_t mPosition = 0; ///< The steps before it are done.
    int mGestureCount = 0;
};

} // namespace daub
