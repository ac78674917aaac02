#include "engine/workspace/editor.h"

#include "engine/workspace/section_strokes.h"

#include <algorithm>
#include <utility>

namespace daub {

void Editor::open(std::shared_ptr<const Image> image, Annotation annotation) {
    annotation.completeLabels();
    if (mImage && annotation.labels != labels()) {
        mParameters.perLabel.clear();
        mParameters.objects.split.reset();
    }
    mImage = std::move(image);
    mVolume.reset();
    mAnnotation = std::move(annotation);
    mPainted = allScribbles().labels();
    mCurrent = labels().front().id;
    mHidden.reset();
    mSteps.clear();
    mPosition = 0;
    for (const Change change : {Change::History, Change::Image, Change::Opened, Change::Labels,
                                Change::CurrentLabel, Change::Strokes, Change::Parameters}) {
        edited(change);
    }
}

void Editor::takeSection(const Region& section) {
    mSection = section;
    mInSection = LabelStore(section.cuboid.area().size());
    refreshSection(mInSection, mSection, slice(), allScribbles(), allScribbles().paintedParts());
}

void Editor::turnToSection(std::shared_ptr<const Volume> volume, const Region& section,
                           std::shared_ptr<const Image> image) {
    mVolume = std::move(volume);
    mImage = std::move(image);
    takeSection(section);
    edited(Change::Image);
    edited(Change::Strokes);
}

void Editor::turnTo(std::shared_ptr<const Image> image, const StrokeHistory& history,
                    std::shared_ptr<const Volume> volume) {
    const auto stateAt = [&](std::size_t i) {
        return Annotation{history.states[i].scribbles, labels(), background(), {}, history.states[i].retouch};
    };
    mImage = std::move(image);
    mAnnotation = stateAt(history.position);
    if ((mVolume = std::move(volume))) {
        takeSection(mVolume->firstSection());
    }
    mPainted = allScribbles().labels();
    mSteps.clear();
    for (std::size_t i = 1; i < history.states.size(); ++i) {
        mSteps.push_back({history.states[i].description, stateAt(i - 1), stateAt(i)});
    }
    mPosition = history.position;
    for (const Change change : {Change::History, Change::Image, Change::Strokes, Change::Parameters}) {
        edited(change);
    }
}

StrokeHistory Editor::history() const {
    const int position = static_cast<int>(mPosition);
    StrokeHistory result{{mSteps.size() + 1, {allScribbles(), {}, retouch()}}, mPosition};
    // Going away from the present, an id means the same label only until a state lacks it.
    for (const int direction : {-1, 1}) {
        std::vector<LabelInfo> lasting = labels();
        for (int i = position + direction; i >= 0 && i <= std::ssize(mSteps); i += direction) {
            const Annotation& state = direction < 0 ? mSteps[i].before : mSteps[i - 1].after;
            std::erase_if(lasting, [&state](const LabelInfo& label) { return !state.find(label.id); });
            LabelStore& strokes = result.states[i].scribbles = state.scribbles;
            Shared<Retouch>& marks = result.states[i].retouch = state.retouch;
            for (const ObjectMark& mark : state.retouch->marks) {
                marks = std::ranges::count(lasting, mark.label, &LabelInfo::id) == 0
                            ? withoutLabel(marks, mark.label)
                            : marks;
            }
            for (const LabelId id : strokes.labels()) {
                if (std::ranges::count(lasting, id, &LabelInfo::id) == 0) {
                    strokes.eraseLabel(id);
                }
            }
        }
    }
    for (int i = 0; i < std::ssize(mSteps); ++i) {
        result.states[i + 1].description = mSteps[i].description;
    }
    result.compact();
    return result;
}

void Editor::editScribbles(LabelStore scribbles, const std::string& description, Gesture gesture,
                           std::span<const LabelInfo> offered, LabelId background) {
    editAllScribbles(mVolume ? withSectionEdit(allScribbles(), mSection, slice(), mInSection, scribbles)
                             : std::move(scribbles),
                     description, gesture, offered, background);
}

void Editor::editAllScribbles(LabelStore scribbles, const std::string& description, Gesture gesture,
                              std::span<const LabelInfo> offered, LabelId background) {
    if (scribbles == allScribbles()) {
        return;
    }
    Annotation next = mAnnotation;
    next.scribbles = std::move(scribbles);
    const std::vector<LabelId> painted = next.scribbles.labels();
    std::vector<LabelInfo> used;
    std::ranges::copy_if(offered, std::back_inserter(used), [&](const LabelInfo& label) {
        return std::ranges::binary_search(painted, label.id);
    });
    if (!used.empty()) {
        next.labels = withOffered(labels(), used);
    }
    for (const LabelId id : painted) {
        if (!findLabel(id)) {
            forgetSettingsOf(id);
            next.ensureLabel(id);
        }
    }
    next.background = next.background == unpainted && next.find(background) ? background : next.background;
    push({description, mAnnotation, std::move(next), gesture});
}

void Editor::editRetouch(Retouch retouch, const std::string& description, Gesture gesture) {
    if (retouch != *mAnnotation.retouch && !mVolume) {
        Annotation next = mAnnotation;
        next.retouch = Shared(std::move(retouch));
        push({description, mAnnotation, std::move(next), gesture});
    }
}

void Editor::addLabel() {
    if (!canAddLabel()) {
        return;
    }
    Annotation next = mAnnotation;
    const LabelId id = next.freeId();
    next.ensureLabel(id);
    std::ranges::find(next.labels, id, &LabelInfo::id)->colour = colourAfter(labels());
    forgetSettingsOf(id);
    push({"Add Label", mAnnotation, std::move(next)});
    setCurrentLabel(id);
}

void Editor::forgetSettingsOf(LabelId id) {
    // The id may have belonged to a deleted label, whose settings stayed in case of an undo.
    mHidden.reset(id);
    if (mParameters.perLabel.erase(id) > 0 || mParameters.objects.split[id]) {
        mParameters.objects.split.reset(id);
        edited(Change::Parameters);
    }
}

void Editor::deleteLabel(LabelId id) {
    if (!findLabel(id)) {
        return;
    }
    Annotation next = mAnnotation;
    next.scribbles.eraseLabel(id);
    next.retouch = withoutLabel(next.retouch, id);
    std::erase_if(next.labels, [id](const LabelInfo& label) { return label.id == id; });
    next.deleted.push_back(id);
    if (next.background == id) {
        next.background = unpainted;
    }
    push({"Delete Label", mAnnotation, std::move(next)});
}

bool Editor::changeLabel(const LabelInfo& changed, const std::string& description) {
    const auto namesake = std::ranges::find(labels(), changed.name, &LabelInfo::name);
    if (namesake != labels().end() && namesake->id != changed.id) {
        return false;
    }
    Annotation next = mAnnotation;
    std::ranges::replace(next.labels, changed.id, changed, &LabelInfo::id);
    if (next.labels != labels()) {
        push({description, mAnnotation, std::move(next)});
    }
    return true;
}

void Editor::setBackground(LabelId id) {
    if (id != background() && (id == unpainted || findLabel(id))) {
        Annotation next = mAnnotation;
        next.background = id;
        push({"Choose Background", mAnnotation, std::move(next)});
    }
}

void Editor::setCurrentLabel(LabelId id) {
    if (id == mCurrent || !findLabel(id)) {
        return;
    }
    mCurrent = id;
    edited(Change::CurrentLabel);
}

void Editor::setHidden(LabelId id, bool hidden) {
    if (mHidden[id] == hidden) {
        return;
    }
    mHidden[id] = hidden;
    edited(Change::Labels);
}

void Editor::setParameters(const Parameters& parameters, Gesture gesture) {
    if (parameters != mParameters) {
        push({"Change Settings", mAnnotation, mAnnotation, gesture,
              [this, parameters] { adjustParameters(parameters); },
              [this, earlier = mParameters] { adjustParameters(earlier); }});
    }
}

void Editor::perform(const std::string& description, std::function<void()> action,
                     std::function<void()> reversal) {
    push({description, mAnnotation, mAnnotation, Gesture::None, std::move(action), std::move(reversal)});
}

void Editor::adjustScribbles(LabelStore all) {
    restore({std::move(all), labels(), background(), deletedLabels(), retouch()});
}

void Editor::adjustParameters(const Parameters& parameters) {
    if (parameters == mParameters) {
        return;
    }
    mParameters = parameters;
    edited(Change::Parameters);
}

void Editor::push(Step step) {
    mSteps.resize(mPosition);
    if (step.gesture != Gesture::None && mPosition > 0 && mSteps.back().gesture == step.gesture) {
        mSteps.back().after = std::move(step.after);
        mSteps.back().action = std::move(step.action);
        --mPosition;
    } else {
        mSteps.push_back(std::move(step));
    }
    redo();
}

void Editor::undo() {
    if (mPosition > 0) {
        const Step step = mSteps[--mPosition];
        step.reversal ? step.reversal() : restore(step.before);
        edited(Change::History);
    }
}

void Editor::redo() {
    if (mPosition < mSteps.size()) {
        const Step step = mSteps[mPosition++];
        step.action ? step.action() : restore(step.after);
        edited(Change::History);
    }
}

void Editor::restore(Annotation annotation) {
    const Annotation earlier = std::exchange(mAnnotation, std::move(annotation));
    const LabelId earlierCurrent = mCurrent;
    mPainted = allScribbles().labels();
    if (mVolume) {
        refreshSection(mInSection, mSection, slice(), allScribbles(),
                       allScribbles().allChangesSince(earlier.scribbles));
    }
    if (labels().empty()) {
        mCurrent = unpainted;
    } else if (!findLabel(mCurrent)) {
        const auto next = std::ranges::lower_bound(labels(), mCurrent, {}, &LabelInfo::id);
        mCurrent = next == labels().end() ? labels().back().id : next->id;
    }

    if (labels() != earlier.labels || background() != earlier.background) {
        edited(Change::Labels);
    }
    if (mCurrent != earlierCurrent) {
        edited(Change::CurrentLabel);
    }
    if (allScribbles() != earlier.scribbles) {
        edited(Change::Strokes);
    }
    if (retouch() != earlier.retouch) {
        edited(Change::Retouch);
    }
}

} // namespace daub
