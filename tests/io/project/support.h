// What the tests of files, projects and journals share.
#pragma once

#include "engine/io/project/project.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

namespace daub::test {

int between(std::mt19937& random, int least, int most);

/// Paints or erases one stroke.
void paintAtRandom(std::mt19937& random, LabelStore& scribbles);

/// With every field varied, and its images' paths below `folder`.
io::Project randomProject(std::mt19937& random, const std::filesystem::path& folder);

/// One dot of each label, in reading order from the first pixel.
io::EncodedLabels dotsOf(const std::vector<LabelId>& labels, Size size = {8, 4});

/// Every field, floats exactly, so that equal projects are those with equal texts.
std::string spelledOut(const io::Project& project);

inline auto refusesWith(const std::string& cause) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

/// A copy of this process that runs `work` and can send lines of text back.
class ChildProcess {
public:
    using Send = std::function<void(const std::string&)>;

    /// An exception that ends the work is sent as a last line.
    explicit ChildProcess(const std::function<void(const Send&)>& work);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Waits for one; empty once the child has gone and all are read.
    std::string nextLine();
    /// With SIGKILL; it has gone when this returns.
    void kill();

private:
    int mId = 0;
    int mPipe = -1;
};

/// Makes this process's writes beyond that many bytes of any file fail.
void limitFileSize(std::uintmax_t bytes);

} // namespace daub::test
