#include "gui/project/navigator.h"

#include "gui/text.h"

#include <algorithm>

namespace daub::gui {
namespace {

bool strokesFit(const io::ProjectImage& entry, const Picture& picture) {
    try {
        entry.strokes.decode(picture.image->size());
        entry.frozen.decode(picture.image->size());
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Navigator::Navigator(OpenProject& project) : mProject(project) {}

void Navigator::open(Opening opening) {
    forget();
    mProject.replace(opening);
    if (opening.picture) {
        mReadings.emplace(mProject.current(), std::move(*opening.picture));
    }
    proceed();
}

void Navigator::goTo(std::size_t index) {
    if (index >= mProject.count() || index == mProject.current()) {
        return;
    }
    // A file that could not be used may have been mended by the next visit.
    if (!std::exchange(mProblem, {}).isEmpty()) {
        mReadings.erase(mProject.current());
    }
    mBackwards = index + 1 == mProject.current();
    mProject.setCurrent(index);
    proceed();
}

void Navigator::removeCurrent() {
    forget();
    mProject.removeCurrent();
    proceed();
}

void Navigator::forget() {
    mTask.cancel();
    mReadings.clear();
    mBackwards = false;
    mProblem.clear();
}

void Navigator::retry() {
    mTask.cancel();
    std::erase_if(mReadings, [this](const auto& reading) { return reading.first != mProject.shown(); });
    mProblem.clear();
    proceed();
}

bool Navigator::isLoading() const {
    return mProject.count() > 0 && mProject.shown() != mProject.current() && mProblem.isEmpty();
}

void Navigator::useAnyway() {
    if (mCanUseAnyway) {
        mProject.show(mProject.current(), std::get<LoadedPicture>(mReadings.at(mProject.current())));
        mProblem.clear();
        proceed();
    }
}

std::vector<std::size_t> Navigator::wanted() const {
    const std::size_t current = mProject.current();
    std::vector<std::size_t> indices{current, current + 1, current - 1};
    if (mBackwards) {
        std::swap(indices[1], indices[2]);
    }
    std::erase_if(indices, [this](std::size_t index) { return index >= mProject.count(); });
    return indices;
}

void Navigator::proceed() {
    const std::vector<std::size_t> indices = wanted();
    std::erase_if(mReadings, [&indices](const auto& reading) {
        return std::ranges::count(indices, reading.first) == 0;
    });
    mCanUseAnyway = mCanUseAnyway && !mProblem.isEmpty();
    if (const auto ready = mReadings.find(mProject.current()); isLoading() && ready != mReadings.end()) {
        present(ready->first, ready->second);
    }
    // A reading under way is left to finish: it is usually the very one that is wanted now.
    const auto next =
        std::ranges::find_if(indices, [this](std::size_t index) { return !mReadings.contains(index); });
    if (next != indices.end() && !mTask.isBusy()) {
        read(*next);
    }
    emit stateChanged();
}

void Navigator::present(std::size_t index, const Reading& reading) {
    if (const auto* loaded = std::get_if<LoadedPicture>(&reading)) {
        mProject.noteHash(index, loaded->hash);
        if (mProject.condition(index) == Condition::Changed) {
            mCanUseAnyway = strokesFit(mProject.image(index), loaded->picture);
            mProblem = (mCanUseAnyway ? tr("%1 has changed since it was painted.")
                                      : tr("%1 has changed since it was painted, and now has another size."))
                           .arg(fromPath(mProject.image(index).path));
        } else {
            try {
                mProject.show(index, *loaded);
                return;
            } catch (const std::exception& error) {
                mProblem = toQString(causeOf(error));
            }
        }
    } else {
        mProject.noteFailure(index);
        mProblem = std::get<QString>(reading);
    }
    mProject.showNothing();
}

void Navigator::read(std::size_t index) {
    const auto keep = [this, index](Reading reading) {
        mReadings.insert_or_assign(index, std::move(reading));
        proceed();
    };
    mTask.start([entry = mProject.image(index)](const Monitor& /*monitor*/) { return loadPicture(entry); },
                keep, keep);
}

} // namespace daub::gui
