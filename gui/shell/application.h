#pragma once

#include <QApplication>

#include <memory>

namespace daub::gui {

/// Decides where settings and journals are kept. `makeApplication` does this too.
void nameApplication();

/// The application object, set up for Daub's window. Throws Error if there is no display or no OpenGL 3.3.
std::unique_ptr<QApplication> makeApplication(int& argc, char** argv);

} // namespace daub::gui
