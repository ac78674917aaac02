#include "engine/data/measurements.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <sstream>

namespace daub::io::exports {
namespace {

/// The columns that follow the means, whose number varies. In a part, a NUL sets them off in each row.
constexpr std::string_view lastColumns =
    "equivalent_diameter,major_axis,minor_axis,orientation,circularity,touches_edge,"
    "calibrated_equivalent_diameter,calibrated_major_axis,calibrated_minor_axis";

std::string numberFields(std::initializer_list<double> numbers) {
    return joined(numbers, ",", [](double number) { return formatNumber(number); });
}

std::string imageField(const ExportItem& item) {
    return csvField(item.source.empty() ? item.stem : item.source.filename().string());
}

std::string objectRow(const Subject& subject, const Object& object, const Measurements& measured) {
    constexpr int digitsOfAFloat = 7;
    const std::optional<Calibration>& scale = subject.item.calibration();
    const auto& [centroid, box, touchesEdge, pixels, real, means] = measured;
    const std::vector<std::string> first{
        imageField(subject.item),
        std::to_string(object.id),
        std::to_string(object.label),
        csvField(subject.label(object.label).name),
        numberFields({pixels.area, pixels.perimeter, centroid.x, centroid.y, 1.0 * box.x, 1.0 * box.y,
                      1.0 * box.width, 1.0 * box.height}),
        scale ? csvField(scale->unit) + ',' + numberFields({real.area, real.perimeter}) : ",,",
        joined(means, ",",
               [](double mean) { return formatNumber(mean, std::chars_format::general, digitsOfAFloat); })};
    return joined(first, ",", std::identity()) + '\0' +
           numberFields({pixels.diameter, pixels.majorAxis, pixels.minorAxis, real.orientation,
                         real.circularity, touchesEdge ? 1.0 : 0.0}) +
           ',' + (scale ? numberFields({real.diameter, real.majorAxis, real.minorAxis}) : ",,");
}

/// Its own fields, and after a NUL each label's id and fields.
std::string imageSummary(const Subject& subject, const Objects& objects) {
    const auto [width, height] = subject.map().size();
    LabelAreas areas{};
    std::ranges::for_each(subject.map().values(), [&](LabelId id) { ++areas[id]; });
    const double labelled =
        std::max(static_cast<double>(subject.map().size().area() - areas[unpainted]), 1.0);
    const std::optional<Calibration>& scale = subject.item.calibration();
    std::string text =
        imageField(subject.item) + ',' +
        numberFields({1.0 * width, 1.0 * height, subject.item.isReviewed ? 1.0 : 0.0}) + ',' +
        (scale ? csvField(scale->unit) + ',' + numberFields({scale->pixelWidth, scale->pixelHeight}) : ",,") +
        '\0';
    for (const LabelInfo& label : subject.labels) {
        const auto area = static_cast<double>(areas[label.id]);
        text += std::to_string(label.id) + ' ' +
                (label.id == subject.options.background
                     ? ""
                     : std::to_string(std::ranges::count(objects, label.id, &Object::label))) +
                ',' + numberFields({area, area / labelled}) + ',' +
                (scale ? formatNumber(area * scale->pixelWidth * scale->pixelHeight) : "") + '\n';
    }
    return text;
}

/// The number of channels with the image's summary, and then the objects' rows.
std::vector<std::string> csvPieces(Subject& subject) {
    const Objects objects = subject.objects();
    const std::vector<Measurements> measured =
        measure(objects, *subject.item.image, subject.item.calibration());
    std::vector<std::string> pieces{std::to_string(subject.item.image->channels()) + '\0' +
                                    imageSummary(subject, objects)};
    for (std::size_t index = 0; index < objects.size(); ++index) {
        pieces.push_back(objectRow(subject, objects[index], measured[index]));
    }
    return pieces;
}

/// Always `count` of them: a part that an earlier Daub wrote has only the first.
std::vector<std::string> sectionsOf(const std::string& piece, std::size_t count) {
    std::istringstream text(piece);
    std::vector<std::string> sections(count);
    std::ranges::for_each(sections, [&](std::string& section) { std::getline(text, section, '\0'); });
    return sections;
}

int channelsOfPart(const Part& part) {
    return part.pieces.empty()
               ? 0
               : parseNumber<std::uint16_t>(sectionsOf(part.pieces.front(), 1)[0]).value_or(0);
}

Bytes encodeObjectTable(const Collection& collection) {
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
    text.append(",").append(lastColumns) += '\n';
    for (const Part& part : collection.parts) {
        const std::string gap(channels - channelsOfPart(part) + 1, ',');
        for (std::size_t row = 1; row < part.pieces.size(); ++row) {
            const std::vector<std::string> sections = sectionsOf(part.pieces[row], 2);
            text +=
                sections[0] + gap +
                (sections[1].empty() ? std::string(std::ranges::count(lastColumns, ','), ',') : sections[1]) +
                '\n';
        }
    }
    return bytesOf(text);
}

Bytes encodeImageTable(const Collection& collection) {
    const std::map<LabelId, std::string> names = distinctNames(collection.labels);
    std::string text = "image,width,height,reviewed,unit,pixel_width,pixel_height";
    for (const auto& [id, name] : names) {
        for (const char* column : {" count", " area", " fraction", " calibrated_area"}) {
            text += ',' + csvField(name + column);
        }
    }
    for (const Part& part : collection.parts) {
        const std::vector<std::string> sections =
            sectionsOf(part.pieces.empty() ? "" : part.pieces.front(), 3);
        std::map<int, std::string> fields;
        std::istringstream lines(sections[2]);
        for (int id = 0; lines >> id;) {
            lines >> fields[id];
        }
        text += '\n' + (sections[1].empty() ? csvField(part.stem) + ",,,,,," : sections[1]);
        for (const auto& [id, name] : names) {
            text += ',' + (fields.contains(id) ? fields[id] : ",,,");
        }
    }
    return bytesOf(text + '\n');
}

} // namespace

Writer csvWriter() {
    return {.format = instanceFormat("csv", "Measurements as CSV",
                                     "A row for each object, with its size, shape and mean intensity. A "
                                     "folder also gets a row for each image.",
                                     ".csv"),
            .collectionFiles = {{"regions.csv", encodeObjectTable}, {"images.csv", encodeImageTable}},
            .pieces = csvPieces};
}

} // namespace daub::io::exports
