#pragma once

namespace daub::gui {

/// Neutral dark greys, which leave the picture's colours and the labels' to stand out.
void applyTheme();

} // namespace daub::gui
