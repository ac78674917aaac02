#pragma once

#include "engine/io/project/project.h"

namespace daub::gui {

/// The photo that the window opens when it is given none, with strokes on it.
io::Project sampleProject();

} // namespace daub::gui
