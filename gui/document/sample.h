// The photo that the window opens when it is given none.
#pragma once

#include "gui/document/annotation.h"
#include "gui/document/picture.h"

namespace daub::gui {

Picture samplePicture();
Annotation sampleAnnotation();

} // namespace daub::gui
