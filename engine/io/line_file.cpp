#include "engine/io/line_file.h"

#include "engine/io/text.h"

#include <nlohmann/json.hpp>

namespace daub::io {
namespace {

/// SVG counts from the first pixel's corner, and lines from its centre.
std::string svgCoordinate(double value) {
    return formatNumber(value + 0.5, std::chars_format::fixed, 3);
}

} // namespace

Bytes encodeLinesJson(const LineSet& found, Size image) {
    using Json = nlohmann::ordered_json;
    Json json{{"width", image.width},
              {"height", image.height},
              {"lines", Json::array()},
              {"junctions", Json::array()}};
    for (const Line& line : found.lines) {
        Json points = Json::array();
        for (const LinePoint& point : line.points) {
            points.push_back({{"x", point.x},
                              {"y", point.y},
                              {"normal", {point.normalX, point.normalY}},
                              {"strength", point.strength},
                              {"left", point.left},
                              {"right", point.right},
                              {"width", point.width}});
        }
        json["lines"].push_back(
            {{"closed", line.closed}, {"length", lengthOf(line)}, {"points", std::move(points)}});
    }
    for (const Junction& junction : found.junctions) {
        json["junctions"].push_back({{"x", junction.x}, {"y", junction.y}, {"lines", junction.lines}});
    }
    return bytesOf(json.dump() + '\n');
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
    const std::string width = std::to_string(image.width);
    const std::string height = std::to_string(image.height);
    std::string text = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + width + R"(" height=")" +
                       height + R"(" viewBox="0 0 )" + width + ' ' + height + "\">\n";
    text += R"(<g id="lines" fill="none" stroke="#ff3030" stroke-linecap="round" stroke-linejoin="round">)";
    for (const Line& line : found.lines) {
        text += "\n<polyline points=\"";
        for (const LinePoint& point : line.points) {
            text += svgCoordinate(point.x) + ',' + svgCoordinate(point.y) + ' ';
        }
        text.back() = '"';
        text += "/>";
    }
    text += "\n</g>\n";
    text += R"(<g id="junctions" fill="none" stroke="#00c0ff">)";
    for (const Junction& junction : found.junctions) {
        text += "\n<circle cx=\"" + svgCoordinate(junction.x) + R"(" cy=")" + svgCoordinate(junction.y) +
                R"(" r="2"/>)";
    }
    return bytesOf(text + "\n</g>\n</svg>\n");
}

} // namespace daub::io
