#include "engine/io/files/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace daub::io {

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : mNumber(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

Descriptor::~Descriptor() {
    if (isOpen()) {
        close(mNumber);
    }
}

void syncFolder(const std::filesystem::path& folder) {
    if (const Descriptor opened(folder.empty() ? "." : folder, O_RDONLY | O_DIRECTORY); opened.isOpen()) {
        fsync(opened.get());
    }
}

Error cannotWrite(const std::filesystem::path& path, int errorNumber) {
    const std::string cause = errorNumber == ENOSPC   ? "the disk is full"
                              : errorNumber == EDQUOT ? "your disk quota is used up"
                                                      : std::generic_category().message(errorNumber);
    return Error("cannot write " + path.string() + ": " + cause);
}

} // namespace daub::io
