#include "engine/io/project/project_file.h"

#include "engine/io/files/content_hash.h"
#include "engine/io/files/file.h"
#include "engine/io/files/text.h"
#include "engine/io/files/zip_archive.h"
#include "engine/io/project/bank_array.h"
#include "engine/io/project/image_paths.h"
#include "engine/io/project/objects_json.h"
#include "engine/io/project/parameters_json.h"
#include "engine/io/project/project_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace daub::io {
namespace {

constexpr const char* projectFormatName = "daub-project";
constexpr const char* manifestName = "project.json";

constexpr std::string_view objectsSuffix = "-objects";

struct ImageMap {
    const char* key;
    const char* subfolder;
    EncodedLabels ProjectImage::*member;
};

constexpr std::array imageMaps{ImageMap{"strokes", "strokes/", &ProjectImage::strokes},
                               ImageMap{"result", "results/", &ProjectImage::frozen},
                               ImageMap{"imported", "imported/", &ProjectImage::imported}};

/// The files that project.json refers to. Contents that several images share are kept once.
class Attachments {
public:
    /// Returns the name that the contents have.
    std::string add(const std::string& name, const std::shared_ptr<const Bytes>& contents) {
        const auto [known, isNew] = mNames.try_emplace(contents, name);
        if (isNew) {
            mEntries.push_back({name, *contents});
        }
        return known->second;
    }

    Bytes zipWith(ByteView manifest) {
        mEntries.insert(mEntries.begin(), {manifestName, manifest});
        return encodeZip(mEntries);
    }

private:
    std::map<std::shared_ptr<const Bytes>, std::string> mNames;
    std::vector<ZipEntry> mEntries;
};

nlohmann::ordered_json imagesAsJson(std::span<const ProjectImage> images, const std::filesystem::path& folder,
                                    Attachments& attachments) {
    auto all = nlohmann::ordered_json::array();
    for (const ProjectImage& image : images) {
        const std::string number = std::to_string(all.size());
        nlohmann::ordered_json json;
        if (image.embedded) {
            json["path"] = pathAsJson(image.path.filename());
            json["embedded"] = attachments.add("images/" + number, image.embedded);
        } else {
            json["path"] = pathAsJson(pathFromFolder(image.path, folder));
            json["absolute-path"] =
                pathAsJson(image.path.is_absolute() ? image.path : resolvedPath(image.path));
        }
        addImageState(json, image);
        const auto attach = [&](const std::string& key, const std::string& name, const Bytes& contents) {
            // A copy, so that the file does not depend on which maps happen to share memory.
            json[key] = attachments.add(name, std::make_shared<const Bytes>(contents));
        };
        for (const auto& [key, subfolder, member] : imageMaps) {
            if (const EncodedLabels& map = image.*member; !map.empty()) {
                attach(key, subfolder + number + (map.isSparse() ? ".runs" : ".png"), *map.bytes());
                if (map.objects()) {
                    attach(key + std::string(objectsSuffix), subfolder + number + ".json", *map.objects());
                }
            }
        }
        if (!image.retouch.empty()) {
            attach("retouch", "retouch/" + number + ".json", jsonBytes(retouchAsJson(*image.retouch)));
        }
        if (!image.roster.empty()) {
            attach("roster", "rosters/" + number + ".json", jsonBytes(rosterAsJson(*image.roster)));
        }
        all.push_back(std::move(json));
    }
    return all;
}

ProjectImage readImageEntry(const JsonField& json, const std::filesystem::path& folder) {
    json.allowOnly({"path", "absolute-path", "embedded", "sha256", "page", "keeps-model", "done",
                    "without-result", "strokes", "result", "result-objects", "imported", "imported-objects",
                    "retouch", "roster", "pixel-size", "axes", "spacing"});
    ProjectImage image{.path = readPath(json.at("path"))};
    readImageState(json, image);
    if (json.find("embedded")) {
        if (image.path.has_parent_path()) {
            throw json.at("path").mustBe("only a name, as the image is embedded");
        }
        return image;
    }
    std::filesystem::path absolute;
    if (const auto field = json.find("absolute-path")) {
        absolute = readPath(*field);
        if (!absolute.is_absolute()) {
            throw field->mustBe("an absolute path");
        }
    }
    locateImage(image, folder, std::filesystem::path(image.path), absolute);
    return image;
}

/// What project.json says, without the files that it names.
Project readManifest(const JsonField& json, const std::filesystem::path& folder) {
    json.allowOnly({"format", "version", "labels", "background", "parameters", "gabors", "prototypes",
                    "current", "images"});
    Project project;
    if (const auto labels = json.find("labels")) {
        project.labels = readLabels(*labels);
    }
    if (const auto background = json.find("background")) {
        project.background = static_cast<LabelId>(background->integer(0, labelIdCount - 1));
        if (project.background != unpainted &&
            std::ranges::count(project.labels, project.background, &LabelInfo::id) == 0) {
            throw background->mustBe("0 or the id of a label");
        }
    }
    // Version 1 came before the context stage, and its strokes were corrected without it.
    project.parameters.context = json.at("version").integer(1, projectFormatVersion) > 1;
    if (const auto parameters = json.find("parameters")) {
        project.parameters = withParametersFrom(*parameters, project.parameters);
    }
    for (const JsonField& image : json.elementsAt("images")) {
        project.images.push_back(readImageEntry(image, folder));
    }
    if (const auto current = json.find("current")) {
        project.current = current->integer(0, std::max(static_cast<int>(project.images.size()) - 1, 0));
    }
    return project;
}

void requireKnownVersion(const JsonField& json) {
    const auto format = json.find("format");
    if (!format || !format->isText() || format->text() != projectFormatName) {
        throw Error("it is not a Daub project");
    }
    const int version = withContext(
        manifestName, [&] { return json.at("version").integer(1, std::numeric_limits<int>::max()); });
    if (version > projectFormatVersion) {
        throw Error("it is a project of format version " + std::to_string(version) +
                    ", which needs a newer Daub: this one reads up to version " +
                    std::to_string(projectFormatVersion));
    }
}

EncodedLabels strokesWithin(Bytes png, std::span<const LabelInfo> labels) {
    EncodedLabels strokes(std::move(png));
    for (const LabelId id : strokes.labels()) {
        if (std::ranges::count(labels, id, &LabelInfo::id) == 0) {
            throw Error("it is painted with " + std::to_string(id) + ", which is not the id of a label");
        }
    }
    return strokes;
}

Project withAttachments(Project project, const JsonField& manifest, ZipReader& zip) {
    const auto nameIn = [](const JsonField& json, const std::string& key) {
        const auto field = json.find(key);
        return withContext(manifestName, [&] { return field ? std::optional(field->text()) : std::nullopt; });
    };
    const auto parse = [&](const std::string& name, auto parser) {
        Bytes contents = zip.read(name);
        return withContext(excerpt(name), [&] { return parser(std::move(contents)); });
    };
    const auto decodeMap = [&](Bytes png) { return strokesWithin(std::move(png), project.labels); };
    for (const BankSlot& slot : bankSlots) {
        if (const auto name = nameIn(manifest, slot.key)) {
            slot.in(project.parameters) = parse(*name, decodeBankArray);
        }
    }
    std::map<std::string, std::shared_ptr<const Bytes>> embedded;
    for (std::size_t index = 0; const JsonField& entry : manifest.elementsAt("images")) {
        ProjectImage& image = project.images[index++];
        if (const auto name = nameIn(entry, "embedded")) {
            auto& contents = embedded[*name];
            if (!contents) {
                contents = std::make_shared<const Bytes>(zip.read(*name));
            }
            image.embedded = contents;
        }
        for (const ImageMap& kind : imageMaps) {
            EncodedLabels& map = image.*kind.member;
            if (const auto name = nameIn(entry, kind.key)) {
                map = parse(*name, decodeMap);
            }
            if (const auto name = nameIn(entry, kind.key + std::string(objectsSuffix))) {
                parse(*name, [&](Bytes objects) { map.keepObjects(std::move(objects)); });
            }
        }
        if (const auto name = nameIn(entry, "retouch")) {
            image.retouch =
                Shared(parse(*name, [](const Bytes& text) { return readRetouch(JsonField::parse(text)); }));
        }
        if (const auto name = nameIn(entry, "roster")) {
            image.roster =
                Shared(parse(*name, [](const Bytes& text) { return readRoster(JsonField::parse(text)); }));
        }
    }
    return madeConsistent(std::move(project));
}

} // namespace

Bytes encodeProject(const Project& project, const std::filesystem::path& folder) {
    const Project whole = madeConsistent(project);
    validate(whole.parameters);
    Attachments attachments;
    nlohmann::ordered_json json{{"format", projectFormatName},
                                {"version", projectFormatVersion},
                                {"labels", labelsAsJson(whole.labels)},
                                {"background", whole.background},
                                {"parameters", parametersAsJson(whole.parameters)}};
    for (const BankSlot& slot : bankSlots) {
        if (const auto& bank = slot.in(whole.parameters)) {
            Bytes array = withContext(slot.key, [&] { return encodeBankArray(*bank); });
            json[slot.key] = attachments.add(std::string("hmax/") + slot.key + ".npy",
                                             std::make_shared<const Bytes>(std::move(array)));
        }
    }
    json["current"] = whole.current;
    json["images"] = imagesAsJson(whole.images, folder, attachments);
    const Bytes manifest = jsonBytes(json, 2);
    // A file that could not be opened again must never replace one that can.
    readManifest(JsonField::parse(manifest), folder);
    return attachments.zipWith(manifest);
}

Project decodeProject(ByteView file, const std::filesystem::path& folder) {
    if (!asText(file).starts_with("PK")) {
        throw Error("it is not a Daub project");
    }
    ZipReader zip(file);
    if (!zip.has(manifestName)) {
        throw Error(std::string("it is not a Daub project, as it has no ") + manifestName);
    }
    const Bytes text = zip.read(manifestName);
    const JsonField json = withContext(manifestName, [&] { return JsonField::parse(text); });
    requireKnownVersion(json);
    return withAttachments(withContext(manifestName, [&] { return readManifest(json, folder); }), json, zip);
}

Project readProject(const std::filesystem::path& path, std::string* hash) {
    return parseFile(path, [&](ByteView file) {
        if (hash != nullptr) {
            *hash = contentHash(file);
        }
        return decodeProject(file, resolvedPath(path).parent_path());
    });
}

std::string writeProject(const std::filesystem::path& path, const Project& project) {
    InputFiles images;
    for (const ProjectImage& image : project.images) {
        if (!image.embedded) {
            images.add(image.path);
        }
    }
    images.requireNoneIs(path);
    const Bytes file = withContext("cannot write " + path.string(),
                                   [&] { return encodeProject(project, resolvedPath(path).parent_path()); });
    PendingFile(path, file).commit();
    return contentHash(file);
}

} // namespace daub::io
