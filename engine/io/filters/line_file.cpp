#include "engine/io/filters/line_file.h"

#include "engine/io/files/svg_document.h"

namespace daub::io {
namespace {

/// SVG counts from the first pixel's corner, and lines from its centre.
std::string svgCoordinate(double value) {
    return formatNumber(value + 0.5, std::chars_format::fixed, 3);
}

} // namespace

// Written directly, since it holds only numbers and a tree of millions of points would take gigabytes.
Bytes encodeLinesJson(const LineSet& found, Size image) {
    std::string text;
    const auto add = [&](const char* before, double value) {
        text.append(before).append(formatNumber(value));
    };
    const auto addList = [&](const char* before, const auto& entries, const auto& addEntry) {
        text += before;
        for (const auto& entry : entries) {
            text += &entry == entries.data() ? "" : ",";
            addEntry(entry);
        }
        text += ']';
    };
    const auto addPoint = [&](const LinePoint& point) {
        add(R"({"x":)", point.x);
        add(R"(,"y":)", point.y);
        add(R"(,"normal":[)", point.normalX);
        add(",", point.normalY);
        add(R"(],"strength":)", point.strength);
        add(R"(,"left":)", point.left);
        add(R"(,"right":)", point.right);
        add(R"(,"width":)", point.width);
        text += '}';
    };
    add(R"({"width":)", image.width);
    add(R"(,"height":)", image.height);
    addList(R"(,"lines":[)", found.lines, [&](const Line& line) {
        add(line.closed ? R"({"closed":true,"length":)" : R"({"closed":false,"length":)", lengthOf(line));
        addList(R"(,"points":[)", line.points, addPoint);
        text += '}';
    });
    addList(R"(,"junctions":[)", found.junctions, [&](const Junction& junction) {
        add(R"({"x":)", junction.x);
        add(R"(,"y":)", junction.y);
        addList(R"(,"lines":[)", junction.lines, [&](int index) { add("", index); });
        text += '}';
    });
    return bytesOf(text += "}\n");
}

Bytes encodeLinesCsv(const LineSet& found) {
    std::string text = "line,point,x,y,normal_x,normal_y,strength,left,right,width,closed\n";
    for (std::size_t index = 0; index < found.lines.size(); ++index) {
        const Line& line = found.lines[index];
        int position = 0;
        for (const LinePoint& point : line.points) {
            text += std::to_string(index) + ',' + std::to_string(position++) + ',';
            for (const double value : {point.x, point.y, point.normalX, point.normalY, point.strength,
                                       point.left, point.right, point.width}) {
                text += formatNumber(value) + ',';
            }
            text += line.closed ? "1\n" : "0\n";
        }
    }
    return bytesOf(text);
}

Bytes encodeLinesSvg(const LineSet& found, Size image) {
    SvgDocument svg(image);
    const auto lines = svg.add(svg.root, "g",
                               {{"id", "lines"},
                                {"fill", "none"},
                                {"stroke", "#ff3030"},
                                {"stroke-linecap", "round"},
                                {"stroke-linejoin", "round"}});
    for (const Line& line : found.lines) {
        std::string points;
        for (const LinePoint& point : line.points) {
            points += svgCoordinate(point.x) + ',' + svgCoordinate(point.y) + ' ';
        }
        svg.add(lines, "polyline", {{"points", points}});
    }
    const auto rings = svg.add(svg.root, "g", {{"id", "junctions"}, {"fill", "none"}, {"stroke", "#00c0ff"}});
    for (const Junction& junction : found.junctions) {
        svg.add(rings, "circle",
                {{"cx", svgCoordinate(junction.x)}, {"cy", svgCoordinate(junction.y)}, {"r", "2"}});
    }
    return svg.bytes();
}

} // namespace daub::io
