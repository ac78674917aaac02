#include "engine/io/files/input_files.h"

#include "engine/io/files/file.h"

#include <sys/stat.h>

namespace daub::io {

void InputFiles::add(const std::filesystem::path& path) {
    if (struct stat status{}; stat(path.c_str(), &status) == 0) {
        mByDeviceAndInode.try_emplace({status.st_dev, status.st_ino}, path);
    }
}

void InputFiles::requireNoneIs(const std::filesystem::path& output) const {
    if (struct stat status{}; stat(output.c_str(), &status) == 0) {
        if (const auto found = mByDeviceAndInode.find({status.st_dev, status.st_ino});
            found != mByDeviceAndInode.end()) {
            requireDifferentFiles(output, found->second);
        }
    }
}

} // namespace daub::io
