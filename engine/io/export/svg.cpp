#include "engine/io/export/outlines.h"
#include "engine/io/export/quoting.h"
#include "engine/io/export/writer.h"
#include "engine/io/hex.h"
#include "engine/io/text.h"

namespace daub::io::exports {
namespace {

std::string svgSubpath(const Ring& ring) {
    std::string text = 'M' + std::to_string(ring.front().x) + ' ' + std::to_string(ring.front().y);
    for (std::size_t index = 1; index < ring.size(); ++index) {
        const Point point = ring[index];
        text += point.y == ring[index - 1].y ? 'H' + std::to_string(point.x) : 'V' + std::to_string(point.y);
    }
    return text + 'Z';
}

Bytes encodeRegionsSvg(Subject& subject) {
    const LabelMap& labels = subject.map();
    OutlineTracer tracer(labels);
    std::map<LabelId, std::string> paths;
    for (const Region& region : findRegions(labels, subject.options.background, subject.options.minArea)) {
        paths[region.label] += "<path d=\"" + joined(tracer.rings(region), "", svgSubpath) + "\"/>\n";
    }
    const std::string width = std::to_string(labels.size().width);
    const std::string height = std::to_string(labels.size().height);
    std::string text = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + width + R"(" height=")" +
                       height + R"(" viewBox="0 0 )" + width + ' ' + height +
                       R"(" shape-rendering="crispEdges">)" + '\n';
    for (const auto& [id, elements] : paths) {
        const LabelInfo& label = subject.label(id);
        text += R"(<g id="label-)" + std::to_string(id) + R"(" fill=")" + hexColour(label.colour) +
                "\"><title>" + xmlText(label.name) + "</title>\n";
        text.append(elements).append("</g>\n");
    }
    return bytesOf(text + "</svg>\n");
}

} // namespace

Writer svgWriter() {
    return {.format = {"svg",
                       "SVG outlines",
                       "A filled path for each connected region, grouped by label, for drawing programs.",
                       ".svg",
                       {},
                       true},
            .imageFiles = {{encodeRegionsSvg}}};
}

} // namespace daub::io::exports
