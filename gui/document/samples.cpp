#include "gui/document/samples.h"

#include <QResource>

namespace daub::gui {
namespace {

struct SampleContents {
    std::vector<const char*> images;
    std::vector<const char*> labels;
};

io::Bytes sampleBytes(const char* name) {
    const QByteArray contents = QResource(QString(":/samples/") + name).uncompressedData();
    return {contents.begin(), contents.end()};
}

} // namespace

Opening openingOfSample(Sample sample) {
    const std::array<SampleContents, 5> all{{
        {{"coffee.png"}, {"Table", "Crockery", "Coffee", "Spoon"}},
        {{"nuclei.png"}, {"Background", "Nucleus"}},
        {{"tissue-1.jpg", "tissue-2.jpg", "tissue-3.jpg", "tissue-4.jpg"}, {"Empty", "Stained", "Unstained"}},
        {{"coffee.png", "rocket.jpg", "astronaut.jpg"}, {"Background", "Crockery", "Spoon"}},
        {{"astronaut.jpg"}, {"Background", "Subject"}},
    }};
    const auto& [images, labels] = all.at(static_cast<std::size_t>(sample));
    Opening opening{Origin::Sample};
    io::Project& project = opening.project;
    for (const char* name : images) {
        project.images.push_back(
            {.path = name, .embedded = std::make_shared<const io::Bytes>(sampleBytes(name))});
    }
    for (const char* name : labels) {
        project.labels.push_back(
            {static_cast<LabelId>(project.labels.size() + 1), name, colourAfter(project.labels)});
    }
    if (sample == Sample::Cup) {
        project.images.front().strokes = io::EncodedLabels(sampleBytes("coffee-scribbles.png"));
    }
    opening.picture = loadPicture(project.images.front());
    return opening;
}

} // namespace daub::gui
