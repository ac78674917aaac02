#pragma once

namespace daub::gui {

/// Lets the engine read whatever else Qt has a plugin for, such as TGA. Call it once, on the main thread.
void addQtImageFormats();

} // namespace daub::gui
