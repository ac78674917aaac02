#include "engine/io/files/opened_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace daub::io {

OpenedFile::OpenedFile(const std::filesystem::path& path) : mFile(path, O_RDONLY | O_NONBLOCK) {
    struct stat status {};
    if (!mFile.isOpen() || fstat(mFile.get(), &status) != 0) {
        throw Error(std::generic_category().message(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        throw Error("it is not a regular file");
    }
    mSize = status.st_size;
}

Bytes OpenedFile::read(std::uint64_t offset, std::size_t count) const {
    if (count > mSize || offset > mSize - count) {
        throw Error("the file ends too early");
    }
    Bytes bytes(count);
    for (std::size_t done = 0; done < count;) {
        const ssize_t length =
            pread(mFile.get(), &bytes[done], count - done, static_cast<off_t>(offset + done));
        if (length <= 0) {
            throw Error(length == 0 ? "the file shrank while it was read"
                                    : std::generic_category().message(errno));
        }
        done += length;
    }
    return bytes;
}

} // namespace daub::io
