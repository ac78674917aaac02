#include "gui/document/navigator.h"

#include "gui/text.h"

#include <algorithm>

namespace daub::gui {
namespace {

bool strokesFit(const io::ProjectImage& entry, const Picture& picture) {
    try {
        entry.strokes.decode(picture.size(), picture.slices());
        entry.frozen.decode(picture.size(), picture.slices());
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Navigator::Navigator(Document& document) : mDocument(document) {}

void Navigator::open(Opening opening) {
    forget();
    mDocument.replace(opening);
    if (opening.picture) {
        mReadings.emplace(mDocument.current(), std::move(*opening.picture));
    }
    proceed();
}

void Navigator::goTo(std::size_t index) {
    if (index >= mDocument.count() || index == mDocument.current()) {
        return;
    }
    // A file that could not be used may have been mended by the next visit.
    if (!std::exchange(mProblem, {}).isEmpty()) {
        mReadings.erase(mDocument.current());
    }
    mBackwards = index + 1 == mDocument.current();
    mDocument.setCurrent(index);
    proceed();
}

void Navigator::removeCurrent() {
    forget();
    mDocument.removeCurrent();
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
    std::erase_if(mReadings, [this](const auto& reading) { return reading.first != mDocument.shown(); });
    mProblem.clear();
    proceed();
}

bool Navigator::isLoading() const {
    return mDocument.count() > 0 && mDocument.shown() != mDocument.current() && mProblem.isEmpty();
}

void Navigator::useAnyway() {
    if (mCanUseAnyway) {
        mDocument.show(mDocument.current(), std::get<Picture>(mReadings.at(mDocument.current())));
        mProblem.clear();
        proceed();
    }
}

std::vector<std::size_t> Navigator::wanted() const {
    const std::size_t current = mDocument.current();
    std::vector<std::size_t> indices{current, current + 1, current - 1};
    if (mBackwards) {
        std::swap(indices[1], indices[2]);
    }
    std::erase_if(indices, [this](std::size_t index) { return index >= mDocument.count(); });
    return indices;
}

void Navigator::proceed() {
    const std::vector<std::size_t> indices = wanted();
    std::erase_if(mReadings, [&indices](const auto& reading) {
        return std::ranges::count(indices, reading.first) == 0;
    });
    mCanUseAnyway = mCanUseAnyway && !mProblem.isEmpty();
    if (const auto ready = mReadings.find(mDocument.current()); isLoading() && ready != mReadings.end()) {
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
    if (const auto* loaded = std::get_if<Picture>(&reading)) {
        mDocument.noteHash(index, loaded->hash);
        if (mDocument.condition(index) == Condition::Changed) {
            mCanUseAnyway = strokesFit(mDocument.entry(index), *loaded);
            mProblem = (mCanUseAnyway ? tr("%1 has changed since it was painted.")
                                      : tr("%1 has changed since it was painted, and now has another size."))
                           .arg(fromPath(mDocument.entry(index).path));
        } else {
            try {
                mDocument.show(index, *loaded);
                return;
            } catch (const std::exception& error) {
                mProblem = toQString(causeOf(error));
            }
        }
    } else {
        mDocument.noteFailure(index);
        mProblem = std::get<QString>(reading);
    }
    mDocument.showOther();
}

void Navigator::read(std::size_t index) {
    const auto keep = [this, index](Reading reading) {
        mReadings.insert_or_assign(index, std::move(reading));
        proceed();
    };
    mTask.start([entry = mDocument.entry(index)](const Monitor& /*monitor*/) { return loadPicture(entry); },
                keep, keep);
}

} // namespace daub::gui
