#pragma once

#include "engine/frame.h"
#include "engine/parameters.h"
#include "gui/document/annotation.h"
#include "gui/document/picture.h"
#include "gui/document/stroke_history.h"

#include <QObject>
#include <QUndoStack>

#include <bitset>
#include <functional>

namespace daub::gui {

/// The open picture with its labels, strokes and settings. It lives on the GUI thread.
class Document : public QObject {
    Q_OBJECT

public:
    /// Tells the edits of one gesture from those of the next, so that they undo together.
    enum class Gesture { None };

    explicit Document(Parameters parameters);

    /// Forgets the undo history. The strokes must have the picture's size.
    void open(Picture picture, Annotation annotation);
    /// Goes to another picture, or to none, with the same labels. Edits to those can no longer be undone.
    void turnTo(Picture picture, const StrokeHistory& history);
    /// What `turnTo` needs to come back to this picture.
    StrokeHistory history() const;
    bool hasPicture() const { return mPicture.image != nullptr; }
    const Picture& picture() const { return mPicture; }

    const Scribbles& scribbles() const { return mAnnotation.scribbles; }
    const std::vector<LabelId>& paintedLabels() const { return mPainted; }
    Gesture beginGesture() { return static_cast<Gesture>(++mGestureCount); }
    /// Undoable. Labels are added for ids that have none; `offered` replaces stock names and colours.
    void editScribbles(Scribbles scribbles, const QString& description, Gesture gesture = Gesture::None,
                       std::span<const LabelInfo> offered = {}, LabelId background = unpainted);

    const std::vector<Label>& labels() const { return mAnnotation.labels; }
    const Label* findLabel(LabelId id) const { return mAnnotation.find(id); }
    bool canAddLabel() const { return labels().size() < labelIdCount - 1; }
    /// These five are undoable. A new label becomes the current one; a deleted one takes its strokes along.
    void addLabel();
    void deleteLabel(LabelId id);
    void renameLabel(LabelId id, const QString& name);
    void recolourLabel(LabelId id, const QColor& colour);
    void setBackground(LabelId id);
    /// The label that exports leave out, or `unpainted`.
    LabelId background() const { return mAnnotation.background; }
    /// Those deleted since the picture was shown. An id may be in use again.
    const std::vector<LabelId>& deletedLabels() const { return mAnnotation.deleted; }
    /// A label is deleted only if this agrees.
    void setDeletionCheck(std::function<bool(LabelId)> mayDelete) { mMayDelete = std::move(mayDelete); }

    /// `unpainted` only while there are no labels.
    LabelId currentLabel() const { return mCurrent; }
    void setCurrentLabel(LabelId id);

    bool isHidden(LabelId id) const { return mHidden[id]; }
    void setHidden(LabelId id, bool hidden);
    /// Hidden and unused ids are transparent black.
    Palette palette() const;

    const Parameters& parameters() const { return mParameters; }
    /// Undoable; all the changes of one drag undo together.
    void setParameters(const Parameters& parameters);
    /// For changes that are not the user's, and so no step of Undo.
    void adjustParameters(const Parameters& parameters);

    /// Does something outside the document as one of its steps of Undo.
    void perform(const QString& description, std::function<void()> action, std::function<void()> reversal);
    QUndoStack& undoStack() { return mUndoStack; }

signals:
    /// Comes first of the signals that opening a picture sends.
    void pictureChanged();
    /// Follows `pictureChanged` if it comes from `open`, rather than `turnTo`.
    void opened();
    void scribblesChanged();
    /// The list, or a name, colour or visibility in it, or which is the background.
    void labelsChanged();
    void currentLabelChanged();
    void parametersChanged();
    /// A label was not renamed, since another has the name.
    void nameRefused(const QString& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Edit;
    class OutsideEdit;
    class SettingsEdit;

    void push(Annotation edited, const QString& description, Gesture gesture = Gesture::None);
    void forgetSettingsOf(LabelId id);
    void replaceLabel(const Label& label, const QString& description);
    void restore(const Annotation& annotation);

    Picture mPicture;
    Annotation mAnnotation;
    std::vector<LabelId> mPainted;
    LabelId mCurrent = unpainted;
    std::bitset<labelIdCount> mHidden;
    Parameters mParameters;
    std::function<bool(LabelId)> mMayDelete;
    QUndoStack mUndoStack;
    bool mRebuildingHistory = false;
    int mGestureCount = 0;
    Gesture mDrag = Gesture::None; ///< While a mouse button is down.
};

} // namespace daub::gui
