#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace daub::io::exports {
namespace {

/// How often the lines through all pixel centres enter a region.
struct Intercepts {
    int rows = 0;
    int columns = 0;
    int diagonals = 0; ///< Of both directions.
};

Intercepts interceptsOf(const Region& region, const LabelMap& labels) {
    Intercepts counts{.rows = static_cast<int>(region.runs.size())};
    forEachPixel(region, [&](int x, int y) {
        const auto entersFrom = [&](int column) {
            return hasLabel(labels, {column, y - 1}, region.label) ? 0 : 1;
        };
        counts.columns += entersFrom(x);
        counts.diagonals += entersFrom(x - 1) + entersFrom(x + 1);
    });
    return counts;
}

/// Crofton's formula in four directions: each count times its lines' spacing and its share of the angles.
double croftonPerimeter(Intercepts counts, double pixelWidth, double pixelHeight) {
    const double slope = std::atan2(pixelHeight, pixelWidth);
    return slope * counts.rows * pixelHeight + (std::numbers::pi / 2 - slope) * counts.columns * pixelWidth +
           std::numbers::pi / 4 * counts.diagonals * pixelWidth * std::sin(slope);
}

std::string centroidFields(const Region& region) {
    double sumX = 0;
    double sumY = 0;
    for (const PixelRun& run : region.runs) {
        const double length = run.end - run.begin;
        sumX += length * (run.begin + run.end - 1) / 2;
        sumY += length * run.y;
    }
    return formatNumber(sumX / region.area) + ',' + formatNumber(sumY / region.area);
}

std::string calibratedFields(const Region& region, Intercepts counts,
                             const std::optional<Calibration>& calibration) {
    if (!calibration) {
        return ",,";
    }
    const auto& [width, height, unit] = *calibration;
    return csvField(unit) + ',' + formatNumber(region.area * width * height) + ',' +
           formatNumber(croftonPerimeter(counts, width, height));
}

std::string meanField(const Region& region, const Image& image, int channel) {
    constexpr int digitsOfAFloat = 7;
    const ConstFloatPlanes samples = image.samples().view();
    double sum = 0;
    forEachPixel(region, [&](int x, int y) { sum += samples(x, y, channel); });
    return formatNumber(sum / region.area * image.details().fullScale, std::chars_format::general,
                        digitsOfAFloat);
}

/// The number of channels, and then the rows.
std::vector<std::string> csvPieces(Subject& subject) {
    const ExportItem& item = subject.item;
    const Image& image = *item.image;
    const std::string name = csvField(item.source.empty() ? item.stem : item.source.filename().string());
    std::vector<std::string> pieces{std::to_string(image.channels())};
    for (const Region& region : subject.regions()) {
        const Intercepts counts = interceptsOf(region, subject.map());
        std::string row = name;
        const auto add = [&](const std::string& fields) { row.append(",").append(fields); };
        add(std::to_string(pieces.size()));
        add(std::to_string(region.label));
        add(csvField(subject.label(region.label).name));
        add(std::to_string(region.area));
        add(formatNumber(croftonPerimeter(counts, 1, 1)));
        add(centroidFields(region));
        for (const int number : {region.box.x, region.box.y, region.box.width, region.box.height}) {
            add(std::to_string(number));
        }
        add(calibratedFields(region, counts, image.details().calibration));
        for (int channel = 0; channel < image.channels(); ++channel) {
            add(meanField(region, image, channel));
        }
        pieces.push_back(std::move(row));
    }
    return pieces;
}

int channelsOfPart(const Part& part) {
    return part.pieces.empty() ? 0 : parseNumber<std::uint16_t>(part.pieces.front()).value_or(0);
}

Bytes encodeRegionsCsv(const Collection& collection) {
    int channels = 1;
    for (const Part& part : collection.parts) {
        channels = std::max(channels, channelsOfPart(part));
    }
    std::string text =
        "image,region,label_id,label_name,area,perimeter,centroid_x,centroid_y,box_x,box_y,box_width,"
        "box_height,unit,calibrated_area,calibrated_perimeter";
    for (int channel = 1; channel <= channels; ++channel) {
        text += ",mean_" + std::to_string(channel);
    }
    text += '\n';
    for (const Part& part : collection.parts) {
        const std::string ending = std::string(channels - channelsOfPart(part), ',') + '\n';
        for (std::size_t row = 1; row < part.pieces.size(); ++row) {
            text.append(part.pieces[row]).append(ending);
        }
    }
    return bytesOf(text);
}

} // namespace

Writer csvWriter() {
    return {.format = instanceFormat(
                "csv", "Measurements as CSV",
                "A row for each connected region: area, perimeter, centroid, box and mean intensity.",
                ".csv"),
            .collectionFiles = {{"regions.csv", encodeRegionsCsv}},
            .pieces = csvPieces};
}

} // namespace daub::io::exports
