#include "engine/io/files/file.h"

#include "engine/io/files/descriptor.h"
#include "engine/io/files/temporary_file.h"
#include "engine/io/images/size_limits.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace daub::io {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string describeErrno(int errorNumber) {
    return std::generic_category().message(errorNumber);
}

} // namespace

bool isRegularFile(const std::filesystem::path& path) {
    std::error_code missing;
    return is_regular_file(path, missing);
}

bool isFolder(const std::filesystem::path& path) {
    std::error_code missing;
    return is_directory(path, missing);
}

std::filesystem::path containerOf(const std::filesystem::path& path) {
    for (std::filesystem::path part = path; part.has_relative_path() && !isFolder(part);
         part = part.parent_path()) {
        if (isRegularFile(part)) {
            return part;
        }
    }
    return path;
}

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code missing;
    return std::filesystem::equivalent(first, second, missing);
}

void requireDifferentFiles(const std::filesystem::path& output, const std::filesystem::path& input) {
    if (isSameFile(output, input)) {
        throw Error("writing " + output.string() + " would overwrite the input " + input.string());
    }
}

void InputFiles::add(const std::filesystem::path& path) {
    if (struct stat status{}; stat(containerOf(path).c_str(), &status) == 0) {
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

void InputFiles::requireNoneWithin(const std::filesystem::path& output) const {
    requireNoneIs(output);
    std::error_code noFolder;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(output, noFolder)) {
        requireNoneIs(entry.path());
    }
}

std::string extensionOf(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return extension;
}

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
    return extensionOf(path) == extension || extensionOf(path.stem()) + extensionOf(path) == extension;
}

Bytes readBytes(const std::filesystem::path& path) {
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(path, problem);
    if (problem) {
        throw Error(problem == std::errc::not_supported ? "it is not a regular file" : problem.message());
    }
    if (size == 0) {
        throw Error("the file is empty");
    }
    const OpenFile file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) {
        throw Error(describeErrno(errno));
    }
    requireFreeMemory("the file", size);
    Bytes contents(size);
    if (std::fread(contents.data(), 1, size, file.get()) != size) {
        throw Error(std::ferror(file.get()) != 0 ? describeErrno(errno)
                                                 : "the file shrank while it was read");
    }
    return contents;
}

PendingFile::PendingFile(std::filesystem::path destination, ByteView contents)
    : mName(std::move(destination)) {
    std::error_code problem;
    mDestination = std::filesystem::weakly_canonical(mName, problem);
    if (problem) {
        throw cannotWrite(mName, problem.value());
    }
    const auto existing = std::filesystem::status(mDestination, problem);
    if (exists(existing) && !is_regular_file(existing)) {
        throw Error("cannot write " + mName.string() + ": it is " +
                    (is_directory(existing) ? "a folder" : "not a regular file"));
    }
    // Renaming would replace even a file that its owner has protected.
    if (exists(existing) && access(mDestination.c_str(), W_OK) != 0) {
        throw cannotWrite(mName, errno);
    }
    mTemporary = temporaryFileIn(mDestination.parent_path());
    write(contents);
    if (exists(existing)) {
        // Some file systems have no permissions to keep.
        std::filesystem::permissions(mTemporary, existing.permissions(), problem);
    }
}

PendingFile::PendingFile(std::filesystem::path destination,
                         const std::function<void(const std::filesystem::path&)>& fill)
    : PendingFile(std::move(destination), ByteView()) {
    fill(mTemporary);
    if (const Descriptor file(mTemporary, O_RDONLY); fsync(file.get()) != 0) {
        throw cannotWrite(mName, errno);
    }
}

PendingFile::~PendingFile() {
    if (!mTemporary.empty()) {
        unlink(mTemporary.c_str());
    }
}

void PendingFile::write(ByteView contents) {
    OpenFile file(std::fopen(mTemporary.c_str(), "wbxe"), std::fclose);
    if (!file) {
        throw cannotWrite(mName, errno);
    }
    const bool written = std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
                         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0 &&
                         std::fclose(file.release()) == 0;
    if (!written) {
        const int cause = errno;
        unlink(mTemporary.c_str());
        throw cannotWrite(mName, cause);
    }
}

void PendingFile::commit() {
    if (std::rename(mTemporary.c_str(), mDestination.c_str()) != 0) {
        throw cannotWrite(mName, errno);
    }
    mTemporary.clear();
    syncFolder(mDestination.parent_path());
}

} // namespace daub::io
