#include "gui/document/project_claim.h"

#include "engine/io/files/content_hash.h"
#include "gui/text.h"

namespace daub::gui {

std::shared_ptr<QLockFile> ProjectClaim::lockOn(const std::filesystem::path& file) const {
    std::error_code ignored;
    const std::filesystem::path real = weakly_canonical(absolute(file), ignored);
    const std::filesystem::path path = real.parent_path() / ('.' + real.filename().string() + ".lock");
    if (mLock && mLock->fileName() == fromPath(path)) {
        return mLock;
    }
    auto lock = std::make_shared<QLockFile>(fromPath(path));
    lock->setStaleLockTime(0); // A lock lasts as long as its process does.
    // Where no lock can be written, no project can be either.
    if (!lock->tryLock() && lock->error() == QLockFile::LockFailedError) {
        QString host;
        lock->getLockInfo(nullptr, &host, nullptr);
        throw Error(file.string() + " is open in another window, on " + host.toStdString() +
                    "; if that computer has crashed, delete " + path.string());
    }
    return lock;
}

std::string ProjectClaim::open(const std::filesystem::path& file, const std::filesystem::path& source,
                               std::string hash) {
    mSource = source;
    mHash = std::move(hash);
    try {
        mLock = file.empty() ? nullptr : lockOn(file);
        mFile = file;
        return {};
    } catch (const Error& error) {
        mLock.reset();
        mFile.clear();
        return error.what();
    }
}

void ProjectClaim::save(const std::filesystem::path& file, const std::function<std::string()>& write) {
    std::shared_ptr<QLockFile> lock = lockOn(file);
    if (io::isSameFile(file, mSource) && io::hashOfFile(file) != mHash) {
        throw Error(file.string() +
                    " has changed since it was read, and saving over it would lose those changes");
    }
    mHash = write();
    mLock = std::move(lock);
    mFile = mSource = file;
}

} // namespace daub::gui
