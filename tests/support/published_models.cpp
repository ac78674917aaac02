#include "tests/support/published_models.h"

#include "engine/io/models/model_files.h"

#include <algorithm>
#include <cstdlib>

namespace daub::test {

std::filesystem::path fetchedModels() {
    const char* folder = std::getenv("DAUB_TEST_MODELS");
    const bool isWhole =
        folder != nullptr && std::ranges::all_of(io::publishedModels(), [folder](const auto& model) {
            return exists(folder / model.relativePath());
        });
    return isWhole ? folder : "";
}

ModelFolder::ModelFolder(const std::filesystem::path& folder) : mBefore(io::modelFolder()) {
    setenv("DAUB_MODELS", folder.c_str(), 1);
}

ModelFolder::~ModelFolder() {
    setenv("DAUB_MODELS", mBefore.c_str(), 1);
}

} // namespace daub::test
