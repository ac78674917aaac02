#include "tests/support/scratch_folder.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace daub::test {

ScratchFolder::ScratchFolder()
    : mPath(std::filesystem::temp_directory_path() /
            ("daub-test-" + std::to_string(std::random_device{}()))) {
    create_directory(mPath);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    remove_all(mPath, ignored);
}

std::vector<std::string> ScratchFolder::files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(mPath)) {
        if (!entry.is_directory()) {
            names.push_back(entry.path().lexically_relative(mPath).string());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string ScratchFolder::read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(mPath / name, std::ios::binary).rdbuf();
    return contents.str();
}

void ScratchFolder::write(const std::string& name, const std::string& contents) const {
    create_directories((mPath / name).parent_path());
    std::ofstream(mPath / name, std::ios::binary) << contents;
}

} // namespace daub::test
