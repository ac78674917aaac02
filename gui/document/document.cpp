#include "gui/document/document.h"

#include <QCoreApplication>
#include <QEvent>

#include <algorithm>
#include <utility>

namespace daub::gui {

class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, Annotation before, Annotation after, const QString& description, Gesture gesture)
        : QUndoCommand(description), mDocument(document), mBefore(std::move(before)),
          mAfter(std::move(after)), mGesture(gesture) {}

    /// The command may also be a macro of edits.
    static const Annotation& before(const QUndoCommand& command) {
        return command.childCount() > 0 ? before(*command.child(0))
                                        : dynamic_cast<const Edit&>(command).mBefore;
    }
    static const Annotation& after(const QUndoCommand& command) {
        const int parts = command.childCount();
        return parts > 0 ? after(*command.child(parts - 1)) : dynamic_cast<const Edit&>(command).mAfter;
    }

    void undo() override { mDocument.restore(mBefore); }
    void redo() override { mDocument.restore(mAfter); }

    int id() const override { return mGesture == Gesture::None ? -1 : static_cast<int>(mGesture); }
    bool mergeWith(const QUndoCommand* next) override {
        mAfter = static_cast<const Edit*>(next)->mAfter;
        return true;
    }

protected:
    Document& document() const { return mDocument; }

private:
    Document& mDocument;
    Annotation mBefore;
    Annotation mAfter;
    Gesture mGesture;
};

class Document::SettingsEdit : public Edit {
public:
    SettingsEdit(Document& owner, Parameters after)
        : Edit(owner, owner.mAnnotation, owner.mAnnotation, tr("Change Settings"), owner.mDrag),
          mEarlier(owner.mParameters), mLater(std::move(after)) {}

    void undo() override { document().adjustParameters(mEarlier); }
    void redo() override { document().adjustParameters(mLater); }
    bool mergeWith(const QUndoCommand* next) override {
        mLater = static_cast<const SettingsEdit*>(next)->mLater;
        return true;
    }

private:
    Parameters mEarlier;
    Parameters mLater;
};

class Document::OutsideEdit : public Edit {
public:
    OutsideEdit(Document& owner, const QString& description, std::function<void()> action,
                std::function<void()> reversal)
        : Edit(owner, owner.mAnnotation, owner.mAnnotation, description, Gesture::None),
          mAction(std::move(action)), mReversal(std::move(reversal)) {}

    void undo() override { mReversal(); }
    void redo() override { mAction(); }

private:
    std::function<void()> mAction;
    std::function<void()> mReversal;
};

Document::Document(Parameters parameters) : mParameters(std::move(parameters)) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool Document::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        mDrag = beginGesture();
    } else if (event->type() == QEvent::MouseButtonRelease || event->type() == QEvent::KeyPress) {
        mDrag = Gesture::None;
    }
    return false;
}

void Document::open(Picture picture, Annotation annotation) {
    annotation.completeLabels();
    if (hasPicture() && annotation.labels != labels()) {
        mParameters.perLabel.clear();
    }
    mPicture = std::move(picture);
    mAnnotation = std::move(annotation);
    mPainted = scribbles().labels();
    mCurrent = labels().front().id;
    mHidden.reset();
    mUndoStack.clear();
    emit pictureChanged();
    emit opened();
    emit labelsChanged();
    emit currentLabelChanged();
    emit scribblesChanged();
    emit parametersChanged();
}

void Document::turnTo(Picture picture, const StrokeHistory& history) {
    mPicture = std::move(picture);
    mAnnotation = {history.present(), labels(), background()};
    mPainted = scribbles().labels();

    mRebuildingHistory = true;
    mUndoStack.clear();
    const auto stateAt = [&](std::size_t i) {
        return Annotation{history.states[i].scribbles, labels(), background()};
    };
    for (std::size_t i = 1; i < history.states.size(); ++i) {
        mUndoStack.push(
            new Edit(*this, stateAt(i - 1), stateAt(i), history.states[i].description, Gesture::None));
    }
    mUndoStack.setIndex(static_cast<int>(history.position));
    mRebuildingHistory = false;

    emit pictureChanged();
    emit scribblesChanged();
    emit parametersChanged();
}

StrokeHistory Document::history() const {
    const int position = mUndoStack.index();
    StrokeHistory result{{static_cast<std::size_t>(mUndoStack.count()) + 1, {scribbles()}},
                         static_cast<std::size_t>(position)};
    // Going away from the present, an id means the same label only until a state lacks it.
    for (const int direction : {-1, 1}) {
        std::vector<Label> lasting = labels();
        for (int i = position + direction; i >= 0 && i <= mUndoStack.count(); i += direction) {
            const Annotation& state = direction < 0 ? Edit::before(*mUndoStack.command(i))
                                                    : Edit::after(*mUndoStack.command(i - 1));
            std::erase_if(lasting, [&state](const Label& label) { return !state.find(label.id); });
            Scribbles& strokes = result.states[i].scribbles = state.scribbles;
            for (const LabelId id : strokes.labels()) {
                if (std::ranges::count(lasting, id, &Label::id) == 0) {
                    strokes.eraseLabel(id);
                }
            }
        }
    }
    for (int i = 0; i < mUndoStack.count(); ++i) {
        result.states[i + 1].description = mUndoStack.text(i);
    }
    result.compact();
    return result;
}

void Document::editScribbles(Scribbles scribbles, const QString& description, Gesture gesture,
                             std::span<const LabelInfo> offered, LabelId background) {
    if (scribbles.changesSince(mAnnotation.scribbles).empty()) {
        return;
    }
    Annotation edited = mAnnotation;
    edited.scribbles = std::move(scribbles);
    const std::vector<LabelId> painted = edited.scribbles.labels();
    std::vector<LabelInfo> used;
    std::ranges::copy_if(offered, std::back_inserter(used), [&](const LabelInfo& label) {
        return std::ranges::binary_search(painted, label.id);
    });
    if (!used.empty()) {
        edited.labels = toLabels(withOffered(toLabelInfos(labels()), used));
    }
    for (const LabelId id : painted) {
        if (!findLabel(id)) {
            forgetSettingsOf(id);
            edited.ensureLabel(id);
        }
    }
    edited.background =
        edited.background == unpainted && edited.find(background) ? background : edited.background;
    push(std::move(edited), description, gesture);
}

void Document::addLabel() {
    if (!canAddLabel()) {
        return;
    }
    Annotation edited = mAnnotation;
    const LabelId id = edited.freeId();
    edited.ensureLabel(id);
    std::ranges::find(edited.labels, id, &Label::id)->colour = colourAfter(labels());
    forgetSettingsOf(id);
    push(std::move(edited), tr("Add Label"));
    setCurrentLabel(id);
}

void Document::forgetSettingsOf(LabelId id) {
    // The id may have belonged to a deleted label, whose settings stayed in case of an undo.
    mHidden.reset(id);
    if (mParameters.perLabel.erase(id) > 0) {
        emit parametersChanged();
    }
}

void Document::deleteLabel(LabelId id) {
    if (!findLabel(id) || (mMayDelete && !mMayDelete(id))) {
        return;
    }
    Annotation edited = mAnnotation;
    edited.scribbles.eraseLabel(id);
    std::erase_if(edited.labels, [id](const Label& label) { return label.id == id; });
    edited.deleted.push_back(id);
    if (edited.background == id) {
        edited.background = unpainted;
    }
    push(std::move(edited), tr("Delete Label"));
}

void Document::renameLabel(LabelId id, const QString& name) {
    const QString tidy = name.simplified();
    if (const auto namesake = std::ranges::find(labels(), tidy, &Label::name);
        namesake != labels().end() && namesake->id != id) {
        emit nameRefused(tidy);
    } else if (const Label* label = findLabel(id); label && !tidy.isEmpty()) {
        replaceLabel({id, tidy, label->colour}, tr("Rename Label"));
    }
}

void Document::recolourLabel(LabelId id, const QColor& colour) {
    if (const Label* label = findLabel(id); label && colour.isValid()) {
        replaceLabel({id, label->name, QColor(colour.rgb())}, tr("Recolour Label"));
    }
}

void Document::setBackground(LabelId id) {
    if (id != background() && (id == unpainted || findLabel(id))) {
        Annotation edited = mAnnotation;
        edited.background = id;
        push(std::move(edited), tr("Choose Background"));
    }
}

void Document::setCurrentLabel(LabelId id) {
    if (id == mCurrent || !findLabel(id)) {
        return;
    }
    mCurrent = id;
    emit currentLabelChanged();
}

void Document::setHidden(LabelId id, bool hidden) {
    if (mHidden[id] == hidden) {
        return;
    }
    mHidden[id] = hidden;
    emit labelsChanged();
}

Palette Document::palette() const {
    Palette colours{};
    for (const Label& label : labels()) {
        if (!isHidden(label.id)) {
            colours[label.id] = label.rgba();
        }
    }
    return colours;
}

void Document::setParameters(const Parameters& parameters) {
    if (parameters != mParameters) {
        mUndoStack.push(new SettingsEdit(*this, parameters));
    }
}

void Document::adjustParameters(const Parameters& parameters) {
    if (parameters == mParameters) {
        return;
    }
    mParameters = parameters;
    emit parametersChanged();
}

void Document::perform(const QString& description, std::function<void()> action,
                       std::function<void()> reversal) {
    mUndoStack.push(new OutsideEdit(*this, description, std::move(action), std::move(reversal)));
}

void Document::push(Annotation edited, const QString& description, Gesture gesture) {
    mUndoStack.push(new Edit(*this, mAnnotation, std::move(edited), description, gesture));
}

void Document::replaceLabel(const Label& label, const QString& description) {
    Annotation edited = mAnnotation;
    *std::ranges::find(edited.labels, label.id, &Label::id) = label;
    if (edited.labels != labels()) {
        push(std::move(edited), description);
    }
}

void Document::restore(const Annotation& annotation) {
    if (mRebuildingHistory) {
        return;
    }
    const Annotation earlier = std::exchange(mAnnotation, annotation);
    const LabelId earlierCurrent = mCurrent;
    mPainted = scribbles().labels();
    if (labels().empty()) {
        mCurrent = unpainted;
    } else if (!findLabel(mCurrent)) {
        const auto next = std::ranges::lower_bound(labels(), mCurrent, {}, &Label::id);
        mCurrent = next == labels().end() ? labels().back().id : next->id;
    }

    if (labels() != earlier.labels || background() != earlier.background) {
        emit labelsChanged();
    }
    if (mCurrent != earlierCurrent) {
        emit currentLabelChanged();
    }
    if (!scribbles().changesSince(earlier.scribbles).empty()) {
        emit scribblesChanged();
    }
}

} // namespace daub::gui
