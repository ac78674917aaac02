#include "engine/data/solids.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/text.h"

#include <cmath>
#include <numbers>

namespace daub::io::exports {
namespace {

std::string solidRow(const Subject& subject, const ImageLayout& layout, const Solid& solid) {
    const auto fields = [](const std::vector<double>& numbers) {
        return joined(numbers, ",", [](double number) { return formatNumber(number); });
    };
    const auto [sides, unit] = layout.spacing.value_or(Spacing());
    const auto voxels = static_cast<double>(solid.voxels);
    const double volume = voxels * sides[0] * sides[1] * sides[2];
    const double diameter = std::cbrt(6 * volume / std::numbers::pi);
    const auto [x, y, z] = solid.box.begin;
    const auto [width, height, depth] = solid.box.extent();
    const ExportItem& item = subject.item;
    return csvField(item.source.empty() ? item.stem : item.source.filename().string()) + ',' +
           fields({1.0 * solid.frame, 1.0 * solid.id, 1.0 * solid.label}) + ',' +
           csvField(subject.label(solid.label).name) + ',' +
           fields({voxels, solid.centroid[0], solid.centroid[1], solid.centroid[2], 1.0 * x, 1.0 * y, 1.0 * z,
                   1.0 * width, 1.0 * height, 1.0 * depth, solid.touchesEdge ? 1.0 : 0.0}) +
           ',' + csvField(unit) + ',' +
           fields({volume, solid.surface, diameter, std::numbers::pi * diameter * diameter / solid.surface}) +
           ',' + joined(solid.means, ",", [](double mean) {
               return formatNumber(mean, std::chars_format::general, 7);
           });
}

/// The number of channels, and then the rows.
std::vector<std::string> solidPieces(Subject& subject) {
    const ExportItem& item = subject.item;
    const ImageLayout layout = item.layout();
    Solids solids = findSolids(subject.map(), layout, subject.options.background, subject.options.filter);
    measureSolids(solids, item.volume ? *item.volume : Volume(layout, item.image->samples()));
    std::vector<std::string> pieces{std::to_string(layout.channels)};
    for (const Solid& solid : solids.list) {
        pieces.push_back(solidRow(subject, layout, solid));
    }
    return pieces;
}

Bytes encodeSolidTable(const Collection& collection) {
    const auto channelsOf = [](const Part& part) {
        return part.pieces.empty() ? 0 : parseNumber<std::uint16_t>(part.pieces.front()).value_or(0);
    };
    int channels = 1;
    for (const Part& part : collection.parts) {
        channels = std::max(channels, channelsOf(part));
    }
    std::string text =
        "image,frame,region,label_id,label_name,voxels,centroid_x,centroid_y,centroid_z,box_x,box_y,box_z,"
        "box_width,box_height,box_depth,touches_edge,unit,volume,surface,equivalent_diameter,sphericity";
    for (int channel = 1; channel <= channels; ++channel) {
        text += ",mean_" + std::to_string(channel);
    }
    for (const Part& part : collection.parts) {
        for (std::size_t row = 1; row < part.pieces.size(); ++row) {
            text += '\n' + part.pieces[row] + std::string(channels - channelsOf(part), ',');
        }
    }
    return bytesOf(text + '\n');
}

} // namespace

Writer solidsCsvWriter() {
    return {.format = holding(
                Capacity::Volumes,
                instanceFormat(
                    "csv-3d", "Measurements in 3D as CSV",
                    "A row for each connected object, with its volume, surface and mean intensity.", ".csv")),
            .collectionFiles = {{"objects-3d.csv", encodeSolidTable}},
            .pieces = solidPieces};
}

} // namespace daub::io::exports
