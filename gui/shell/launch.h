#pragma once

#include "engine/data/image.h"
#include "engine/data/image_source.h"
#include "engine/parameters/parameters.h"
#include "engine/stages/segmenter.h"

#include <filesystem>
#include <optional>

namespace daub::gui {

struct LaunchOptions {
    std::optional<std::filesystem::path> image; ///< Or a folder or project. Without one, the sample opens.
    std::optional<std::filesystem::path> scribbles;
    Parameters parameters; ///< A project's own take precedence.
    BackendChoice backends;
    std::optional<Calibration> pixelSize = {}; ///< Except for a project, like these two.
    std::string axes = {};
    std::optional<Spacing> spacing = {};
};

/// Runs the window until it is closed, and returns the exit status. If a file cannot be read or there
/// is no display, it throws Error before any window appears.
int launch(int& argc, char** argv, LaunchOptions options);

/// Shows why `launch` failed in a message box, which needs no OpenGL, and waits for it to be closed. Without
/// a display it ends the process with status 1, and prints nothing.
void showFailure(int& argc, char** argv, const std::string& problem);

} // namespace daub::gui
