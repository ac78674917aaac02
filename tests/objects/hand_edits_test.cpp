#include "engine/cpu/cpu_backend.h"
#include "engine/objects/corrections.h"
#include "engine/objects/hand_edits.h"
#include "tests/objects/drawings.h"

#include <gtest/gtest.h>

namespace daub::test {
namespace {

/// Follows a result through edits, as the window does.
class HandEdits : public testing::Test {
protected:
    const Objects& refresh() {
        mFound = findObjects(mBackends, mLabels, mInputs);
        mInputs.roster = Shared(mFound.roster);
        return mFound.objects;
    }
    template <typename Edit>
    const Objects& byHand(Edit edit) {
        const Objects before = refresh();
        HandEdit hand(*mInputs.retouch, mInputs.roster->highest, inDrawingOrder(before));
        edit(hand, before);
        mInputs.retouch = Shared(hand.retouch());
        return refresh();
    }
    const Objects& cut(std::vector<Position> path) {
        return byHand(
            [&](HandEdit& hand, const Objects& /*all*/) { hand.cut(lineThrough(path, mLabels.size())); });
    }

    static constexpr Size size{200, 100};
    const BackendChoice mBackends{makeCpuBackend(), nullptr, {}};
    LabelMap mLabels = mapOfDiscs(size, {{{50, 50}, 30}, {{140, 60}, 20}});
    ObjectInputs mInputs = inputsFor(mLabels);
    FoundObjects mFound;
};

TEST_F(HandEdits, ADiagonalOfOnePixelSplitsAndLosesNone) {
    const int whole = areaOf(refresh()[0].runs);
    const Objects& parts = cut({{20.5, 10.5}, {100.5, 90.5}});
    ASSERT_EQ(parts.size(), 3);
    EXPECT_EQ(idAt(parts, {40, 60}), 1);
    EXPECT_EQ(idAt(parts, {140, 60}), 2);
    EXPECT_EQ(idAt(parts, {68, 35}), 3);
    EXPECT_EQ(areaOf(parts[0].runs) + areaOf(parts[2].runs), whole);
}

TEST_F(HandEdits, ACutThatEndsInsideChangesNothing) {
    EXPECT_EQ(cut({{50, 10}, {50, 50}}).size(), 2);
    EXPECT_TRUE(mInputs.retouch.empty());
}

TEST_F(HandEdits, ACutHoldsWhileTheOutlineMoves) {
    cut({{50, 10}, {50, 90}});
    const ObjectId left = idAt(mFound.objects, {30, 50});
    mLabels = mapOfDiscs(size, {{{51, 49}, 33}, {{140, 60}, 20}});
    ASSERT_EQ(refresh().size(), 3);
    EXPECT_EQ(idAt(mFound.objects, {19, 50}), left);
}

TEST_F(HandEdits, WhatIsMergedCanBeCutAgain) {
    const Objects& merged = byHand([](HandEdit& hand, const Objects& all) {
        hand.merge(std::array{all.data(), &all[1]});
    });
    ASSERT_EQ(merged.size(), 1);
    EXPECT_EQ(connectedParts(merged[0].runs).size(), 2);
    EXPECT_EQ(cut({{45, 10}, {45, 90}}).size(), 2);
    EXPECT_EQ(idAt(mFound.objects, {140, 60}), 1);
}

TEST_F(HandEdits, AStrokeBringsBackWhatWasDeleted) {
    const Runs first = refresh()[0].runs;
    EXPECT_EQ(byHand([](HandEdit& hand, const Objects& all) { hand.remove(all[0]); }).size(), 1);
    EXPECT_EQ(mFound.deleted, first);
    byHand([](HandEdit& hand, const Objects& /*all*/) { hand.paint(2, {{50, 50, 52}}); });
    EXPECT_EQ(idAt(mFound.objects, {50, 50}), 1);
}

TEST_F(HandEdits, IdsStayWhileOthersComeAndGoAndAreNeverReused) {
    refresh();
    mLabels = mapOfDiscs(size, {{{100, 8}, 5}, {{142, 58}, 22}});
    EXPECT_EQ(idAt(refresh(), {140, 60}), 2);
    EXPECT_EQ(idAt(mFound.objects, {100, 8}), 3);
    mLabels = mapOfDiscs(size, {{{50, 50}, 30}, {{180, 10}, 5}});
    EXPECT_EQ(idAt(refresh(), {50, 50}), 1);
    EXPECT_EQ(idAt(mFound.objects, {180, 10}), 4);
}

TEST_F(HandEdits, ANewObjectTakesWhatLooksLikeItsStrokeAndNotWhatIsNearest) {
    LabelMap looks = mapOfDiscs(size, {{{60, 50}, 40}});
    fill(looks, sweptBy({120, 50}, {120, 50}, 80, size), 3);
    mLabels = looks;
    std::ranges::replace(mLabels.values(), 3, 2);
    mInputs = inputsFor(looks);
    mInputs.strokes.paint({60, 40}, {60, 60}, 5, 2);
    const Objects& cars = byHand([&](HandEdit& hand, const Objects& /*all*/) {
        hand.tieStrokes(mInputs.strokes, 2);
        hand.paintObject(hand.newId(), 2, sweptBy({140, 40}, {140, 60}, 5, size));
    });
    ASSERT_EQ(cars.size(), 2);
    EXPECT_EQ(idAt(cars, {76, 50}), 1);
    EXPECT_EQ(idAt(cars, {86, 50}), 2);
}

TEST_F(HandEdits, AStrokeOnAnImportAddsItsThingAndLeavesTheRestExactly) {
    // The import lacks the second disc, and has the first too small.
    const LabelStore imported(mapOfDiscs(size, {{{50, 50}, 24}}));
    mInputs.kept =
        std::make_shared<const Objects>(Objects{{70, 2, regionsOf(imported.toMap(), labelsBut(1))[0].runs}});
    mInputs.keptLabels = imported;
    mInputs.strokes.paint({128, 60}, {152, 60}, 4, 2);
    mLabels = Corrector(mBackends).corrected(mInputs.image, imported, mInputs.strokes).toMap();
    EXPECT_TRUE(sameRegions(mLabels, mapOfDiscs(size, {{{50, 50}, 24}, {{140, 60}, 20}})));
    ASSERT_EQ(refresh().size(), 2);
    EXPECT_EQ(mFound.objects[0].id, 70);
    EXPECT_EQ(mFound.objects[0].runs, mInputs.kept->front().runs);
}

TEST_F(HandEdits, DeletingOneOfTwoImportsThatOverlapLeavesTheOtherWhole) {
    const auto traced = std::make_shared<const Tracing>();
    const Runs small = runsOf({40, 40, 10, 10});
    mInputs.kept = std::make_shared<const Objects>(
        Objects{{5, 2, runsOf({30, 30, 40, 40}), traced}, {6, 2, small, traced}});
    const Objects& left = byHand([](HandEdit& hand, const Objects& all) { hand.remove(all[0]); });
    ASSERT_EQ(left.size(), 1);
    EXPECT_EQ(left[0].runs, small);
    vacate(mLabels, mFound.deleted, left, 1);
    EXPECT_EQ(mLabels(35, 35), 1);
    EXPECT_EQ(mLabels(45, 45), 2);
}

TEST_F(HandEdits, ASmallPartThatIsCutOffCanBeDeletedWhetherImportedOrNot) {
    const Runs inside = runsOf({40, 40, 10, 10});
    for (const bool isImported : {false, true}) {
        mInputs = inputsFor(mLabels);
        if (isImported) {
            mInputs.kept = std::make_shared<const Objects>(
                Objects{{1, 2, regionsOf(mLabels, labelsBut(1))[0].runs}, {2, 2, inside}});
        }
        const Runs other = refresh()[1].runs;
        ASSERT_EQ(cut({{70, 10}, {70, 90}}).size(), 3);
        const Objects& left = byHand([](HandEdit& hand, const Objects& all) { hand.remove(all[2]); });
        ASSERT_EQ(left.size(), 2);
        EXPECT_EQ(idAt(left, {75, 50}), 0);
        EXPECT_EQ(left[1].runs, other);
    }
}

TEST_F(HandEdits, ANewObjectDividesAnImportThatHadTwoThingsAsOne) {
    LabelMap looks = mapOfDiscs(size, {{{60, 50}, 40}});
    fill(looks, sweptBy({120, 50}, {120, 50}, 80, size), 3);
    mLabels = looks;
    std::ranges::replace(mLabels.values(), 3, 2);
    mInputs = inputsFor(looks);
    mInputs.kept = std::make_shared<const Objects>(regionsOf(mLabels, labelsBut(1)));
    const Objects& cars = byHand([&](HandEdit& hand, const Objects& /*all*/) {
        hand.paintObject(hand.newId(), 2, sweptBy({140, 40}, {140, 60}, 5, size));
    });
    EXPECT_EQ(idAt(cars, {76, 50}), 1);
    EXPECT_EQ(idAt(cars, {86, 50}), 2);
}

} // namespace

} // namespace daub::test
