#include "engine/cues/stroke_grid.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

LabelId mostPainted(ConstLabelPlane block) {
    std::array<int, labelIdCount> votes{};
    for (int y = 0; y < block.size.height; ++y) {
        for (int x = 0; x < block.size.width; ++x) {
            ++votes[block(x, y)];
        }
    }
    votes[unpainted] = 0;
    return static_cast<LabelId>(std::ranges::max_element(votes) - votes.begin());
}

/// Reduces a strip, one cell high, to one label for each cell.
std::vector<LabelId> reduceStrip(ConstLabelPlane strip, int cell) {
    // Subtracting one wraps unpainted to the top, so a minimum finds the lowest painted id.
    // Where that is also the highest, which is nearly everywhere, no vote is needed.
    const int width = strip.size.width;
    std::vector<LabelId> highest(width, unpainted);
    std::vector<LabelId> belowLowest(width, labelIdCount - 1);
    for (int y = 0; y < strip.size.height; ++y) {
        const LabelId* row = strip.row(y);
        std::transform(row, row + width, highest.begin(), highest.begin(),
                       [](LabelId label, LabelId high) { return greater(label, high); });
        std::transform(row, row + width, belowLowest.begin(), belowLowest.begin(),
                       [](LabelId label, LabelId low) { return lesser<LabelId>(label - 1, low); });
    }
    if (cell == 1) {
        return highest;
    }
    std::vector<LabelId> labels;
    for (int x = 0; x < width; x += cell) {
        const int end = std::min(x + cell, width);
        const LabelId high = *std::max_element(highest.begin() + x, highest.begin() + end);
        const bool mixed = high != unpainted &&
                           *std::min_element(belowLowest.begin() + x, belowLowest.begin() + end) + 1 != high;
        labels.push_back(mixed ? mostPainted(strip.crop({x, 0, end - x, strip.size.height})) : high);
    }
    return labels;
}

} // namespace

StrokeGrid::StrokeGrid(Device& device, Size image, int cell)
    : mDevice(device), mCell(cell), mScribbles(image), mPainted(image.coarsened(cell)),
      mWorking(mPainted.size()), mWorkingOnDevice(device, mWorking.size()) {
    device.zeroBytes(asBytes(mWorkingOnDevice.view()));
    if (cell > 1) {
        mFullOnDevice.reshape(device, image);
        device.zeroBytes(asBytes(mFullOnDevice.view()));
    }
}

void StrokeGrid::update(const LabelStore& scribbles) {
    const std::vector<Rect> edits = scribbles.changesSince(mScribbles);
    mScribbles = scribbles;
    const auto cellsOf = [this](Rect edit) {
        const Point first{edit.x / mCell, edit.y / mCell};
        return Rect{first.x, first.y, ceilDiv(edit.right(), mCell) - first.x,
                    ceilDiv(edit.bottom(), mCell) - first.y};
    };
    const auto areaOf = [this](Rect cells) {
        return Rect{cells.x * mCell, cells.y * mCell, cells.width * mCell, cells.height * mCell}.clippedTo(
            mScribbles.size());
    };
    std::vector<LabelMap> unpacked(edits.size());
    std::vector<LabelMap> reduced(edits.size());
    forEachIndex(static_cast<int>(edits.size()), [&](int index) {
        const Rect cells = cellsOf(edits[index]);
        LabelMap& pixels = unpacked[index] = LabelMap(ForOverwrite(), areaOf(cells).size());
        mScribbles.read(areaOf(cells), pixels.view());
        reduced[index] = LabelMap(cells.size());
        for (int y = 0; y < cells.height; ++y) {
            const Rect strip = Rect{0, y * mCell, pixels.size().width, mCell}.clippedTo(pixels.size());
            std::ranges::copy(reduceStrip(pixels.view().crop(strip), mCell), reduced[index].view().row(y));
        }
    });
    Cuboid changed;
    LabelSet edited;
    for (std::size_t index = 0; index < edits.size(); ++index) {
        const Rect cells = cellsOf(edits[index]);
        takeCells(reduced[index], cells, edited);
        if (mCell > 1) {
            const Rect edit = edits[index];
            const Rect own{edit.x - cells.x * mCell, edit.y - cells.y * mCell, edit.width, edit.height};
            copy(mDevice, unpacked[index].view().crop(own), mFullOnDevice.view().crop(edit));
        }
        changed = changed.joinedWith(Cuboid::of(cells, 0));
    }
    if (changed.empty()) {
        return;
    }
    const std::vector<LabelId> ids = idsIn(edited.reset(unpainted));
    forEachIndex(static_cast<int>(ids.size()),
                 [&](int index) { mStrokes[ids[index]] = findStrokes(mPainted, ids[index]); });
    // One copy to a GPU is quicker than one for each edit.
    copy(mDevice, mWorking.view().crop(changed.area()), mWorkingOnDevice.view().crop(changed.area()));
}

StrokeGrid::StandIns StrokeGrid::themselves() {
    StandIns ids;
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

void StrokeGrid::substitute(const StandIns& standIns) {
    if (standIns == mStandIns) {
        return;
    }
    for (int id = 1; id < labelIdCount; ++id) {
        if (standIns[id] != mStandIns[id]) {
            ++mRevisions[standIns[id]];
            ++mRevisions[mStandIns[id]];
        }
    }
    mStandIns = standIns;
    std::ranges::transform(mPainted.values(), mWorking.values().begin(),
                           [this](LabelId id) { return mStandIns[id]; });
    copy(mDevice, mWorking.view(), mWorkingOnDevice.view());
}

std::vector<LabelId> StrokeGrid::standingAs(LabelId id) const {
    LabelSet labels;
    for (int label = 1; label < labelIdCount; ++label) {
        labels[label] = mStandIns[label] == id;
    }
    return idsIn(labels);
}

void StrokeGrid::takeCells(const LabelMap& labels, Rect cells, LabelSet& edited) {
    const LabelPlane painted = mPainted.view().crop(cells);
    const LabelPlane working = mWorking.view().crop(cells);
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            if (const LabelId id = labels(x, y); id != painted(x, y)) {
                ++mRevisions[mStandIns[id]];
                ++mRevisions[working(x, y)];
                edited.set(id).set(painted(x, y));
                painted(x, y) = id;
                working(x, y) = mStandIns[id];
            }
        }
    }
}

std::vector<LabelId> StrokeGrid::labels() const {
    LabelSet present;
    for (int id = 1; id < labelIdCount; ++id) {
        if (!mStrokes[id].empty()) {
            present.set(mStandIns[id]);
        }
    }
    return idsIn(present);
}

} // namespace daub
