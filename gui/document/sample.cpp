#include "gui/document/sample.h"

#include <QResource>

namespace daub::gui {
namespace {

io::Bytes resourceBytes(const QString& name) {
    const QByteArray contents = QResource(name).uncompressedData();
    return {contents.begin(), contents.end()};
}

} // namespace

io::Project sampleProject() {
    const io::ProjectImage photo{
        .path = "coffee.png",
        .embedded = std::make_shared<const io::Bytes>(resourceBytes(":/samples/coffee.png")),
        .strokes = io::EncodedLabels(resourceBytes(":/samples/coffee-scribbles.png"))};
    io::Project project{.labels = withLabels({}, photo.strokes.labels()), .images = {photo}};
    auto label = project.labels.begin();
    for (const char* name : {"Table", "Crockery", "Coffee", "Spoon"}) {
        (label++)->name = name;
    }
    return project;
}

} // namespace daub::gui
