#include "gui/canvas/shader_program.h"

#include "engine/base/error.h"

#include <algorithm>

namespace daub::gui {

void buildProgram(QOpenGLShaderProgram& program, const QStringList& files) {
    const auto compile = [&program](const QString& file) {
        const auto stage = file.endsWith(".vert")   ? QOpenGLShader::Vertex
                           : file.endsWith(".geom") ? QOpenGLShader::Geometry
                                                    : QOpenGLShader::Fragment;
        return program.addShaderFromSourceFile(stage, ":/shaders/" + file);
    };
    if (!std::ranges::all_of(files, compile) || !program.link()) {
        throw Error("the graphics driver rejected a shader: " + program.log().simplified().toStdString());
    }
}

} // namespace daub::gui
