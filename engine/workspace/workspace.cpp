#include "engine/workspace/workspace.h"

#include <algorithm>
#include <set>
#include <utility>

namespace daub {

void Workspace::edited(Change change) {
    if (!mTurning && change == Change::Strokes) {
        reviewDone();
        announce(Change::StrokesEdited);
    } else if (!mTurning && change == Change::Retouch && mShown) {
        mImages[*mShown].retouch = retouch();
        announceEdit(Change::SettingsEdited);
    } else if (!mTurning && (change == Change::Labels || change == Change::Parameters)) {
        if (deletedLabels() != mDeletions.ids()) {
            mDeletions.apply(deletedLabels(), mImages, mShown, background());
            if (mShown && (hasImport() || !mImages[*mShown].imported.empty())) {
                mImported = {mImages[*mShown].imported, image()->size()};
                announce(Change::FrozenResult);
            }
            announceEdit(Change::Images);
        }
        reviewDone();
        announceEdit(Change::SettingsEdited);
    }
    announce(change);
}

void Workspace::compareWithSaved() {
    // Without a file, settings alone are not worth a question.
    mOutlineDiffers = !mSaved || mSaved->labels != labels() || mSaved->background != background() ||
                      (mHasFile && mSaved->parameters != parameters()) ||
                      !std::ranges::equal(mImages, mSaved->images, &io::ProjectImage::holdsSameWork);
}

void Workspace::announceEdit(Change change) {
    compareWithSaved();
    announce(change);
}

void Workspace::replace(const io::Project& project, Origin origin, bool hasFile) {
    Annotation annotation{{}, project.labels, project.background};
    // The next picture of a series usually wants the same labels; the sample's suit no other.
    if (project.labels.empty() && !mIsSample) {
        annotation = {{}, labels(), background()};
    }
    if ((origin == Origin::Images || origin == Origin::Sample) &&
        (annotation.labels.empty() || !project.labels.empty())) {
        annotation.completeLabels();
        annotation.background =
            annotation.background == unpainted ? annotation.labels.front().id : annotation.background;
    }
    mImages = project.images;
    for (const io::ProjectImage& any : mImages) {
        annotation.labels = withLabels(std::move(annotation.labels), any.strokes.labels());
    }
    mVisits.assign(count(), {});
    mCurrent = project.current;
    mShown.reset();
    mDeletions = {};
    mFrozen = mImported = {};
    mIsSample = origin == Origin::Sample;
    mHasFile = hasFile;

    mTurning = true;
    open({}, std::move(annotation));
    if (origin == Origin::Saved || origin == Origin::Recovered) {
        adjustParameters(project.parameters);
    }
    mTurning = false;
    mSaved = origin == Origin::Recovered ? std::nullopt : std::optional(outline());
    announceEdit(Change::Replaced);
}

io::Project Workspace::snapshot() const {
    io::Project project = outline();
    if (shownIsEdited()) {
        project.images[*mShown].strokes = io::EncodedLabels(allScribbles());
    }
    return project;
}

void Workspace::markSaved(io::Project written) {
    mImages = written.images;
    mStored = allScribbles();
    mSaved = std::move(written);
    mIsSample = false;
    mHasFile = true;
    announceEdit(Change::Saved);
}

void Workspace::setCurrent(std::size_t index) {
    mCurrent = index;
    announce(Change::Current);
}

void Workspace::show(std::size_t index, const io::LoadedImage& loaded) {
    io::ProjectImage& next = mImages[index];
    Visit& visit = mVisits[index];
    const Size size = loaded.size();
    StrokeHistory strokes =
        visit.history && visit.hash == loaded.hash
            ? *visit.history
            : StrokeHistory{{{next.strokes.decode(size, loaded.slices()), {}, next.retouch}}};
    KeptResult frozen(next.frozen, size, loaded.slices());
    KeptResult imported(next.imported, size, loaded.slices());
    io::requireWithin(next.retouch->band, size);
    visit.history.reset();
    strokes.eraseLabels(mDeletions.ids());

    const bool acceptsChange = next.hasWork() && !next.hash.empty() && next.hash != loaded.hash;
    next.hash = loaded.hash;
    setCondition(index, Condition::Fine);
    // It may have been read before its spacing was changed.
    const auto spaced =
        loaded.volume ? std::make_shared<const Volume>(loaded.volume->withSpacing(next.spacing)) : nullptr;
    turn(index, loaded.image, strokes, spaced, std::move(frozen), std::move(imported));
    if (acceptsChange) {
        announceEdit(Change::SettingsEdited);
    }
}

void Workspace::showOther(std::shared_ptr<const Image> other, LabelStore strokes,
                          std::shared_ptr<const Volume> volume) {
    turn(std::nullopt, std::move(other), {{{std::move(strokes)}}}, std::move(volume));
}

void Workspace::showSection(const Region& section, std::shared_ptr<const Image> image) {
    mTurning = true;
    turnToSection(volume(), section, std::move(image));
    mTurning = false;
}

void Workspace::turn(std::optional<std::size_t> index, std::shared_ptr<const Image> next,
                     const StrokeHistory& strokes, std::shared_ptr<const Volume> volume, KeptResult frozen,
                     KeptResult imported) {
    // Histories hold uncompressed strokes, so only those of the images edited last are kept.
    constexpr int historiesKept = 30;
    announce(Change::AboutToTurn);
    for (Visit& visit : mVisits) {
        if (visit.history) {
            visit.history->eraseLabels(mDeletions.ids());
        }
        if (auto& lapsed = visit.lapsed;
            lapsed && mDeletions.affect(lapsed->result.value_or(io::EncodedLabels()),
                                        std::exchange(lapsed->earlierDeletions, 0))) {
            lapsed.reset();
        }
    }
    mDeletions = {};
    if (shownIsEdited()) {
        mImages[*mShown].strokes = io::EncodedLabels(allScribbles());
    }
    if (StrokeHistory left = history(); mShown && left.states.size() > 1) {
        Visit& visit = mVisits[*mShown];
        visit = {visit.condition, std::move(left), mImages[*mShown].hash,
                 ++mVisitCount,   visit.lapsed,    visit.strangeness};
        const auto age = [](const Visit& any) { return std::pair(!any.history, any.number); };
        if (std::ranges::count_if(mVisits, [](const Visit& any) { return any.history.has_value(); }) >
            historiesKept) {
            std::ranges::min_element(mVisits, {}, age)->history.reset();
        }
    }

    mShown = index;
    mStored = strokes.present();
    mDoneWith = {{}, mStored};
    mFrozen = std::move(frozen);
    mImported = std::move(imported);
    compareWithSaved();
    mTurning = true;
    turnTo(std::move(next), strokes, std::move(volume));
    mTurning = false;
    announce(Change::Turned);
}

void Workspace::setDone(std::size_t index, bool done) {
    mVisits[index].lapsed.reset();
    if (index == mShown) {
        mDoneWith = {{}, allScribbles(), mDeletions.ids().size()};
    }
    setState(index, done, {});
}

void Workspace::takeUpAgain(std::size_t index) {
    if (index != mShown) {
        setDone(index, false);
        return;
    }
    perform(
        "Unmark as Done", [this, index] { setDone(index, false); },
        [this, index, state = doneState()] { restoreDone(index, state); });
}

Workspace::DoneState Workspace::doneState() const {
    const io::ProjectImage& done = mImages[mShown.value_or(0)];
    return {done.awaitsFreezing() ? std::nullopt : std::optional(done.frozen), mDoneWith.strokes,
            mDoneWith.earlierDeletions};
}

void Workspace::restoreDone(std::size_t index, const DoneState& state) {
    mDoneWith = state;
    mVisits[index].lapsed.reset();
    setState(index, true, mDoneWith.result);
}

void Workspace::freeze(std::size_t index, const io::EncodedLabels& result) {
    // Keeping the result of an image that was saved as done is nothing that the user has to save.
    if (mSaved && index < mSaved->images.size() && mImages[index].holdsSameWork(mSaved->images[index]) &&
        mSaved->parameters == parameters()) {
        mSaved->images[index].frozen = result;
    }
    setState(index, true, result);
}

void Workspace::setState(std::size_t index, bool done, const std::optional<io::EncodedLabels>& result) {
    const io::EncodedLabels frozen = result.value_or(io::EncodedLabels());
    mImages[index].done = done;
    mImages[index].frozen = frozen;
    mImages[index].withoutResult = result && frozen.empty();
    if (index == mShown) {
        mFrozen = {frozen, allScribbles().size(), allScribbles().depth()};
        announce(Change::FrozenResult);
    }
    announceEdit(Change::SettingsEdited);
    announce(Change::ImageState, index);
    if (done && !result) {
        announce(Change::MarkedDone, index);
    }
}

void Workspace::reviewDone() {
    if (!mShown) {
        return;
    }
    const auto stands = [this](const DoneState& state) {
        return allScribbles() == state.strokes &&
               !(state.result && mDeletions.affect(*state.result, state.earlierDeletions));
    };
    std::optional<DoneState>& lapsed = mVisits[*mShown].lapsed;
    if (const DoneState now = doneState(); mImages[*mShown].done && !stands(now)) {
        lapsed = now;
        setState(*mShown, false, {});
    } else if (lapsed && stands(*lapsed)) {
        restoreDone(*mShown, *lapsed);
    }
}

void Workspace::setKeepsModel(std::size_t index, bool keeps) {
    mImages[index].keepsModel = keeps;
    announceEdit(Change::SettingsEdited);
    announce(Change::ImageState, index);
}

std::optional<Calibration> Workspace::pixelSize() const {
    if (volume()) {
        return pixelSizeOf(volume()->layout(), section().level);
    }
    if (mShown && mImages[*mShown].pixelSize) {
        return mImages[*mShown].pixelSize;
    }
    return image() ? image()->details().calibration : std::nullopt;
}

void Workspace::setPixelSize(const std::optional<Calibration>& size, bool forAll) {
    using Sizes = std::map<std::size_t, std::optional<Calibration>>;
    Sizes before;
    Sizes after;
    for (std::size_t index = 0; index < count(); ++index) {
        if ((forAll || index == mShown) && mImages[index].pixelSize != size) {
            before[index] = mImages[index].pixelSize;
            after[index] = size;
        }
    }
    const auto apply = [this](const Sizes& sizes) {
        for (const auto& [index, own] : sizes) {
            mImages[index].pixelSize = own;
        }
        announceEdit(Change::SettingsEdited);
    };
    if (!after.empty()) {
        perform(
            "Set Pixel Size", [apply, after] { apply(after); }, [apply, before] { apply(before); });
    }
}

void Workspace::setSpacing(const std::optional<Spacing>& spacing) {
    if (!mShown || !volume() || mImages[*mShown].spacing == spacing) {
        return;
    }
    const auto apply = [this, index = *mShown](const std::optional<Spacing>& sides) {
        mImages[index].spacing = sides;
        mTurning = true;
        turnToSection(std::make_shared<const Volume>(volume()->withSpacing(sides)), section(), image());
        mTurning = false;
        announceEdit(Change::SettingsEdited);
    };
    perform(
        "Set Spacing", [apply, spacing] { apply(spacing); },
        [apply, before = mImages[*mShown].spacing] { apply(before); });
}

void Workspace::noteRoster(Roster roster) {
    if (mShown && roster != *mImages[*mShown].roster) {
        mImages[*mShown].roster = Shared(std::move(roster));
        announce(Change::Roster);
    }
}

std::size_t Workspace::addImages(const std::vector<io::ProjectImage>& images) {
    std::set<std::filesystem::path> known;
    for (const io::ProjectImage& any : mImages) {
        known.insert(any.path);
    }
    const std::size_t before = count();
    std::ranges::copy_if(images, std::back_inserter(mImages),
                         [&known](const io::ProjectImage& any) { return known.insert(any.path).second; });
    mVisits.resize(count());
    announceEdit(Change::Images);
    return count() - before;
}

void Workspace::removeCurrent() {
    showOther();
    const std::size_t removed = mCurrent;
    mImages.erase(mImages.begin() + static_cast<std::ptrdiff_t>(removed));
    mVisits.erase(mVisits.begin() + static_cast<std::ptrdiff_t>(removed));
    mCurrent = std::min(removed, count() - 1);
    announce(Change::ImageRemoved, removed);
    announceEdit(Change::Images);
}

void Workspace::relink(const io::Project& relinked, const std::vector<std::size_t>& moved) {
    for (const std::size_t index : moved) {
        mImages[index].path = relinked.images[index].path;
        if (!mImages[index].hasWork() && index != mShown) {
            mImages[index].hash = relinked.images[index].hash;
        }
        mVisits[index].condition = Condition::Fine;
    }
    announceEdit(Change::Images);
}

void Workspace::noteHash(std::size_t index, const std::string& hash) {
    io::ProjectImage& read = mImages[index];
    if (index == mShown) {
        return;
    }
    if (read.hash.empty() || (!read.hasWork() && !mDeletions.haveChanged(index))) {
        read.hash = hash;
    }
    setCondition(index, read.hash == hash ? Condition::Fine : Condition::Changed);
}

void Workspace::noteFailure(std::size_t index) {
    std::error_code unknown;
    const bool isThere = mImages[index].embedded || exists(io::containerOf(mImages[index].path), unknown);
    setCondition(index, isThere ? Condition::Unreadable : Condition::Missing);
}

void Workspace::noteStrangeness(std::size_t index, std::optional<double> strangeness) {
    if (std::exchange(mVisits[index].strangeness, strangeness) != strangeness) {
        announce(Change::ImageState, index);
    }
}

std::optional<double> Workspace::strangeness(std::size_t index) const {
    return labelsPaintedOn(index).empty() && !mImages[index].done ? mVisits[index].strangeness : std::nullopt;
}

void Workspace::setCondition(std::size_t index, Condition condition) {
    if (std::exchange(mVisits[index].condition, condition) != condition) {
        announce(Change::ImageState, index);
    }
}

} // namespace daub
