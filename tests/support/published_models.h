#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace daub::test {

/// $DAUB_TEST_MODELS, into which ./run-tests fetches the encoders; empty if they are not there.
std::filesystem::path fetchedModels();

/// While it lives, the engine looks for encoders in that folder.
class ModelFolder {
public:
    explicit ModelFolder(const std::filesystem::path& folder);
    ~ModelFolder();
    ModelFolder(const ModelFolder&) = delete;
    ModelFolder& operator=(const ModelFolder&) = delete;

private:
    std::string mBefore;
};

} // namespace daub::test

#define DAUB_NEED_ENCODERS()                                                                                 \
    if (daub::test::fetchedModels().empty()) {                                                               \
        GTEST_SKIP() << "DAUB_TEST_MODELS has no encoders";                                                  \
    }                                                                                                        \
    const daub::test::ModelFolder modelFolder(daub::test::fetchedModels())
