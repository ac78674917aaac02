#pragma once

#include <QOpenGLShaderProgram>

namespace daub::gui {

/// Compiles and links files of resources/shaders, each in the stage that its extension names. Throws Error.
void buildProgram(QOpenGLShaderProgram& program, const QStringList& files);

} // namespace daub::gui
