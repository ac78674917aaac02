#pragma once

#include "gui/document/opening.h"

namespace daub::gui {

/// The first is painted, and opens when nothing else is given. The manual's walkthroughs use the others.
enum class Sample { Cup, Nuclei, Tissue, Photos, Portrait };

Opening openingOfSample(Sample sample = Sample::Cup);

} // namespace daub::gui
