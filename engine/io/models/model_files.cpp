#include "engine/io/models/model_files.h"

#include "engine/io/files/content_hash.h"
#include "engine/io/models/download.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

namespace daub::io {
namespace {

std::string variableOr(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : otherwise;
}

Bytes requirePublished(const PublishedModel& model, Bytes file) {
    if (contentHash(file) != model.sha256) {
        throw Error("it is damaged, or not the published " + std::string(model.repository));
    }
    return file;
}

Bytes readPublished(const PublishedModel& model, const std::filesystem::path& file) {
    return withContext("cannot read " + file.string(),
                       [&] { return requirePublished(model, readBytes(file)); });
}

Bytes downloadPublished(const PublishedModel& model, const Monitor& monitor) {
    const std::string url = variableOr("HF_ENDPOINT", "https://huggingface.co") + '/' +
                            std::string(model.repository) + "/resolve/" + std::string(model.revision) +
                            "/model.safetensors";
    return withContext("cannot download " + std::string(model.title),
                       [&] { return requirePublished(model, fetchUrl(url, model.bytes, monitor)); });
}

} // namespace

std::span<const PublishedModel> publishedModels() {
    static constexpr std::array all{
        PublishedModel{Encoders::Dinov2, "DINOv2", "facebook/dinov2-small",
                       "ed25f3a31f01632728cabb09d1542f84ab7b0056",
                       "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1", 88'249'960},
        PublishedModel{Encoders::Sam2, "SAM 2.1", "facebook/sam2.1-hiera-tiny",
                       "de431c4043854a71d8101e17995dfe596bf101a5",
                       "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7", 155'908'064}};
    return all;
}

std::filesystem::path modelFolder() {
    const std::filesystem::path data = variableOr("XDG_DATA_HOME", variableOr("HOME", "") + "/.local/share");
    return variableOr("DAUB_MODELS", data / "daub" / "models");
}

std::shared_ptr<const Tensors> readModel(const PublishedModel& model, const std::filesystem::path& file) {
    auto tensors = std::make_shared<Tensors>();
    tensors->hash = model.sha256;
    tensors->file = readPublished(model, file);
    // Its hash vouches for the safetensors' header: a length, then JSON that places each array of floats.
    std::uint64_t headerBytes = 0;
    std::memcpy(&headerBytes, tensors->file.data(), sizeof headerBytes);
    const std::uint8_t* header = tensors->file.data() + sizeof headerBytes;
    const auto* values = reinterpret_cast<const float*>(header + headerBytes);
    const auto entries = nlohmann::json::parse(header, header + headerBytes);
    for (const auto& entry : entries.items()) {
        if (entry.value().contains("data_offsets")) {
            const auto [begin, end] = entry.value().at("data_offsets").get<std::array<std::size_t, 2>>();
            tensors->arrays[entry.key()] = {values + begin / sizeof(float), values + end / sizeof(float)};
        }
    }
    return tensors;
}

void installModel(const PublishedModel& model, const std::filesystem::path& source, const Monitor& monitor) {
    const std::filesystem::path target = modelFolder() / model.relativePath();
    std::error_code reportedByTheWrite;
    create_directories(target.parent_path(), reportedByTheWrite);
    requireWritable(target);
    PendingFile(target, source.empty() ? downloadPublished(model, monitor)
                                       : readPublished(model, source / model.relativePath()))
        .commit();
}

} // namespace daub::io
