#pragma once

#include "engine/base/monitor.h"
#include "engine/data/tensors.h"
#include "engine/parameters/parameters.h"

#include <filesystem>

namespace daub::io {

/// One file on Hugging Face, as its publisher put it there.
struct PublishedModel {
    Encoders encoder;
    std::string_view title;
    std::string_view repository;
    std::string_view revision;
    std::string_view sha256;
    std::size_t bytes;

    /// Where it belongs within a folder of models.
    std::filesystem::path relativePath() const {
        return std::filesystem::path(repository).filename() / "model.safetensors";
    }
};

std::span<const PublishedModel> publishedModels();

/// $DAUB_MODELS, or else daub/models among the user's data.
std::filesystem::path modelFolder();

/// Throws Error unless the file is the published one, byte for byte.
std::shared_ptr<const Tensors> readModel(const PublishedModel& model, const std::filesystem::path& file);

/// Puts the file into the folder of models: from the folder `source`, or if that is empty from Hugging Face,
/// or the mirror that $HF_ENDPOINT names. Throws Error, and leaves the folder as it was, unless it arrives
/// whole.
void installModel(const PublishedModel& model, const std::filesystem::path& source, const Monitor& monitor);

} // namespace daub::io
