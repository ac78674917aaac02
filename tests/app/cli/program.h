#pragma once

#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"

#include <QJsonObject>
#include <gmock/gmock.h>

namespace daub::test {

/// Runs the real program, with no display and no visible GPU, in a folder of its own.
class ProgramTest : public testing::Test {
protected:
    struct Outcome {
        int status;
        std::string output;
        std::string errors;
    };

    /// The arguments are split at spaces, except inside double quotes; '' is an empty one.
    Outcome daub(const std::string& arguments) const;
    /// Expects a non-zero status, one line that contains `cause`, and no file created or removed.
    void expectRefusal(const std::string& arguments, const std::string& cause) const;

    void save(const Scene& scene, const std::string& imageName, const std::string& scribblesName) const;
    QJsonObject jsonIn(const std::string& name) const;

    ScratchFolder folder;
};

} // namespace daub::test
