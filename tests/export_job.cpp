// Runs the export that a JSON file describes and prints its notes. jobs.py writes such files.
#include "engine/io/annotations/folder_export.h"
#include "engine/io/images/npy.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <iostream>

namespace daub::test {
namespace {

/// Text comes in hexadecimal, since it need not be UTF-8.
std::string textIn(const QJsonValue& value) {
    return QByteArray::fromHex(value.toString().toLatin1()).toStdString();
}

template <typename T>
Raster<T> arrayIn(const QJsonValue& path) {
    if (path.isUndefined()) {
        return {};
    }
    io::NumericArray array = io::parseFile(textIn(path), io::decodeNpy);
    array.scale = {};
    const Raster<float> values = array.values<float>();
    Raster<T> converted(values.size(), values.count());
    std::ranges::copy(values.values(), converted.values().begin());
    return converted;
}

io::ExportOptions optionsIn(const QJsonValue& job) {
    const auto byte = [](const QJsonValue& value) { return static_cast<std::uint8_t>(value.toInt()); };
    io::ExportOptions options{{},
                              byte(job["background"]),
                              {job["min_area"].toInt(1)},
                              job["polygons"].toBool(true),
                              job["with_images"].toBool(),
                              {},
                              job["tolerance"].toDouble(0)};
    for (const QJsonValue label : job["labels"].toArray()) {
        options.labels.push_back(
            {byte(label[0]), textIn(label[1]), {byte(label[2]), byte(label[3]), byte(label[4]), 255}});
    }
    return options;
}

io::ExportItem itemIn(const QJsonValue& entry) {
    ImageDetails details{arrayIn<std::uint8_t>(entry["alpha"]), {}, entry["full_scale"].toDouble(1)};
    if (const QJsonValue scale = entry["calibration"]; scale.isArray()) {
        details.calibration = {scale[0].toDouble(), scale[1].toDouble(), textIn(scale[2])};
    }
    const ColourModel model = entry["srgb"].toBool() ? ColourModel::Srgb : ColourModel::Channels;
    io::ExportItem item{textIn(entry["source"]),
                        textIn(entry["stem"]),
                        entry["number"].toInt(),
                        std::make_shared<Image>(arrayIn<float>(entry["samples"]), model, std::move(details)),
                        arrayIn<LabelId>(entry["ids"]),
                        {{}, arrayIn<float>(entry["shares"])}};
    for (const QJsonValue id : entry["share_ids"].toArray()) {
        item.soft.ids.push_back(static_cast<LabelId>(id.toInt()));
    }
    return item;
}

void printNotes(const io::ExportNotes& notes) {
    for (const std::string& note : notes) {
        std::cout << note << '\n';
    }
}

void runJob(const QJsonValue& job) {
    const io::ExportFormat& format = io::exportFormat(textIn(job["format"]));
    const std::filesystem::path output = textIn(job["output"]);
    if (output.has_extension()) {
        printNotes(io::exportFile(output, format, itemIn(job["items"][0]), optionsIn(job), {}));
        return;
    }
    io::FolderJob images;
    for (const QJsonValue entry : job["items"].toArray()) {
        images.images.push_back({textIn(entry["stem"]), textIn(entry["source"])});
    }
    io::FolderExport folder(output, format, optionsIn(job), {}, images);
    for (const QJsonValue entry : job["items"].toArray()) {
        printNotes(folder.add(itemIn(entry)));
    }
    folder.finish();
}

} // namespace
} // namespace daub::test

int main(int count, char** arguments) try {
    const daub::io::Bytes file = daub::io::readBytes(arguments[count - 1]);
    daub::test::runJob(
        QJsonDocument::fromJson({reinterpret_cast<const char*>(file.data()), std::ssize(file)}).object());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
