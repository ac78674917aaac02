#pragma once

#include <string>

namespace daub::app {

/// The OpenGL version, renderer and platform that the window would get, or "none" and why. A child process
/// finds out, because Qt and drivers may abort or hang; so call this before any thread has been started.
std::string probeOpenGl(int& argc, char** argv);

} // namespace daub::app
