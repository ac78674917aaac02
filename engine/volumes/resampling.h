// Labels on their way from the level that they were solved at to a finer one.
#pragma once

#include "engine/data/label_store.h"

namespace daub {

/// What `enlargeLabels` reads of a coarser level, which has that size, to fill an area.
Rect coarseAreaFor(Rect area, int halvings, Size coarse);

/// Fills the target, whose first pixel lies at `corner`, from labels that are halved so often more and begin
/// at `coarseCorner`. Each pixel gets the label with the greatest bilinear share, so boundaries have no
/// steps.
void enlargeLabels(ConstLabelPlane coarse, Point coarseCorner, int halvings, Point corner, LabelPlane target);

/// Gives painted pixels their label. The target begins at `corner` of that level.
void overlayStrokes(const LabelStore& strokes, int level, Point corner, int slice, LabelPlane target);

} // namespace daub
