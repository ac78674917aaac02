// The tools paint the section in sight as if it were a picture. These keep it in step with all the strokes.
#pragma once

#include "engine/data/label_store.h"

#include <span>

namespace daub {

/// Brings those of a section up to date with the parts of the whole that have changed. `slice` is the
/// section's.
void refreshSection(LabelStore& inSection, const Region& section, int slice, const LabelStore& whole,
                    std::span<const Cuboid> changed);

/// The whole, with the pixels that differ between two states of a section. Each fills its cell.
LabelStore withSectionEdit(LabelStore whole, const Region& section, int slice, const LabelStore& before,
                           const LabelStore& after);

} // namespace daub
