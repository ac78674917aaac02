// Copies of a pipeline's state, for displays and files.
#pragma once

#include "engine/data/soft_labels.h"
#include "engine/stages/doubt.h"
#include "engine/stages/frame.h"
#include "engine/stages/pipeline.h"

namespace daub {

/// Leaves the frame's `device` for the caller to fill in.
Frame frameOf(Pipeline& pipeline, const FrameRequest& request);
/// These two need it to have a result.
Probe probeAt(Pipeline& pipeline, Point pixel);
Uncertainty uncertaintyOf(Pipeline& pipeline);
/// Only once it has settled.
SoftLabels softLabelsOf(Pipeline& pipeline, SoftKind kind);
/// Boundaries move after the soft solution is made, so there the greatest share changes hands.
void giveLeadTo(ConstLabelPlane labels, std::span<const LabelId> ids, FloatPlanes shares);

} // namespace daub
