#include "engine/io/annotations/geometry/outlines.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/hex.h"
#include "engine/io/files/svg_document.h"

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
    OutlineTracer tracer(labels.size());
    std::map<LabelId, std::map<ObjectId, std::string>> paths;
    for (const Object& object : subject.objects()) {
        for (const Runs& part : connectedParts(object.runs)) {
            paths[object.label][object.id] += joined(tracer.rings(part), "", svgSubpath);
        }
    }
    SvgDocument svg(labels.size());
    svg.root.append_attribute("shape-rendering") = "crispEdges";
    for (const auto& [id, outlines] : paths) {
        const LabelInfo& label = subject.label(id);
        const auto group = svg.add(
            svg.root, "g", {{"id", "label-" + std::to_string(id)}, {"fill", hexColour(label.colour)}});
        svg.add(group, "title").text() = printable(label.name).c_str();
        for (const auto& [object, outline] : outlines) {
            svg.add(group, "path", {{"id", "object-" + std::to_string(object)}, {"d", outline}});
        }
    }
    return svg.bytes();
}

} // namespace

Writer svgWriter() {
    return {.format = instanceFormat("svg", "SVG outlines",
                                     "A filled path for each object, grouped by label, for drawing programs.",
                                     ".svg"),
            .imageFiles = {{encodeRegionsSvg}}};
}

} // namespace daub::io::exports
