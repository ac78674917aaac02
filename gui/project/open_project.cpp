#include "gui/project/open_project.h"

#include "engine/io/png.h"
#include "engine/io/project/project_file.h"
#include "gui/text.h"

#include <QGuiApplication>
#include <QScopeGuard>

#include <algorithm>
#include <set>
#include <utility>

namespace daub::gui {
namespace {

/// Undo histories hold uncompressed strokes, so only those of the images edited last are kept.
constexpr std::size_t historiesKept = 30;

bool areSame(const io::StoredStrokes& a, const io::StoredStrokes& b) {
    return a.png() == b.png() || (a.png() && b.png() && *a.png() == *b.png());
}

bool holdSameWork(const io::ProjectImage& a, const io::ProjectImage& b) {
    return a.path.native() == b.path.native() && a.done == b.done && a.keepsModel == b.keepsModel &&
           areSame(a.strokes, b.strokes) && areSame(a.frozen, b.frozen) &&
           (!a.hasWork() || b.hash.empty() || a.hash == b.hash);
}

} // namespace

OpenProject::OpenProject(Document& document) : mDocument(document) {
    connect(&document, &Document::scribblesChanged, this, [this] {
        if (!mLoadingDocument) {
            reviewDone();
            emit strokesEdited();
        }
    });
    const auto noteSettings = [this] {
        if (!mLoadingDocument) {
            applyDeletions();
            reviewDone();
            announceSettings();
        }
    };
    connect(&document, &Document::labelsChanged, this, noteSettings);
    connect(&document, &Document::parametersChanged, this, noteSettings);
}

void OpenProject::replace(const Opening& opening) {
    using Kind = Opening::Kind;
    const io::Project& project = opening.project;
    Annotation annotation{{}, toLabels(project.labels), project.background};
    // The next picture of a series usually wants the same labels; the sample's suit no other.
    if (project.labels.empty() && !mIsSample) {
        annotation = {{}, mDocument.labels(), mDocument.background()};
    }
    mImages = project.images;
    for (const io::ProjectImage& entry : mImages) {
        for (const LabelId id : entry.strokes.labels()) {
            annotation.ensureLabel(id);
        }
    }
    mCurrent = project.current;
    mShown.reset();
    mConditions.clear();
    mVisits.clear();
    mDeleted.clear();
    mBeforeDeletions.clear();
    mThawed.clear();
    mFrozen = {};
    const std::string lockedOutBy = mClaim.open(opening.file, opening.source, opening.fileHash);
    mIsSample = opening.kind == Kind::Sample;

    mLoadingDocument = true;
    mDocument.open({}, std::move(annotation));
    if (opening.kind == Kind::Saved || opening.kind == Kind::Recovered) {
        mDocument.adjustParameters(project.parameters);
    }
    mLoadingDocument = false;
    mSaved = opening.kind == Kind::Recovered ? std::nullopt : std::optional(outline());
    compareWithSaved();
    emit replaced();
    emit lockedOut(toQString(lockedOutBy));
}

io::Project OpenProject::outline() const {
    return {toLabelInfos(mDocument.labels()), mDocument.background(), mDocument.parameters(), mImages,
            mCurrent};
}

io::Project OpenProject::snapshot() const {
    io::Project project = outline();
    if (shownIsEdited()) {
        project.images[*mShown].strokes = io::StoredStrokes(mDocument.scribbles());
    }
    return project;
}

void OpenProject::saveAs(const std::filesystem::path& path) {
    io::Project project = snapshot();
    mClaim.save(path, [&] { return io::writeProject(path, project); });
    mImages = project.images;
    mStored = mDocument.scribbles();
    mSaved = std::move(project);
    mIsSample = false;
    compareWithSaved();
    emit saved();
}

QString OpenProject::name() const {
    if (!file().empty() || mImages.empty()) {
        return fromPath(file().stem());
    }
    const std::filesystem::path& last = mImages.back().path;
    return fromPath(last == mImages.front().path ? last.stem() : last.parent_path().filename());
}

bool OpenProject::hasUnsavedWork() const {
    return !mImages.empty() && (mOutlineDiffers || shownIsEdited());
}

const std::vector<LabelId>& OpenProject::paintedLabels(std::size_t index) const {
    return index == mShown ? mDocument.paintedLabels() : mImages[index].strokes.labels();
}

Condition OpenProject::condition(std::size_t index) const {
    const auto found = mConditions.find(index);
    return found == mConditions.end() ? Condition::Fine : found->second;
}

void OpenProject::setCurrent(std::size_t index) {
    mCurrent = index;
    emit currentChanged();
}

void OpenProject::show(std::size_t index, const LoadedPicture& loaded) {
    io::ProjectImage& entry = mImages[index];
    const auto visit = std::ranges::find(mVisits, index, &Visit::image);
    const bool resumes = visit != mVisits.end() && visit->hash == loaded.hash;
    StrokeHistory history =
        resumes ? visit->history : StrokeHistory{{{entry.strokes.decode(loaded.picture.image->size())}}};
    Scribbles frozen = entry.frozen.empty() ? Scribbles() : entry.frozen.decode(loaded.picture.image->size());
    if (visit != mVisits.end()) {
        mVisits.erase(visit);
    }
    for (const LabelId id : mDeleted) {
        history.eraseLabel(id);
    }

    const bool acceptsChange = entry.hasWork() && !entry.hash.empty() && entry.hash != loaded.hash;
    entry.hash = loaded.hash;
    setCondition(index, Condition::Fine);
    turn(index, loaded.picture, history, std::move(frozen));
    if (acceptsChange) {
        announceSettings();
    }
}

void OpenProject::showNothing() {
    turn(std::nullopt, {}, {{{Scribbles()}}}, {});
}

void OpenProject::turn(std::optional<std::size_t> index, Picture picture, const StrokeHistory& history,
                       Scribbles frozen) {
    emit aboutToTurn();
    for (Visit& visit : mVisits) {
        for (const LabelId id : mDeleted) {
            visit.history.eraseLabel(id);
        }
    }
    std::erase_if(mThawed, [this](const auto& entry) {
        return entry.second.result && hasDeletedLabel(*entry.second.result, entry.second.earlierDeletions);
    });
    for (auto& [image, state] : mThawed) {
        state.earlierDeletions = 0;
    }
    mDeletionsWhenDone = 0;
    mDeleted.clear();
    mBeforeDeletions.clear();
    if (shownIsEdited()) {
        mImages[*mShown].strokes = io::StoredStrokes(mDocument.scribbles());
    }
    if (StrokeHistory left = mDocument.history(); mShown && left.states.size() > 1) {
        mVisits.push_back({*mShown, mImages[*mShown].hash, std::move(left)});
        if (mVisits.size() > historiesKept) {
            mVisits.pop_front();
        }
    }

    mShown = index;
    mDoneWith = mStored = history.present();
    mFrozen = std::move(frozen);
    compareWithSaved();
    mLoadingDocument = true;
    mDocument.turnTo(std::move(picture), history);
    mLoadingDocument = false;
    emit turned();
}

void OpenProject::setDone(std::size_t index, bool done) {
    mThawed.erase(index);
    if (index == mShown) {
        mDoneWith = mDocument.scribbles();
        mDeletionsWhenDone = mDeleted.size();
    }
    setState(index, done, {});
}

void OpenProject::takeUpAgain(std::size_t index) {
    if (index != mShown) {
        setDone(index, false);
        return;
    }
    mDocument.perform(
        tr("Unmark as Done"), [this, index] { setDone(index, false); },
        [this, index, state = doneState()] { restoreDone(index, state); });
}

OpenProject::Thawed OpenProject::doneState() const {
    const io::ProjectImage& entry = mImages[mShown.value_or(0)];
    return {entry.awaitsFreezing() ? std::nullopt : std::optional(entry.frozen), mDoneWith,
            mDeletionsWhenDone};
}

void OpenProject::restoreDone(std::size_t index, const Thawed& state) {
    mThawed.erase(index);
    mDoneWith = state.strokes;
    mDeletionsWhenDone = state.earlierDeletions;
    setState(index, true, state.result);
}

void OpenProject::freeze(std::size_t index, const io::StoredStrokes& result) {
    // Keeping the result of an image that was saved as done is nothing that the user has to save.
    if (mSaved && index < mSaved->images.size() && holdSameWork(mImages[index], mSaved->images[index]) &&
        mSaved->parameters == mDocument.parameters()) {
        mSaved->images[index].frozen = result;
    }
    setState(index, true, result);
}

void OpenProject::setState(std::size_t index, bool done, const std::optional<io::StoredStrokes>& result) {
    const io::StoredStrokes frozen = result.value_or(io::StoredStrokes());
    mImages[index].done = done;
    mImages[index].frozen = frozen;
    mImages[index].withoutResult = result && frozen.empty();
    if (index == mShown) {
        mFrozen = frozen.empty() ? Scribbles() : Scribbles(io::decodeLabelPng(*frozen.png()));
        emit frozenResultChanged();
    }
    announceSettings();
    emit imageChanged(index);
    if (done && !result) {
        emit markedDone(index);
    }
}

bool OpenProject::hasDeletedLabel(const io::StoredStrokes& map, std::size_t earlierDeletions) const {
    const auto since = std::span(mDeleted).subspan(std::min(earlierDeletions, mDeleted.size()));
    return std::ranges::find_first_of(map.labels(), since) != map.labels().end();
}

void OpenProject::reviewDone() {
    if (!mShown) {
        return;
    }
    const auto stands = [this](const Thawed& state) {
        return mDocument.scribbles().changesSince(state.strokes).empty() &&
               !(state.result && hasDeletedLabel(*state.result, state.earlierDeletions));
    };
    if (const Thawed now = doneState(); mImages[*mShown].done && !stands(now)) {
        mThawed[*mShown] = now;
        setState(*mShown, false, {});
    } else if (const auto earlier = mThawed.find(*mShown);
               earlier != mThawed.end() && stands(earlier->second)) {
        restoreDone(*mShown, Thawed(earlier->second));
    }
}

void OpenProject::setKeepsModel(std::size_t index, bool keeps) {
    mImages[index].keepsModel = keeps;
    announceSettings();
    emit imageChanged(index);
}

std::size_t OpenProject::addImages(const std::vector<io::ProjectImage>& images) {
    std::set<std::filesystem::path> known;
    for (const io::ProjectImage& entry : mImages) {
        known.insert(entry.path);
    }
    const std::size_t before = count();
    std::ranges::copy_if(images, std::back_inserter(mImages),
                         [&known](const io::ProjectImage& entry) { return known.insert(entry.path).second; });
    compareWithSaved();
    emit imagesChanged();
    return count() - before;
}

void OpenProject::removeCurrent() {
    showNothing();
    const std::size_t removed = mCurrent;
    const auto renumbered = [removed](std::size_t index) { return index > removed ? index - 1 : index; };
    mImages.erase(mImages.begin() + static_cast<std::ptrdiff_t>(removed));
    mCurrent = std::min(removed, count() - 1);
    std::erase_if(mVisits, [removed](const Visit& visit) { return visit.image == removed; });
    for (Visit& visit : mVisits) {
        visit.image = renumbered(visit.image);
    }
    const auto dropFrom = [&](auto& byIndex) {
        byIndex.erase(removed);
        for (const auto& [index, state] : std::exchange(byIndex, {})) {
            byIndex[renumbered(index)] = state;
        }
    };
    dropFrom(mConditions);
    dropFrom(mThawed);
    compareWithSaved();
    emit imageRemoved(removed);
    emit imagesChanged();
}

void OpenProject::relink(const io::Project& relinked, const std::vector<std::size_t>& moved) {
    for (const std::size_t index : moved) {
        mImages[index].path = relinked.images[index].path;
        if (!mImages[index].hasWork() && index != mShown) {
            mImages[index].hash = relinked.images[index].hash;
        }
        mConditions.erase(index);
    }
    compareWithSaved();
    emit imagesChanged();
}

void OpenProject::noteHash(std::size_t index, const std::string& hash) {
    io::ProjectImage& entry = mImages[index];
    if (index == mShown) {
        return;
    }
    if (entry.hash.empty() || (!entry.hasWork() && !mBeforeDeletions.contains(index))) {
        entry.hash = hash;
    }
    setCondition(index, entry.hash == hash ? Condition::Fine : Condition::Changed);
}

void OpenProject::noteFailure(std::size_t index) {
    const bool exists = mImages[index].embedded || QFile::exists(fromPath(mImages[index].path));
    setCondition(index, exists ? Condition::Unreadable : Condition::Missing);
}

void OpenProject::setCondition(std::size_t index, Condition condition) {
    if (std::exchange(mConditions[index], condition) != condition) {
        emit imageChanged(index);
    }
}

bool OpenProject::shownIsEdited() const {
    return mShown && !mDocument.scribbles().changesSince(mStored).empty();
}

void OpenProject::applyDeletions() {
    if (mDocument.deletedLabels() == mDeleted) {
        return;
    }
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const QScopeGuard restoring(QGuiApplication::restoreOverrideCursor);
    mDeleted = mDocument.deletedLabels();
    for (const auto& [index, before] : std::exchange(mBeforeDeletions, {})) {
        io::ProjectImage& entry = mImages[index];
        std::tie(entry.strokes, entry.frozen, entry.done, entry.withoutResult) =
            std::tie(before.strokes, before.frozen, before.done, before.withoutResult);
    }
    for (std::size_t index = 0; index < count(); ++index) {
        io::ProjectImage& entry = mImages[index];
        if (index == mShown || !(hasDeletedLabel(entry.strokes) || hasDeletedLabel(entry.frozen))) {
            continue;
        }
        mBeforeDeletions[index] = entry;
        entry.done = entry.withoutResult = false;
        entry.frozen = {};
        if (hasDeletedLabel(entry.strokes)) {
            Scribbles remaining(io::decodeLabelPng(*entry.strokes.png()));
            for (const LabelId id : mDeleted) {
                remaining.eraseLabel(id);
            }
            entry.strokes = io::StoredStrokes(remaining);
        }
    }
    compareWithSaved();
    emit imagesChanged();
}

void OpenProject::compareWithSaved() {
    // Without a file, settings alone are not worth a question.
    mOutlineDiffers = !mSaved || mSaved->labels != toLabelInfos(mDocument.labels()) ||
                      mSaved->background != mDocument.background() ||
                      (!file().empty() && mSaved->parameters != mDocument.parameters()) ||
                      !std::ranges::equal(mImages, mSaved->images, holdSameWork);
}

void OpenProject::announceSettings() {
    compareWithSaved();
    emit settingsEdited();
}

} // namespace daub::gui
